"""Why the database did not do what it was asked."""

import errno
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from app.i18n import _, join
from app.rules import Refusal

_FULL_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a quota, or a limit on the size of files, as a failed write.
_FULL_IN_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_FULL_IN_POSTGRES = "53100"


class Conflict(Exception):
    """The table was not at the revision that the commit expected, or the command already has a receipt."""


class Unavailable(Exception):
    """The database did not answer. A write may or may not have been stored."""

    cause = _("The database is not answering")
    """For users. The exception's own message is the driver's, and for the host."""


class DiskFull(Unavailable):
    """The write was not stored."""

    cause = _("The server’s disk is full")


class Unusable(Exception):
    """The server cannot start on this database. The message is one line for the host."""


def is_disk_full(error: BaseException) -> bool:
    """Whether the system, SQLite or Postgres raised this for lack of room."""
    raised = error.orig if isinstance(error, DBAPIError) else error
    return (
        getattr(raised, "errno", None) in _FULL_ERRNOS
        or getattr(raised, "sqlite_errorcode", None) in _FULL_IN_SQLITE
        or getattr(raised, "sqlstate", None) == _FULL_IN_POSTGRES
    )


def unavailable(error: DBAPIError) -> Unavailable:
    return DiskFull(error.orig) if is_disk_full(error) else Unavailable(error.orig)


class Unplayable(Refusal):
    """The campaign's game is missing or broken, or cannot read its sheets. Its rows are left as they are."""

    status = 409

    def __init__(self, reason: str) -> None:
        advice = _("Nothing in it is lost. Ask the host to install a version of the game that can open it.")
        super().__init__(join(" ", [_("This campaign cannot be opened."), reason, advice]))


class NoRoom(Refusal):
    status = 507


@contextmanager
def refusing_when_full() -> Iterator[None]:
    """Turns a full disk into a refusal, around work that writes files and removes them if it fails."""
    try:
        yield
    except DiskFull as error:
        raise NoRoom(_("The server’s disk is full, so that file was not kept. Ask the host to make room.")) from error
    except OSError as error:
        # At its first use, `tempfile` looks for a folder that it can write to, and full ones do not count.
        if is_disk_full(error) or (isinstance(error, FileNotFoundError) and tempfile.tempdir is None):
            raise NoRoom(
                _("The server’s temporary folder has no room, because its disk is full. Ask the host to make some.")
            ) from error
        raise
