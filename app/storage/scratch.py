"""Temporary folders, and files that appear whole or not at all. Only their owner can read them."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_SCRATCH = ".storytable-unfinished-"


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """A private folder on the same disk, since the system's own may be small or in memory."""
    # The lock would make a missing folder, whose name may be mistyped.
    folder.stat()
    clear_scratch(folder)
    with _locked(folder / f"{_SCRATCH}{secrets.token_hex(8)}") as private:
        private.mkdir(0o700)
        yield private


def clear_scratch(folder: Path) -> None:
    """Remove the scratch folders of processes that were killed. A live process holds its folder's lock."""
    if not os.access(folder, os.W_OK):
        return
    for lock in folder.glob(f"{_SCRATCH}*.lock"):
        # The lock's `Timeout` is an `OSError` too.
        with suppress(OSError), _locked(lock.with_suffix("")):
            pass


@contextmanager
def _locked(private: Path) -> Iterator[Path]:
    """Locks a scratch folder, and removes it afterwards. The lock comes first and goes last, so none is without one."""
    lock = Path(f"{private}.lock")
    with FileLock(lock, timeout=0).acquire() as held:
        try:
            yield private
        finally:
            with suppress(FileNotFoundError):
                shutil.rmtree(private)
            # Windows cannot remove a file that is open.
            held.release()
            lock.unlink(missing_ok=True)


@contextmanager
def atomic_write(file: Path, replace: bool = False) -> Iterator[Path]:
    """Yields a path to write, which becomes `file` once on disk. Raises `FileExistsError` unless told to replace."""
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
    """Copies the database as it is at one moment, whoever is writing to it."""
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
