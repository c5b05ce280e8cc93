"""The responses that are not pages: views, pictures and downloads."""

import re
import unicodedata
from urllib.parse import quote

from fastapi import Response
from pydantic_core import to_json

from app.i18n import translated


def json_for_reader(value: object) -> bytes:
    """JSON with its marked texts in the current language."""
    return to_json(translated(value))


class Json(Response):
    """Views are plain JSON already, so they skip FastAPI's slower encoder."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return json_for_reader(content)


def webp_response(data: bytes) -> Response:
    return Response(data, media_type="image/webp", headers={"cache-control": "private, max-age=86400"})


def saved_as(name: str, suffix: str, unnamed: str = "storytable") -> dict[str, str]:
    """The header that names a download. Only letters and digits are kept, so it cannot be a path or a header."""
    stem = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name)))[:60] or unnamed
    plain = stem if stem.isascii() else unnamed
    return {"content-disposition": f"attachment; filename=\"{plain}{suffix}\"; filename*=UTF-8''{quote(stem)}{suffix}"}
