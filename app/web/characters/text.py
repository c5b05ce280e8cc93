"""An uploaded file as text."""

import asyncio

from charset_normalizer import from_bytes
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData, UploadFile

from app.table import Refusal
from app.table.commands import Id
from app.web.site import Site

_ID = TypeAdapter[str](Id)


async def text_of(file: UploadFile, what: str, max_bytes: int) -> str:
    data = await file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise Refusal(f"{what} can have at most {max_bytes:,} bytes.")
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise Refusal("That is a workbook or an archive. Save a roster as CSV first; a character is a JSON file.")
    return await asyncio.to_thread(_decoded, data)


def _decoded(data: bytes) -> str:
    encodings = ["utf_8", "utf_16", "utf_32", "cp1252"]
    readings = from_bytes(data, cp_isolation=encodings, threshold=10, preemptive_behaviour=False)
    # Not the library's `best`, which takes a few Chinese characters in UTF-8 for Western ones.
    found = min(readings, key=lambda reading: encodings.index(reading.encoding), default=None)
    if found is None or "\0" in str(found):
        raise Refusal("That file is not text in an encoding that can be read. Save it as UTF-8.")
    return str(found)


def command_id(site: Site, form: FormData) -> str:
    """With an `id` of the sender's, a file that is sent again is imported once."""
    try:
        return _ID.validate_python(form.get("id") or site.hub.world.new_id())
    except ValidationError as error:
        raise Refusal("id: Expected text of at most 100 characters.") from error
