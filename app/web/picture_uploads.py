"""Opening the pictures that people send: within the limits, one at a time, and off the event loop."""

import errno
import os
import pickle
import re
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
from starlette.datastructures import FormData

from app.i18n import _
from app.imaging import CANNOT_WRITE, PDF_SECONDS, TOO_SLOW, formats
from app.imaging.job import Job
from app.imaging.opening import HeavyMetadata, Largest, NotAPicture, Unreadable, opened, shrunk
from app.imaging.pages import Page, WhichPage
from app.imaging.plan import Plan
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


class ChoosePage(Refusal):
    """Says how many pages the file has, so that the sender can be asked for one."""

    def __init__(self, detail: str, pages: int) -> None:
        super().__init__(detail, field="page")
        self.pages = pages

    def as_json(self) -> dict[str, Any]:
        return {**super().as_json(), "pages": self.pages}


def page_of(form: FormData) -> Page:
    """The form's `page`, which is the first unless it says otherwise."""
    page = form.get("page") or "1"
    if page == "ask":
        return "ask"
    if not isinstance(page, str) or not re.fullmatch(r"[0-9]{1,9}", page) or not int(page):
        raise Refusal(_("`page` must be a page’s number, counted from 1, or `ask`."), field="page")
    return int(page)


async def as_webp(
    file: IO[bytes], settings: Settings, side: int, shape: Callable[[Image.Image], Image.Image], page: Page = 1
) -> bytes:
    """The picture upright, passed through `shape`, and without metadata. `shape` needs at most `side` pixels a side."""
    with _refusing():
        return await offload(_as_webp, file, Job(_largest(settings), page, side), shape, slow=True, pool=_PICTURE_POOL)


@asynccontextmanager
async def cutting(file: IO[bytes], settings: Settings, page: Page = 1, find_grid: bool = False) -> AsyncIterator[Cut]:
    """A picture or a Universal VTT map, cut into tiles."""
    job = Job(_largest(settings), page, find_grid=find_grid)
    with TemporaryFile() as output:
        with _refusing():
            await offload(_check_header, file, job.largest, slow=True)
            cut = await offload(_cut, file, job, output, slow=True, pool=_SCENE_POOL)
        yield cut


def _largest(settings: Settings) -> Largest:
    return Largest(settings.max_picture_side, settings.max_picture_megapixels)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except WhichPage as error:
        raise ChoosePage(error.detail, error.pages) from error
    except Unreadable as error:
        raise Refusal(error.args[0]) from error


def _as_webp(file: IO[bytes], job: Job, shape: Callable[[Image.Image], Image.Image]) -> bytes:
    if (picture := _shrunk_if_small(file, job)) is None:
        with TemporaryFile() as output:
            picture = _open_in_subprocess(file, output, job)
    shape(picture).save(encoded := BytesIO(), "WEBP", quality=82)
    return encoded.getvalue()


def _shrunk_if_small(file: IO[bytes], job: Job) -> Image.Image | None:
    if (kind := formats.format_of(file)) is None:
        raise NotAPicture.of_any_format()
    if kind in formats.ORDINARY and job.side and job.page in (1, "ask") and file.seek(0, SEEK_END) <= SMALL:
        with suppress(HeavyMetadata, NotAPicture), opened(file, job.largest) as picture:
            if picture.width * picture.height <= SMALL:
                return shrunk(file, job.largest, job.side)
    return None


def _check_header(file: IO[bytes], largest: Largest) -> None:
    """Refuse a file that its first bytes rule out, so that it need not wait behind other imports."""
    kind = formats.format_of(file)
    if kind is None and not formats.is_json(file):
        raise Unreadable(
            _(
                "That file is not a Universal VTT map, or a picture in one of these formats: {formats}.",
                formats=formats.NAMES,
            )
        )
    # To open a WebP is to copy all of it.
    if kind in (formats.PNG, formats.JPEG):
        with suppress(HeavyMetadata, NotAPicture), opened(file, largest):
            pass


def _cut(file: IO[bytes], job: Job, output: IO[bytes]) -> Cut:
    plan = _open_in_subprocess(file, output, job)
    end = os.fstat(output.fileno()).st_size

    def tiles() -> Iterator[Tile]:
        while output.tell() < end:
            yield pickle.load(output)

    return Cut(plan, tiles(), end - output.tell())


def _open_in_subprocess(file: IO[bytes], output: IO[bytes], job: Job) -> Any:
    """Run `app.imaging` on the file, and return its first result. The others follow in `output`."""
    # -P keeps the working directory, which may have an `app` of its own, off the path.
    program = [sys.executable, "-P", "-m", "app.imaging", job.as_argument()]
    with TemporaryFile() as source:
        file.seek(0)
        shutil.copyfileobj(file, source)
        source.seek(0)
        try:
            subprocess.run(program, stdin=source, stdout=output, timeout=TIMEOUT_SECONDS, check=True)
        except subprocess.SubprocessError as error:
            status = error.returncode if isinstance(error, subprocess.CalledProcessError) else None
            if status == CANNOT_WRITE:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
            if status == TOO_SLOW:
                detail = _(
                    "That page takes over {seconds} seconds to draw. Save it as a picture instead.", seconds=PDF_SECONDS
                )
                raise Unreadable(detail) from error
            raise Unreadable(_("The server could not open that file. It may take too much time or memory.")) from error
    output.seek(0)
    if isinstance(first := pickle.load(output), Unreadable):
        raise first
    return first
