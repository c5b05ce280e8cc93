"""Writing errors to the server's log without users' data."""

import logging
import os
import traceback
from collections.abc import Iterator


class RedactingFormatter(logging.Formatter):
    """An error's message may quote a token, a whisper or a row, so only its type and its place are written."""

    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.getMessage()}"
        if not (record.exc_info and (error := record.exc_info[1])):
            return line
        # On further lines, asyncio quotes the error and the arguments of the call that raised it.
        return line.partition("\n")[0].partition("(")[0] + "\n" + "".join(_traceback_lines(error, [])).rstrip()


def _traceback_lines(error: BaseException, seen: list[BaseException]) -> Iterator[str]:
    seen.append(error)
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (error.__cause__ or error.__context__, *inner):
        if cause and cause not in seen:
            yield from _traceback_lines(cause, seen)
            yield "\nThat led to:\n"
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    # The system's own words, such as "No space left on device", hold no user's data.
    reason = f": {os.strerror(error.errno)}" if isinstance(error, OSError) and error.errno else ""
    yield f"{type(error).__module__}.{type(error).__qualname__}{reason}\n".removeprefix("builtins.")
