"""A tunnel's program, running as a child process that cannot outlive this one."""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from app.tunnels import until_eof

KEPT_LINES = 50
# The server's settings hold secrets. cloudflared's could turn on a log of requests, or run someone's named tunnel.
_NOT_INHERITED = ("STORYTABLE_", "TUNNEL_")


class Child:
    def __init__(self, command: Sequence[str]) -> None:
        self._lines: deque[str] = deque(maxlen=KEPT_LINES)
        self._process = subprocess.Popen(
            [sys.executable, "-I", until_eof.__file__, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env={name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)},
            # A process group of its own, which is killed as a whole.
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def output(self) -> str:
        """The last lines that it wrote. Once it serves requests, they may hold links with secrets."""
        return "".join(self._lines.copy())

    @property
    def has_ended(self) -> bool:
        if self._process.poll() is None:
            return False
        # Its last words say why.
        self._reader.join(1)
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()
        # For when `until_eof` itself was killed.
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            self._lines.extend(lines)
