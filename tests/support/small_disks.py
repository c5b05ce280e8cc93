"""Commands that run with little room: on a small disk of their own, or under a limit on the size of their files."""

import shutil
import subprocess
from pathlib import Path

import pytest

_MOUNT = 'mount -t tmpfs -o size="$1" tmpfs "$2" && shift 2 && exec "$@"'


def on_a_small_disk(folder, size):
    """What to put before a command so that, for it alone, `folder` is an empty disk of `size` bytes."""
    folder.mkdir(exist_ok=True)
    wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", _MOUNT, "sh", str(size), str(folder)]
    if not shutil.which("unshare") or subprocess.run([*wrapper, "true"], capture_output=True).returncode:
        pytest.skip("A process cannot have a disk of its own here")
    return wrapper


def as_seen_by(process, path):
    return Path(f"/proc/{process.pid}/root{path}")


def with_small_files(size):
    """What to put before a command so that none of its files can pass `size` bytes."""
    if not shutil.which("prlimit"):
        pytest.skip("The size of files cannot be limited here")
    return ["prlimit", f"--fsize={size}"]
