"""Shutting down cleanly on SIGHUP and SIGTERM."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


def treat_hangup_as_terminate() -> None:
    """A closed terminal sends SIGHUP. Under `nohup` it is ignored, and stays so."""
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


@contextmanager
def cleaning_up_when_stopped() -> Iterator[None]:
    """Turn SIGHUP and SIGTERM into `SystemExit`, so that `finally` blocks run."""
    if threading.current_thread() is not threading.main_thread():
        # Only the main thread may handle signals.
        yield
        return

    def stop(number: int, _: object) -> None:
        # A shell passes the terminal's signal on, and that second one must not interrupt the cleaning.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        sys.exit(128 + number)

    before = signal.signal(signal.SIGTERM, stop)
    treat_hangup_as_terminate()
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
