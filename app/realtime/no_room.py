"""Refusing an upload, an import or an export that the server has no room for."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from app.rules import Refusal
from app.storage.errors import DiskFull, is_disk_full


class NoRoom(Refusal):
    status = 507


@contextmanager
def refusing_when_full() -> Iterator[None]:
    """Around work that writes to the database or to temporary files, and removes what it wrote if it fails."""
    try:
        yield
    except DiskFull as error:
        raise NoRoom(f"{error.cause}, so that file was not kept. Ask the host to make room.") from error
    except OSError as error:
        # At its first use, `tempfile` looks for a folder that it can write to, and full ones do not count.
        if is_disk_full(error) or (isinstance(error, FileNotFoundError) and tempfile.tempdir is None):
            raise NoRoom(
                "The server’s temporary folder has no room, because its disk is full. Ask the host to make some."
            ) from error
        raise
