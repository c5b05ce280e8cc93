"""Turns a validation error into a sentence for users. pydantic's own wording is never shown."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel

from app.rules.refusal import Refusal

Error = Mapping[str, Any]

# By pydantic's type of error. Each follows the name of what is wrong, and is filled in from the error's context.
_COMPLAINTS = {
    "missing": "must be given",
    "blank": "cannot be left blank",
    "nul": "cannot contain the NUL character",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "must be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("list_type", "tuple_type"), "must be a list"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type", "dataclass_type"), "must be a JSON object"),
    **dict.fromkeys(("url_type", "url_parsing", "url_scheme"), "must be a web address, such as https://example.org"),
    "int_parsing_size": "must be a smaller number",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "string_type": "must be text",
    "string_unicode": "cannot contain half of a character, such as a cut-off emoji",
    "string_too_short": "cannot be left blank",
    "string_too_long": "can have at most {max_length} characters",
    "url_too_long": "can have at most {max_length} characters",
    "too_long": "can have at most {max_length} {units}",
    "too_short": "must have {min_length} or more {units}",
    "literal_error": "must be {expected}",
    "json_invalid": "must be valid JSON",
    "union_tag_not_found": "must have a {discriminator}",
    "union_tag_invalid": "cannot have “{tag}” as its {discriminator}",
    **dict.fromkeys(("extra_forbidden", "unexpected_keyword_argument"), "is not a known field"),
}
# What a location has besides fields and keys: FastAPI's parts of a request, and the members of a union.
_NOT_A_NAME = re.compile(r"bool|int|float|str|none|constrained-\w+|[\w-]*\[.*\]", re.DOTALL)
_REQUEST_PARTS = ("body", "query", "path")


def refusal_for(errors: Iterable[Error], model: type[BaseModel] | None = None, subject: str = "") -> Refusal:
    """The first error as a refusal.

    It names what is wrong by `subject`, or else by its title in `model`. With neither, it quotes the key as the
    request or the file has it.
    """
    error = _most_telling(list(errors))
    names, context = _names(error), error.get("ctx", {})
    if error["type"] == "explained":
        return Refusal(context["detail"], field=context["field"])
    if error["type"] == "value_error":
        sentence = str(context["error"])
    else:
        sentence = f"{subject or _subject(error, _titles(model) if model else {})} {_complaint(error)}"
    # The sentence may quote the input, which can be huge or hold half a surrogate pair.
    return Refusal(
        _encodable(sentence[:600].removesuffix(".") + "."), field=_encodable(names[0][:40]) if names else None
    )


def explain(errors: Iterable[Error]) -> str:
    """For files and other JSON that people write themselves."""
    return str(refusal_for(errors))


def title_of(model: type[BaseModel], field: str) -> str:
    return _titles(model)[field]


def _most_telling(errors: list[Error]) -> Error:
    """A union gives an error for each member, and all but one say only that the value is of another type."""
    alike = (error for error in errors[:10] if _names(error) == _names(errors[0]))
    return next((error for error in alike if not error["type"].endswith(("_type", "_parsing"))), errors[0])


def _names(error: Error) -> list[str]:
    location = error["loc"][1:] if error["loc"] and error["loc"][0] in _REQUEST_PARTS else error["loc"]
    return [part for part in location if isinstance(part, str) and not _NOT_A_NAME.fullmatch(part)]


def _subject(error: Error, titles: Mapping[str, str]) -> str:
    names = [name[:40] for name in _names(error)]
    if not names:
        return "This"
    if names[-1] in titles:
        title = titles[names[-1]]
        return f"Each part of the {title.lower()}" if isinstance(error["loc"][-1], int) else title
    if len(names) > 1 and names[-2] in titles and error["type"] != "extra_forbidden":
        key = "A name" if error["loc"][-1] == "[key]" else names[-1][:1].upper() + names[-1][1:]
        return f"{key} under {titles[names[-2]]}"
    return f"“{names[-1]}”"


def _complaint(error: Error) -> str:
    context = {name: _written(value) for name, value in error.get("ctx", {}).items()}
    units = "characters" if isinstance(error.get("input"), str) else "items"
    return _COMPLAINTS.get(error["type"], "cannot be written like that").format(units=units, **context)


def _written(value: object) -> str:
    if isinstance(value, int | float):
        return f"{int(value) if value == int(value) else value:,}"
    return re.sub(r"'([^']*)'", r"“\1”", str(value)[:200])


@cache
def _titles(model: type[BaseModel]) -> dict[str, str]:
    """What users call each field of a model, and of the models within it."""
    fields = model.model_fields
    inner = (each for field in fields.values() for each in _models_in(field.annotation))
    titles = {name: title for each in inner for name, title in _titles(each).items()}
    return titles | {name: field.title or name.replace("_", " ").capitalize() for name, field in fields.items()}


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
