"""A real `storytable serve` in its own process."""

import os
import re
import socket
import subprocess
import sys
import time

import httpx

from tests.support.forking import Forked, can_fork

HOST_KEY = "test-host-key"
STORYTABLE = [sys.executable, "-m", "app"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(**settings):
    """This process's environment, with only the given Storytable settings."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("STORYTABLE_")}
    return inherited | {f"STORYTABLE_{name.upper()}": str(value) for name, value in settings.items()}


class Server:
    """Settings are given by name: `Server(folder, database_url=url, max_seats=3)`.

    A test of how the process itself starts, ends or uses memory asks for a `fresh` one, which is never a fork.
    """

    program = STORYTABLE
    may_fork = False
    """pytest sets this, since a fork saves most of the cost of a start. The benchmarks go without."""

    def __init__(self, folder, fresh=False, **settings):
        self.folder = folder
        # multiprocessing lets a fork have no workers of its own.
        self._fresh = fresh or "workers" in settings
        self.port = free_port()
        defaults = {"data_dir": folder / "data", "host_key": HOST_KEY, "commands_per_second": 0}
        self.settings = defaults | {"port": self.port} | settings
        self.url = f"http://127.0.0.1:{self.port}{settings.get('root_path', '')}"
        self._log = folder / f"server-{self.port}.log"

    def start(self):
        self.process = self._launch(environment(**self.settings))
        deadline = time.monotonic() + 60
        # Plain HTTP only, so no time goes into loading certificates.
        with httpx.Client(verify=False) as client:
            while self.process.poll() is None and time.monotonic() < deadline:
                try:
                    client.get(f"{self.url}/healthz").raise_for_status()
                    return self
                except httpx.TransportError:
                    time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.output}")

    def _launch(self, env):
        with self._log.open("a") as log:
            if self.may_fork and not self._fresh and can_fork(self.program, env):
                return Forked(self.program[-1], ["serve"], env, self._log)
            return subprocess.Popen([*self.program, "serve"], env=env, stdout=log, stderr=log)

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        return self._log.read_text()

    @property
    def host_link(self):
        return re.findall(r"http\S+/host/\S+", self.output)[-1]

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
        assert "Traceback" not in self.output, self.output
