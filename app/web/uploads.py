"""Taking in a file. Call it after the permission check, so that a stranger cannot make the server read one."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import Request
from starlette.datastructures import FormData, UploadFile

from app.settings import Settings
from app.table import Refusal

_FILE = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}
TAKES_A_FILE = {"requestBody": {"content": {"multipart/form-data": {"schema": _FILE}}}}
"""For a route's `openapi_extra`."""
_UPLOAD = re.compile(
    r"/api/campaigns/\w+/(characters/(\w+/portrait|import)|roster(/preview)?|scenes(/\w+/picture)?|pages/\w+/pictures)"
)


def body_limit(path: str, settings: Settings) -> int:
    if path == "/api/campaigns/import":
        return settings.max_import_bytes
    return settings.max_upload_bytes if _UPLOAD.fullmatch(path) else settings.max_request_bytes


@asynccontextmanager
async def uploaded(request: Request) -> AsyncIterator[tuple[UploadFile, FormData]]:
    """The field called `file`, and the whole form."""
    async with request.form(max_files=1) as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise Refusal("Send the file as multipart form data, in a field called `file`.")
        yield file, form
