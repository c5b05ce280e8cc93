"""The two tunnel programs: how to find and run each, and how to tell that it is ready."""

import json
import platform
import re
import shutil
import socket
import sys
from abc import ABC, abstractmethod
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import ClassVar, Literal

from app.i18n import _, join

Choice = Literal["auto", "tailscale", "cloudflare"]

_RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"


class TunnelError(Exception):
    """Its argument is a message for the host. A second line is a command, a link, or the program's own words."""


class Provider(ABC):
    """One run of a tunnel program."""

    name: ClassVar[str]
    programs: ClassVar[tuple[str, ...]]
    """Its name on PATH, and then where installers put it that leave PATH alone, or change it only for new terminals."""

    @classmethod
    def program(cls) -> str | None:
        return next(filter(None, map(shutil.which, cls.programs)), None)

    @classmethod
    @abstractmethod
    def how_to_install(cls) -> str: ...

    @abstractmethod
    def arguments(self, port: int, scratch: Path) -> list[str]: ...

    @abstractmethod
    def address(self, output: str) -> str | None:
        """The public address, if the tunnel is connected now. Raises `TunnelError` if it never will be."""


class Tailscale(Provider):
    name = "Tailscale Funnel"
    programs = (
        "tailscale",
        "/Applications/Tailscale.app/Contents/MacOS/Tailscale",
        r"C:\Program Files\Tailscale\tailscale.exe",
    )
    _address: str | None = None

    @classmethod
    def how_to_install(cls) -> str:
        return join(
            "\n", [_("Tailscale is not installed. Get it here, and sign in:"), "https://tailscale.com/download"]
        )

    def arguments(self, port: int, scratch: Path) -> list[str]:
        return ["funnel", str(port)]

    def address(self, output: str) -> str | None:
        if ready := re.search(r"Available on the internet:\s+(https://[^/\s]+)", output):
            self._address = ready[1]
        # It prints this link, and then waits for someone to follow it.
        elif link := re.search(r"https://login\.tailscale\.com/\S+", output):
            raise TunnelError(join("\n", [_("Tailscale Funnel is not enabled. Enable it once, here:"), link[0]]))
        # It reports no outage. Its daemon connects again by itself, at the same address.
        return self._address


class Cloudflared(Provider):
    name = "cloudflared"
    programs = ("cloudflared", r"C:\Program Files (x86)\cloudflared\cloudflared.exe")

    def __init__(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._metrics_port: int = probe.getsockname()[1]

    @classmethod
    def how_to_install(cls) -> str:
        cpu = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine(), "arm")
        file = "/usr/local/bin/cloudflared"
        on_linux = f"sudo curl -fLo {file} {_RELEASES}/cloudflared-linux-{cpu} && sudo chmod +x {file}"
        lines = {"win32": "winget install Cloudflare.cloudflared", "darwin": "brew install cloudflared"}
        line = lines.get(sys.platform, on_linux)
        return join("\n", [_("cloudflared is not installed. It needs no account, and this line installs it:"), line])

    def arguments(self, port: int, scratch: Path) -> list[str]:
        # Without a file of its own it reads the user's, whose rules would take the place of `--url`.
        (config := scratch / "config.yml").write_text("no-autoupdate: true\n")
        return [
            *("tunnel", "--config", str(config)),
            # Its default, QUIC, takes long to give up where a network blocks UDP.
            *("--protocol", "http2"),
            *("--metrics", f"127.0.0.1:{self._metrics_port}"),
            *("--url", f"http://127.0.0.1:{port}"),
        ]

    def address(self, output: str) -> str | None:
        # Its log has the address too, but before that can be reached.
        try:
            hostname = self._get("/ready") and json.loads(self._get("/quicktunnel"))["hostname"]
        except (OSError, HTTPException, ValueError, KeyError):
            return None
        return f"https://{hostname}" if hostname else None

    def _get(self, path: str) -> bytes:
        """Empty unless the status is 200. It does not use urllib, which would go through the user's proxy."""
        with closing(HTTPConnection("127.0.0.1", self._metrics_port, timeout=2)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.read() if response.status == 200 else b""


CANDIDATES: dict[Choice, list[type[Provider]]] = {
    # Tailscale first, since its address stays the same from week to week.
    "auto": [Tailscale, Cloudflared],
    "tailscale": [Tailscale],
    "cloudflare": [Cloudflared],
}
