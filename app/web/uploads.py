"""Taking in a file. Call it after the permission check, so that a stranger cannot make the server read one."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from fastapi import HTTPException, Request
from starlette.datastructures import FormData, UploadFile
from starlette.requests import ClientDisconnect

from app.rules import Refusal
from app.settings import Settings
from app.storage.errors import refusing_when_full

_FILE = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}
TAKES_A_FILE = {"requestBody": {"content": {"multipart/form-data": {"schema": _FILE}}}}
"""For a route's `openapi_extra`."""
_UPLOAD = re.compile(
    r"/api/campaigns/\w+/(characters/(\w+/portrait|import)|roster(/preview)?|scenes(/\w+/picture)?|pages/\w+/pictures)"
)
# Fields are held in memory, and the parser would take a thousand of a megabyte each.
_FIELDS, _FIELD_BYTES = 8, 4_096


class BodyLimit(NamedTuple):
    stated: int
    wrapping: int = 10_000
    """For the form around a file, so that a file of just the stated size fits."""

    @property
    def in_all(self) -> int:
        return self.stated + self.wrapping


def body_limit(path: str, settings: Settings) -> BodyLimit:
    if path == "/api/campaigns/import":
        return BodyLimit(settings.max_import_bytes)
    if _UPLOAD.fullmatch(path):
        return BodyLimit(settings.max_upload_bytes)
    return BodyLimit(settings.max_request_bytes, wrapping=0)


@asynccontextmanager
async def uploaded(request: Request) -> AsyncIterator[tuple[UploadFile, FormData]]:
    """The field called `file`, and the whole form. A lack of room, here or inside the block, becomes a refusal."""
    try:
        with refusing_when_full():
            async with request.form(max_files=1, max_fields=_FIELDS, max_part_size=_FIELD_BYTES) as form:
                if not isinstance(file := form.get("file"), UploadFile):
                    raise Refusal("Send the file as multipart form data, in a field called `file`.")
                if (file.size or 0) > request.app.state.site.body_limit(request).stated:
                    raise HTTPException(413)
                yield file, form
    except ClientDisconnect as error:
        raise Refusal("The upload was cut off.") from error
