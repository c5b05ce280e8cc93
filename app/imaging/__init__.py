"""Reading pictures and map files. It imports only `app.i18n`, so that a child process for one file starts quickly."""

CANNOT_WRITE = 74
"""The child process's exit status when the disk has no room for its output."""
TOO_SLOW = 75
"""Its exit status when a page of a PDF has taken `PDF_SECONDS`."""
PDF_SECONDS = 30
