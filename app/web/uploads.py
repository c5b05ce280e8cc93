"""The limit on a request's body, and receiving an uploaded file."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import HTTPException, Request
from starlette.datastructures import FormData, UploadFile
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive

from app.i18n import _
from app.rules import Refusal
from app.storage.errors import refusing_when_full

_ID = {"type": "string", "description": "Of your own making. An upload that is sent again with it is done once."}
_FIELDS_OF_A_FILE = {"file": {"type": "string", "format": "binary"}, "id": _ID}
_FILE = {"type": "object", "properties": _FIELDS_OF_A_FILE}
TAKES_A_FILE = {"requestBody": {"content": {"multipart/form-data": {"schema": _FILE}}}}
"""For a route's `openapi_extra`."""
_PAGE = {"type": "string", "description": "Of a PDF or a TIFF: a number from 1, or `ask` to refuse a file of several."}
_PICTURE = {"type": "object", "properties": {**_FIELDS_OF_A_FILE, "page": _PAGE}}
TAKES_A_PICTURE = {"requestBody": {"content": {"multipart/form-data": {"schema": _PICTURE}}}}
# Fields are held in memory, and the parser would take a thousand of a megabyte each.
_FIELDS, _FIELD_BYTES = 8, 4_096
# For the form around a file, so that a file of exactly the limit fits.
_FORM_BYTES = 10_000


class BodyLimit:
    """Counts one request's body as it is read, and raises a 413 past the limit."""

    def __init__(self, receive: Receive, content_length: str, max_bytes: int) -> None:
        self.max_bytes, self.allowance = max_bytes, 0
        self.declared = int(content_length) if content_length.isdecimal() else 0
        self._receive, self._received = receive, 0

    async def receive(self) -> Message:
        self._check(self.declared)
        message = await self._receive()
        self._received += len(message.get("body", b""))
        self._check(self._received)
        return message

    def _check(self, size: int) -> None:
        if size > self.max_bytes + self.allowance:
            raise too_large(self.max_bytes)


def too_large(limit: int) -> HTTPException:
    return HTTPException(413, _("That is too large. This request can have at most {limit:,} bytes.", limit=limit))


@asynccontextmanager
async def uploaded(request: Request, max_bytes: int | None = None) -> AsyncIterator[tuple[UploadFile, FormData]]:
    """The form's field called `file`, and the whole form. A full disk, here or inside the block, becomes a refusal.

    This raises the request's limit to `max_bytes`, or else to the server's limit on uploads. So call it after the
    permission check, and a stranger cannot make the server read a file.
    """
    limit: BodyLimit = request.state.body_limit
    limit.max_bytes, limit.allowance = max_bytes or request.app.state.site.settings.max_upload_bytes, _FORM_BYTES
    try:
        with refusing_when_full():
            async with request.form(max_files=1, max_fields=_FIELDS, max_part_size=_FIELD_BYTES) as form:
                if not isinstance(file := form.get("file"), UploadFile):
                    raise Refusal(_("Send the file as multipart form data, in a field called `file`."))
                if (file.size or 0) > limit.max_bytes:
                    raise too_large(limit.max_bytes)
                yield file, form
    except ClientDisconnect as error:
        raise Refusal(_("The upload was cut off.")) from error
