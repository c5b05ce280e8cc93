"""Turns a validation error into a sentence for users. pydantic's own wording is never shown."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, get_args

from pydantic import BaseModel

from app.i18n import Text, _, join, listed, ngettext, number
from app.rules.refusal import Refusal

Error = Mapping[str, Any]

_MAX_SENTENCE = 600
# Besides fields and keys, an error's location has the members of unions and FastAPI's parts of a request.
_NOT_A_NAME = re.compile(r"bool|int|float|str|none|constrained-\w+|[\w-]*\[.*\]", re.DOTALL)
_REQUEST_PARTS = ("body", "query", "path")
_LITERAL = re.compile(r"""'([^']*)'|"([^"]*)"|([^\s,]+)""")
# The titles of fields that people type in, and that many commands have.
_USUAL_TITLES = {
    "columns": _("Columns"),
    "distance": _("Distance"),
    "expression": _("Expression"),
    "hours": _("Hours"),
    "link": _("Link"),
    "name": _("Name"),
    "radius": _("Radius"),
    "reason": _("Reason"),
    "rounds": _("Rounds"),
    "rows": _("Rows"),
    "seconds": _("Seconds"),
    "segments": _("Segments"),
    "size": _("Size"),
    "text": _("Text"),
    "title": _("Title"),
    "why": _("Why"),
    "width": _("Width"),
}


def refusal_for(errors: Iterable[Error], model: type[BaseModel] | None = None, subject: str = "") -> Refusal:
    """The first error as a refusal.

    The sentence calls the faulty value `subject`, or else by its field's title in `model`. With neither, it quotes
    the key as the request or the file has it.
    """
    error = _most_telling(list(errors))
    names, context = _names(error), error.get("ctx", {})
    if error["type"] == "explained":
        return Refusal(context["detail"], field=context["field"])
    if error["type"] == "value_error":
        # `str` would make a plain string of a marked message.
        given = context["error"].args
        sentence = given[0] if given and isinstance(given[0], Text) else str(context["error"])
    else:
        sentence = _sentence(error, subject or _subject(error, _titles(model) if model else {}))
    # The sentence may quote the input, which can be huge or hold half a surrogate pair.
    if (safe := _encodable(sentence[:_MAX_SENTENCE])) != sentence:
        sentence = safe
    field = _encodable(names[0][:40]) if names else None
    return Refusal(sentence if sentence.endswith(".") else join("", (sentence, ".")), field=field)


def explain(errors: Iterable[Error]) -> str:
    """The first error as a sentence that quotes the key, for files and other JSON that people write themselves."""
    return refusal_for(errors).detail


def title_of(model: type[BaseModel], field: str) -> str:
    return _titles(model)[field]


def _most_telling(errors: list[Error]) -> Error:
    """The first error, skipping those of a union's members that say only that the value has another type."""
    alike = (error for error in errors[:10] if _names(error) == _names(errors[0]))
    return next((error for error in alike if not error["type"].endswith(("_type", "_parsing"))), errors[0])


def _names(error: Error) -> list[str]:
    location = error["loc"][1:] if error["loc"] and error["loc"][0] in _REQUEST_PARTS else error["loc"]
    return [part for part in location if isinstance(part, str) and not _NOT_A_NAME.fullmatch(part)]


def _subject(error: Error, titles: Mapping[str, str]) -> str:
    names = [name[:40] for name in _names(error)]
    if not names:
        return _("This")
    if names[-1] in titles:
        title = titles[names[-1]]
        return _("Each part of “{field}”", field=title) if isinstance(error["loc"][-1], int) else title
    if len(names) > 1 and names[-2] in titles and error["type"] != "extra_forbidden":
        key = _("A name") if error["loc"][-1] == "[key]" else names[-1][:1].upper() + names[-1][1:]
        return _("{key} under {field}", key=key, field=titles[names[-2]])
    return _("“{key}”", key=names[-1])


