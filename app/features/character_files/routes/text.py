"""An uploaded file as text."""

import webencodings
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData, UploadFile

from app.features.character_files.cells import quoted
from app.rules import Id, Refusal
from app.web.site import Site

_ID = TypeAdapter[str](Id)


class WrongEncoding(Refusal):
    def __init__(self, encoding: str) -> None:
        super().__init__(f"That file was not saved as {encoding.upper()} text.", field="encoding")


async def bytes_of(file: UploadFile, what: str, max_bytes: int) -> bytes:
    data = await file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise Refusal(f"{what} can have at most {max_bytes:,} bytes.")
    return data


def stated_encoding(form: FormData) -> str:
    label = str(form.get("encoding") or "utf-8")
    if not label.isascii() or (encoding := webencodings.lookup(label)) is None:
        raise Refusal(f"{quoted(label)} is not an encoding, such as windows-1252 or shift_jis.", field="encoding")
    return encoding.name


def decoded(data: bytes, encoding: str) -> str:
    """A byte-order mark outranks `encoding`."""
    try:
        text, _ = webencodings.decode(data, encoding, errors="strict")
    except UnicodeError as error:
        raise WrongEncoding(encoding) from error
    # UTF-16 with no mark is valid in most other encodings, with a NUL beside each letter of even "Name".
    # A stray NUL is left to be refused by its row.
    if text.count("\0", 0, 1_000) >= len("Name"):
        raise WrongEncoding(encoding)
    return text


def command_id(site: Site, form: FormData) -> str:
    """With an `id` of the sender's, a file that is sent again is imported once."""
    try:
        return _ID.validate_python(form.get("id") or site.hub.world.new_id())
    except ValidationError as error:
        raise Refusal("`id` must be text of at most 100 characters.", field="id") from error
