"""The child process that opens an uploaded file. It reads standard input, and writes pickled results or `Unreadable`.

A separate process cannot hold the server's interpreter lock, and all its memory is freed when it ends.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from traceback import format_tb

from app.imaging import CANNOT_WRITE
from app.imaging.opening import Largest, Unreadable, allow_heavy_metadata, shrunk
from app.imaging.scene_file import read
from app.imaging.tiles import cut


def work(largest: Largest, side: int | None = None) -> Iterator[object]:
    """Yield the picture shrunk to `side`, or without a `side` a scene's plan and then its tiles."""
    try:
        if side:
            yield shrunk(sys.stdin.buffer, largest, side)
        else:
            plan, picture = read(sys.stdin.buffer, largest)
            yield plan
            yield from cut(picture) if picture else ()
    except Unreadable as error:
        yield error


# Print a traceback without the exception's message, which may quote the file.
sys.excepthook = lambda kind, _, trace: print("Traceback:\n", *format_tb(trace), kind.__name__, sep="", file=sys.stderr)
if sys.platform != "win32":
    # Leave the processor to the server whenever it needs it.
    os.nice(5)
longest, megapixels, *rest = map(int, sys.argv[1:])
allow_heavy_metadata()
for result in work(Largest(longest, megapixels), *rest):
    try:
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    except OSError:
        # An ordinary exit would try to flush again, and change the status.
        os._exit(CANNOT_WRITE)
