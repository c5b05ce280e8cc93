"""Opening the pictures that people send: within the limits, one at a time, and off the event loop."""

import errno
import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from io import SEEK_END, BytesIO
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from PIL import Image

from app.i18n import _
from app.imaging import CANNOT_WRITE
from app.imaging.opening import HeavyMetadata, Largest, NotAPicture, Unreadable, opened, shrunk
from app.imaging.plan import Plan
from app.imaging.scene_file import is_json
from app.imaging.tiles import Tile
from app.realtime import offload
from app.rules import Refusal
from app.settings import Settings

# One of each at a time, since the largest picture takes over half a gigabyte to open. No portrait waits for a map.
_PICTURE_POOL, _SCENE_POOL = ThreadPoolExecutor(1, "pictures"), ThreadPoolExecutor(1, "scenes")
TIMEOUT_SECONDS = 300
# In bytes and in pixels. Pillow holds the GIL while it copies, so a larger picture is opened in another process.
SMALL = 2_000_000


class Cut(NamedTuple):
    plan: Plan
    tiles: Iterator[Tile]
    """Read from disk as they are asked for."""
    size: int


async def as_webp(file: IO[bytes], settings: Settings, side: int, shape: Callable[[Image.Image], Image.Image]) -> bytes:
    """The picture upright, passed through `shape`, and without metadata. `shape` needs at most `side` pixels a side."""
    with _refusing():
        return await offload(_as_webp, file, _largest(settings), side, shape, slow=True, pool=_PICTURE_POOL)


@asynccontextmanager
async def cutting(file: IO[bytes], settings: Settings) -> AsyncIterator[Cut]:
    """A picture or a Universal VTT map, cut into tiles."""
    with TemporaryFile() as output:
        with _refusing():
            await offload(_check_header, file, _largest(settings), slow=True)
            cut = await offload(_cut, file, _largest(settings), output, slow=True, pool=_SCENE_POOL)
        yield cut


def _largest(settings: Settings) -> Largest:
    return Largest(settings.max_picture_side, settings.max_picture_megapixels)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise Refusal(error.args[0]) from error


def _as_webp(file: IO[bytes], largest: Largest, side: int, shape: Callable[[Image.Image], Image.Image]) -> bytes:
    if (picture := _shrunk_if_small(file, largest, side)) is None:
        with TemporaryFile() as output:
            picture = _open_in_subprocess(file, output, *largest, side)
    shape(picture).save(encoded := BytesIO(), "WEBP", quality=82)
    return encoded.getvalue()


def _shrunk_if_small(file: IO[bytes], largest: Largest, side: int) -> Image.Image | None:
    if file.seek(0, SEEK_END) <= SMALL:
        with suppress(HeavyMetadata), opened(file, largest) as picture:
            if picture.width * picture.height <= SMALL:
                return shrunk(file, largest, side)
    return None


def _check_header(file: IO[bytes], largest: Largest) -> None:
    """Refuse a file that its first bytes rule out, so that it need not wait behind other imports."""
    file.seek(0)
    try:
        # To open a WebP is to copy all of it.
        if not is_json(file) and file.read(12)[8:] != b"WEBP":
            with suppress(HeavyMetadata), opened(file, largest):
                pass
    except NotAPicture as error:
        raise Unreadable(_("That file is not a PNG, JPEG or WebP picture, or a Universal VTT map.")) from error


def _cut(file: IO[bytes], largest: Largest, output: IO[bytes]) -> Cut:
    plan = _open_in_subprocess(file, output, *largest)
    end = os.fstat(output.fileno()).st_size

    def tiles() -> Iterator[Tile]:
        while output.tell() < end:
            yield pickle.load(output)

    return Cut(plan, tiles(), end - output.tell())


def _open_in_subprocess(file: IO[bytes], output: IO[bytes], *arguments: int) -> Any:
    """Run `app.imaging` on the file, and return its first result. The others follow in `output`."""
    # -P keeps the working directory, which may have an `app` of its own, off the path.
    program = [sys.executable, "-P", "-m", "app.imaging", *map(str, arguments)]
    with TemporaryFile() as source:
        file.seek(0)
        shutil.copyfileobj(file, source)
        source.seek(0)
        try:
            subprocess.run(program, stdin=source, stdout=output, timeout=TIMEOUT_SECONDS, check=True)
        except subprocess.SubprocessError as error:
            if isinstance(error, subprocess.CalledProcessError) and error.returncode == CANNOT_WRITE:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
            raise Unreadable(_("The server could not open that file. It may take too much time or memory.")) from error
    output.seek(0)
    if isinstance(first := pickle.load(output), Unreadable):
        raise first
    return first
