"""The formats that a picture may come in, and how to tell them by a file's first bytes without decoding any."""

import json
import re
from typing import IO, NamedTuple

from app.i18n import join


class Format(NamedTuple):
    name: str
    signature: bytes
    """A regular expression for the start of a file."""
    accept: str
    """For a file picker. Not every system knows the media types of the rarer formats, so those have their endings."""


PNG = Format("PNG", rb"\x89PNG", "image/png")
JPEG = Format("JPEG", rb"\xff\xd8\xff", "image/jpeg")
WEBP = Format("WebP", rb"RIFF....WEBP", "image/webp")
AVIF = Format("AVIF", rb"....ftyp(avi[fs]|m[is]f1(....){1,8}avi[fs])", "image/avif,.avif")
HEIC = Format("HEIC", rb"....ftyp(he[iv][cxms]|m[is]f1)", "image/heic,image/heif,.heic,.heif,.hif")
GIF = Format("GIF", rb"GIF8[79]a", "image/gif")
BMP = Format("BMP", rb"BM.{13}\0\0\0", "image/bmp,.bmp")
TIFF = Format("TIFF", rb"II[*+]\0|MM\0[*+]", "image/tiff,.tif,.tiff")
PDF = Format("PDF", rb".{0,1024}%PDF-\d", "application/pdf,.pdf")

FORMATS = (PNG, JPEG, WEBP, AVIF, HEIC, GIF, BMP, TIFF, PDF)
ORDINARY = (PNG, JPEG, WEBP)
"""The only formats that the server's own process decodes."""
NAMES = join(", ", (each.name for each in FORMATS))
ACCEPT = ",".join(each.accept for each in FORMATS)


def format_of(file: IO[bytes]) -> Format | None:
    start = _start_of(file)
    return next((each for each in FORMATS if re.match(each.signature, start, re.DOTALL)), None)


def is_json(file: IO[bytes]) -> bool:
    start = _start_of(file)
    return start.decode(json.detect_encoding(start), "replace").lstrip().startswith("{")


def _start_of(file: IO[bytes]) -> bytes:
    file.seek(0)
    start = file.read(4096)
    file.seek(0)
    return start
