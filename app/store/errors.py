class Conflict(Exception):
    """The table was not at the revision that the commit expected, or the command already has a receipt."""


class Unavailable(Exception):
    """The database did not answer. A write may or may not have been stored."""


class Unusable(Exception):
    """The server cannot start on this database. The message is one line for the host."""
