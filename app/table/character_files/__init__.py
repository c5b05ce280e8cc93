"""Characters on their way in or out: the character file, and the roster of non-player characters."""