def _sentence(error: Error, field: str) -> str:
    """What is wrong with `field`, by pydantic's type of error."""
    context, is_text = error.get("ctx", {}), isinstance(error.get("input"), str)
    match error["type"]:
        case "missing":
            return _("{field} must be given.", field=field)
        case "blank" | "string_too_short":
            return _("{field} cannot be left blank.", field=field)
        case "nul":
            return _("{field} cannot contain the NUL character.", field=field)
        case "int_type" | "int_parsing" | "int_from_float":
            return _("{field} must be a whole number.", field=field)
        case "float_type" | "float_parsing" | "finite_number":
            return _("{field} must be a number.", field=field)
        case "bool_type" | "bool_parsing":
            return _("{field} must be true or false.", field=field)
        case "list_type" | "tuple_type":
            return _("{field} must be a list.", field=field)
        case "dict_type" | "model_type" | "model_attributes_type" | "dataclass_type":
            return _("{field} must be a JSON object.", field=field)
        case "url_type" | "url_parsing" | "url_scheme":
            return _("{field} must be a web address, such as https://example.org.", field=field)
        case "int_parsing_size":
            return _("{field} must be a smaller number.", field=field)
        case "greater_than":
            return _("{field} must be more than {limit}.", field=field, limit=_written(context["gt"]))
        case "greater_than_equal":
            return _("{field} must be at least {limit}.", field=field, limit=_written(context["ge"]))
        case "less_than":
            return _("{field} must be less than {limit}.", field=field, limit=_written(context["lt"]))
        case "less_than_equal":
            return _("{field} must be at most {limit}.", field=field, limit=_written(context["le"]))
        case "string_type":
            return _("{field} must be text.", field=field)
        case "string_unicode":
            return _("{field} cannot contain half of a character, such as a cut-off emoji.", field=field)
        case "string_too_long" | "url_too_long" | "too_long" as kind:
            return _too_long(field, context["max_length"], is_text or kind != "too_long")
        case "too_short" if is_text:
            return _("{field} must have {limit:,} or more characters.", field=field, limit=context["min_length"])
        case "too_short":
            return _("{field} must have {limit:,} or more items.", field=field, limit=context["min_length"])
        case "literal_error":
            return _("{field} must be {value}.", field=field, value=_alternatives(context["expected"]))
        case "json_invalid":
            return _("{field} must be valid JSON.", field=field)
        case "union_tag_not_found":
            return _("{field} must have a {key}.", field=field, key=_alternatives(context["discriminator"]))
        case "union_tag_invalid":
            value, key = context["tag"][:200], _alternatives(context["discriminator"])
            return _("{field} cannot have “{value}” as its {key}.", field=field, value=value, key=key)
        case "extra_forbidden" | "unexpected_keyword_argument":
            return _("{field} is not a known field.", field=field)
    return _("{field} cannot be written like that.", field=field)


def _too_long(field: str, limit: int, is_text: bool) -> str:
    if is_text:
        amount = ngettext("{count:,} character", "{count:,} characters", limit)
    else:
        amount = ngettext("{count:,} item", "{count:,} items", limit)
    return _("{field} can have at most {amount}.", field=field, amount=amount)


def _written(limit: object) -> str:
    return number(int(limit) if limit == int(limit) else limit) if isinstance(limit, int | float) else str(limit)


def _alternatives(expected: str) -> str:
    """pydantic's `'a', 'b' or 3`, with each language's own quotation marks and conjunction."""
    found = _LITERAL.findall(expected)
    return listed([bare or _("“{key}”", key=single or double) for single, double, bare in found if bare != "or"], "or")


@lru_cache(maxsize=1_000)
def _titles(model: Any) -> dict[str, str]:
    """What users call each field of a model, and of the models within it."""
    fields = model.model_fields
    inner = (each for field in fields.values() for each in _models_in(field.annotation))
    titles = {name: title for each in inner for name, title in _titles(each).items()}
    return titles | {name: field.title or _usual_title(name) for name, field in fields.items()}


def _usual_title(name: str) -> str:
    return _USUAL_TITLES.get(name) or name.replace("_", " ").capitalize()


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
