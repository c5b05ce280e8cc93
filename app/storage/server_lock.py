"""One server for each SQLite file, since SQLite cannot tell a second one what the first has written."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from app.storage.errors import Unusable

# For a restart, in which the last server may still be closing.
_WAIT_SECONDS = 1


@contextmanager
def exclusive_use(database: Path) -> Iterator[Callable[[str], None]]:
    """Gives a function that takes this server's description, which a second server's refusal quotes.

    The system releases the lock however the process ends.
    """
    # The description has a file of its own, since Windows lets nobody read one that is locked.
    lock, note = FileLock(f"{database.resolve()}.lock"), Path(f"{database.resolve()}.server")
    try:
        lock.acquire(_WAIT_SECONDS)
    except Timeout as error:
        raise Unusable(
            f"Another Storytable ({_described(note)}) is already serving {database}. "
            "Use that one, stop it, or give this one another --data-dir."
        ) from error

    def describe(description: str) -> None:
        # A full disk is no reason not to serve what is there.
        with suppress(OSError):
            note.write_text(description, "utf-8")

    try:
        yield describe
    finally:
        with suppress(OSError):
            note.unlink()
        lock.release()


def _described(note: Path) -> str:
    with suppress(OSError):
        if description := note.read_text("utf-8", "replace"):
            return description
    return "address unknown"
