"""The child process that opens an uploaded file. It reads standard input, and writes pickled results or `Unreadable`.

A separate process cannot hold the server's interpreter lock, and all its memory is freed when it ends.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer
from traceback import format_tb
from typing import IO

from app.imaging import CANNOT_WRITE, PDF_SECONDS, TOO_SLOW, formats
from app.imaging.decoding import decoded
from app.imaging.job import Job
from app.imaging.opening import Largest, Unreadable, allow_heavy_metadata, reduced
from app.imaging.scene_file import read
from app.imaging.tiles import cut

# The memory that the decoder of a rarer format may take.
BASE_BYTES, BYTES_PER_PIXEL = 700_000_000, 14


def work(file: IO[bytes], job: Job) -> Iterator[object]:
    """Yield the shrunk picture, or a scene's plan and then its tiles."""
    try:
        if job.side:
            with bounded(file, job.largest), decoded(file, job.largest, job.page) as (whole, _pages):
                small = reduced(whole, job.side)
            yield small
        else:
            with bounded(file, job.largest):
                plan, picture = read(file, job.largest, job.page)
            if job.find_grid and picture and not plan.square:
                # Imported here because only this needs NumPy.
                from app.imaging.drawn_grid import find_grid

                plan.drawn_grid = find_grid(picture)
            yield plan
            yield from cut(picture) if picture else ()
    except Unreadable as error:
        yield error


@contextmanager
def bounded(file: IO[bytes], largest: Largest) -> Iterator[None]:
    """End the process if a file takes too much. The size that a PDF or a TIFF states does not bound its cost."""
    kind = formats.format_of(file)
    if sys.platform == "linux" and kind and kind not in formats.ORDINARY:
        import resource

        most, (soft, hard) = BASE_BYTES + BYTES_PER_PIXEL * largest.pixels, resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > most:
            resource.setrlimit(resource.RLIMIT_DATA, (most, hard))
    deadline = Timer(PDF_SECONDS, os._exit, [TOO_SLOW])
    if kind is formats.PDF:
        deadline.start()
    try:
        yield
    finally:
        deadline.cancel()


# Print a traceback without the exception's message, which may quote the file.
sys.excepthook = lambda kind, _, trace: print("Traceback:\n", *format_tb(trace), kind.__name__, sep="", file=sys.stderr)
if sys.platform != "win32":
    # Leave the processor to the server whenever it needs it.
    os.nice(5)
# NumPy would start a thread for each core, and none is of use here.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
allow_heavy_metadata()
for result in work(sys.stdin.buffer, Job.from_argument(sys.argv[1])):
    try:
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except OSError:
        # An ordinary exit would try to flush again, and change the status.
        os._exit(CANNOT_WRITE)
