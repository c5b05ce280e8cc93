"""The machine: its cores, its disk, and what is installed on it."""

import asyncio
import os
import platform
import re
import sqlite3
import subprocess
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from typing import Any, TypeVar

import psutil

T = TypeVar("T")
_CORES = psutil.Process().cpu_affinity() if hasattr(psutil.Process, "cpu_affinity") else []
_PINNED = len(_CORES) >= 2
_PACKAGES = ("storytable", "fastapi", "uvicorn", "uvloop", "websockets", "sqlalchemy", "psycopg", "jinja2")


def run(main: Coroutine[Any, Any, T]) -> T:
    if not find_spec("uvloop"):
        return asyncio.run(main)
    import uvloop

    return uvloop.run(main)


@contextmanager
def on_server_core() -> Iterator[None]:
    """Processes started inside inherit one core, with all their threads. This one then moves to another."""
    _pin(0)
    try:
        yield
    finally:
        # The last, because neighbours may be two threads of one core.
        _pin(-1)


def unpin() -> None:
    """Before starting a browser, which is many processes."""
    if _PINNED:
        psutil.Process().cpu_affinity(_CORES)


def _pin(index: int) -> None:
    if _PINNED:
        psutil.Process().cpu_affinity([_CORES[index]])


def allow_many_sockets() -> None:
    if sys.platform == "linux":
        _, most = psutil.Process().rlimit(psutil.RLIMIT_NOFILE)
        psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (most, most))


def cpu_seconds(pid: int) -> float:
    times = psutil.Process(pid).cpu_times()
    return float(times.user + times.system)


def wait_until_idle(pid: int) -> None:
    """A server that has just started is still compiling its templates, on the same core."""
    used = -1.0
    while (now := cpu_seconds(pid)) - used > 0.05:
        used = now
        sleep(1)


def describe(folder: Path) -> list[str]:
    packages = [f"{name} {version(name)}" for name in _PACKAGES if name != "uvloop" or find_spec(name)]
    cores = f"server on core {_CORES[0]}, client on core {_CORES[-1]}" if _PINNED else "nothing pinned"
    return [
        f"{_processor()}, {psutil.cpu_count()} cores ({cores}), "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()} {platform.release()}.",
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {', '.join(packages)}; "
        f"commit {_commit()}.",
        f"Appending 4 KiB and flushing it takes {_fsync_seconds(folder) * 1000:.2f} ms "
        f"(median, {_file_system(folder)}).",
    ]


def _processor() -> str:
    with suppress(OSError):
        if named := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return named[1]
    return platform.processor() or platform.machine()


def _commit() -> str:
    with suppress(OSError, subprocess.CalledProcessError):
        command = ["git", "describe", "--always", "--dirty"]
        return subprocess.check_output(command, cwd=Path(__file__).parent, text=True).strip()
    return "unknown"


def _file_system(folder: Path) -> str:
    """Named because a temporary folder is often in memory, where a flush is free."""
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.resolve().is_relative_to(m.mountpoint)]
    return max(reversed(mounts), key=lambda mount: len(mount.mountpoint)).fstype if mounts else "unknown"


def _fsync_seconds(folder: Path) -> float:
    times = []
    with (folder / "fsync").open("wb", buffering=0) as file:
        for _ in range(200):
            start = perf_counter()
            file.write(bytes(4096))
            if sys.platform == "darwin":
                import fcntl

                # What the server asks of SQLite. A plain fsync stops at the drive's cache there.
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            else:
                os.fsync(file.fileno())
            times.append(perf_counter() - start)
    return median(times)
