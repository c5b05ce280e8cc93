"""Files that appear whole or not at all, and that only their owner can read."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """A private folder on the same disk, since the system's own may be small or in memory."""
    with TemporaryDirectory(prefix=".storytable-", dir=folder) as name:
        yield Path(name)


@contextmanager
def drafted(file: Path, replace: bool = False) -> Iterator[Path]:
    """A draft that takes the file's name once it is on disk. Raises `FileExistsError` unless told to replace."""
    with scratch(file.parent) as folder:
        draft = folder / "draft"
        draft.touch(0o600)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if not replace:
            # Claims the name. A hard link would do both steps at once, but memory sticks have none.
            file.touch(0o600, exist_ok=False)
        draft.replace(file)


def copy_sqlite(source: Path, target: Path) -> None:
    """The database as it was at one moment, whoever is writing to it."""
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
