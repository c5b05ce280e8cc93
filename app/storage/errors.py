"""Why the database did not do what it was asked."""

import errno
import sqlite3

from sqlalchemy.exc import DBAPIError

_FULL_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite reports a quota, or a limit on the size of files, as a failed write.
_FULL_IN_SQLITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_FULL_IN_POSTGRES = "53100"


class Conflict(Exception):
    """The table was not at the revision that the commit expected, or the command already has a receipt."""


class Unavailable(Exception):
    """The database did not answer. A write may or may not have been stored."""

    cause = "The database is not answering"
    """For users. The exception's own message is the driver's, and for the host."""


class DiskFull(Unavailable):
    """The write was not stored."""

    cause = "The server’s disk is full"


class CampaignGone(Exception):
    """The campaign that a write was for has been deleted."""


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
