"""A Postgres of the run's own, to restart."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.server import free_port


def binaries():
    """The folder of Postgres's programs, which Debian keeps off PATH. None if there is none."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).parent


class Postgres:
    def __enter__(self):
        self.port, self._folder = free_port(), tempfile.mkdtemp(prefix="storytable-faults-")
        # Postgres refuses to run as root.
        self._as_user = ["runuser", "-u", "postgres", "--"] if os.geteuid() == 0 else []
        if self._as_user:
            shutil.chown(self._folder, "postgres")
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception):
        if Path(self._folder, "data", "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self._folder)

    def url(self, port=None):
        return f"postgresql://postgres@127.0.0.1:{port or self.port}/postgres?sslmode=disable"

    def start(self):
        self._run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k {self._folder}")

    def stop(self, mode):
        self._run("pg_ctl", "stop", "-m", mode)

    def _run(self, program, *arguments):
        command = [*self._as_user, binaries() / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)
