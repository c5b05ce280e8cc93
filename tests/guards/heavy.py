"""Large and explosive inputs, made without holding them in memory."""

import http.client
import json
import struct
import zlib
from contextlib import closing
from zipfile import ZipFile

from tests.support.clients import bearer

MEGABYTE = 1_000_000
FORM = {"Content-Type": "multipart/form-data; boundary=cut-here"}
_HEAD = b'--cut-here\r\nContent-Disposition: form-data; name="file"; filename="map"\r\n\r\n'
_TAIL = b"\r\n--cut-here--\r\n"


def zeros(count):
    for start in range(0, count, MEGABYTE):
        yield bytes(min(MEGABYTE, count - start))


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def black_png(width, height, colour=True):
    """Without colour it has one bit a pixel, and is quick to make at any size."""
    packer, row = zlib.compressobj(1), 1 + (3 * width if colour else (width + 7) // 8)
    pixels = b"".join(map(packer.compress, zeros(row * height))) + packer.flush()
    header = struct.pack(">IIBBBBB", width, height, *((8, 2) if colour else (1, 0)), 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def padded(data, size):
    yield data
    yield from zeros(size - len(data))


def as_form(pieces):
    yield _HEAD
    yield from pieces
    yield _TAIL


def write_zip(path, files, method):
    """A file is its bytes, or an iterator of them."""
    with ZipFile(path, "w", method, compresslevel=1) as parcel:
        for name, content in files.items():
            with parcel.open(name, "w", force_zip64=True) as member:
                member.writelines([content] if isinstance(content, bytes) else content)
    return path


def pieces_of(path):
    with path.open("rb") as file:
        yield from iter(lambda: file.read(MEGABYTE), b"")


def unfinished(site, path, token, pieces=(), length=None):
    """The status and detail for a body that never ends: one that is only announced, or one in chunks."""
    framing = {"Content-Length": length} if length else {"Transfer-Encoding": "chunked"}
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)) as line:
        line.putrequest("POST", path)
        for name, value in (bearer(token) | FORM | framing).items():
            line.putheader(name, value)
        line.endheaders()
        for piece in pieces:
            line.send(b"%x\r\n%s\r\n" % (len(piece), piece))
        response = line.getresponse()
        return response.status, json.load(response)["detail"]
