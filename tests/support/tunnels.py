"""Stand-ins for the tunnel programs, as the only programs on PATH."""

import json
import shlex
import subprocess
import sys
import time
from pathlib import Path

import psutil

from tests.support.server import free_port

SCRIPT = Path(__file__).with_name("stand_in_tunnel.py")
CERTIFICATE = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=table.test -keyout key.pem"


def make_certificate(folder):
    subprocess.run(["openssl", *CERTIFICATE.split(), "-out", "cert.pem"], cwd=folder, check=True, capture_output=True)


def eventually(probe):
    """The first true value."""
    deadline = time.monotonic() + 60
    while not (value := probe()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.05)
    return value


class StandIns:
    """At first cloudflared works, and Tailscale is installed but stopped."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "runs").touch()
        (folder / "funnel-port").write_text(str(free_port()))
        self.set(cloudflared="works", tailscale="refuses")

    def set(self, **behaviours):
        for program, does in behaviours.items():
            (self.folder / "next").write_text(does)
            (self.folder / "next").replace(self.folder / f"{program}.does")
            script = self.folder / program
            if does == "missing":
                script.unlink()
            elif not script.exists():
                # With no `exec`, it is a wrapper such as package managers install.
                command = shlex.join([sys.executable, "-I", str(SCRIPT), str(self.folder), program])
                script.write_text(f'#!/bin/sh\n{command} "$@"\nexit $?\n')
                script.chmod(0o755)

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    @property
    def running(self):
        return [run["program"] for run in self.runs if _is_alive(run["pid"])]

    def crash(self, above=0):
        """Kills the program, or with `above` its wrapper (1) or the server's script that runs the wrapper (2)."""
        program = psutil.Process(self.runs[-1]["pid"])
        [program, *program.parents()][above].kill()


def _is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
