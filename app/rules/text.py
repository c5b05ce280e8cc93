"""pydantic types for the text that people type: `Prose` may have line breaks, and a `Line` is never blank."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, StringConstraints, TypeAdapter, ValidationError
from pydantic_core import PydanticCustomError

from app.i18n import _
from app.rules.validation import refusal_for

# Control characters, except NUL, which is refused, and white space, which becomes a space.
_CONTROLS = re.compile("[\x01-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")


def _prose(text: str) -> str:
    if "\0" in text:
        raise PydanticCustomError("nul", "Text cannot contain the NUL character")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _line(text: str) -> str:
    line = unicodedata.normalize("NFC", " ".join(_prose(text).split()))
    if all(unicodedata.category(character)[0] in "CZ" for character in line):
        raise PydanticCustomError("blank", "This cannot be left blank")
    return line


def _without_controls(text: str) -> str:
    """Names are printed in the host's terminal, where an escape sequence would be obeyed."""
    return _CONTROLS.sub("", text)


# A constraint makes pydantic encode the text, and so refuse lone surrogates, which no database stores.
_Encodable = Annotated[str, StringConstraints(min_length=0)]

Prose = Annotated[_Encodable, AfterValidator(_prose)]
Line = Annotated[_Encodable, AfterValidator(_without_controls), AfterValidator(_line)]
StatName = Annotated[str, StringConstraints(max_length=60), AfterValidator(_line)]

_LINE = TypeAdapter[str](Line)


def read_name(typed: object) -> str:
    try:
        return _LINE.validate_python(typed)
    except ValidationError as error:
        raise refusal_for(error.errors(), subject=_("A name")) from error
