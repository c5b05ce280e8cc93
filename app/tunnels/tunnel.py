"""Keeping a tunnel up. It is watched from a thread, so that one which hangs cannot hold up the server."""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock, Thread
from typing import Literal, NamedTuple

from app.i18n import _, join
from app.tunnels.child import Child
from app.tunnels.providers import CANDIDATES, Choice, Provider, TunnelError

START_SECONDS = 30
# A tunnel that connects again by itself keeps its address, so it gets longer than a new one.
RECONNECT_SECONDS = 120
POLL_SECONDS = 0.25
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1.0, 60.0
_QUOTED_CHARACTERS = 400


class Status(NamedTuple):
    state: Literal["off", "starting", "on", "retrying"] = "off"
    provider: str | None = None
    address: str | None = None
    """Such as `https://name.ts.net`. It stays while the same tunnel tries to connect again."""
    problems: tuple[str, ...] = ()
    """Why it is `retrying`, or is `off` although it was started. While `on`, why a better program is not used."""
    moved: bool = False
    """Whether the address differs from the first that this server had, so that earlier links are dead."""


class Tunnel:
    """`on_change` is called with each new `status`, from any thread."""

    def __init__(self, port: int, choice: Choice, on_change: Callable[[Status], None]) -> None:
        self.status = Status()
        self._port, self._choice, self._on_change = port, choice, on_change
        self._lock = Lock()
        self._stopped = Event()
        self._stopped.set()
        self._thread: Thread | None = None
        self._first_address: str | None = None

    def start(self) -> None:
        """Does nothing while the tunnel is starting or on. While it is retrying, it tries at once."""
        if self.status.state in ("starting", "on"):
            return
        self._stopped.set()
        self._stopped = stopped = Event()
        self._report(stopped, Status("starting"))
        self._thread = Thread(target=self._keep_up, args=(stopped, self._thread), name="tunnel", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        with self._lock:
            self._stopped.set()
            self._set(Status())

    def join(self) -> None:
        """After `stop`, wait until the program has ended."""
        if self._thread:
            self._thread.join()

    def _report(self, stopped: Event, status: Status) -> None:
        """From the thread that `stopped` belongs to. Once that is set, what it has to say is out of date."""
        with self._lock:
            if not stopped.is_set():
                self._set(status)

    def _set(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._on_change(status)

    def _keep_up(self, stopped: Event, earlier: Thread | None) -> None:
        # Tailscale refuses a second funnel while the first is still there.
        if earlier:
            earlier.join()
        candidates, delay = CANDIDATES[self._choice], FIRST_RETRY_SECONDS
        while not stopped.is_set():
            problems, began = list[str](), time.monotonic()
            for kind in candidates:
                if stopped.is_set():
                    return
                try:
                    problems = [self._run(kind, stopped, tuple(problems))]
                except (TunnelError, OSError) as error:
                    # Someone who has no Tailscale and did not ask for it need not hear of it.
                    if kind.program() or kind is candidates[-1]:
                        problems.append(error.args[0] if isinstance(error, TunnelError) else str(error))
                else:
                    candidates = [kind]
                    break
            if not any(kind.program() for kind in candidates):
                self._report(stopped, Status("off", problems=tuple(problems)))
                return
            self._report(stopped, Status("retrying", problems=tuple(problems)))
            if time.monotonic() - began > LONGEST_RETRY_SECONDS:
                delay = FIRST_RETRY_SECONDS
            stopped.wait(delay)
            delay = min(2 * delay, LONGEST_RETRY_SECONDS)

    def _run(self, kind: type[Provider], stopped: Event, passed_over: tuple[str, ...]) -> str:
        """Run one program until it ends, and say why it did. Raises `TunnelError` if it never became ready."""
        if (program := kind.program()) is None:
            raise TunnelError(kind.how_to_install())
        provider = kind()
        with TemporaryDirectory() as scratch, Child([program, *provider.arguments(self._port, Path(scratch))]) as child:
            address = _wait_until_ready(provider, child, stopped)
            self._first_address = self._first_address or address
            on = Status("on", kind.name, address, passed_over, moved=address != self._first_address)
            cut_off = _("{program} has lost its connection to the internet.", program=kind.name)
            last_connected = time.monotonic()
            self._report(stopped, on)
            while not stopped.wait(4 * POLL_SECONDS):
                is_connected = provider.address(child.output)
                if child.has_ended:
                    break
                if is_connected:
                    last_connected = time.monotonic()
                elif time.monotonic() - last_connected > RECONNECT_SECONDS:
                    return cut_off
                self._report(stopped, on if is_connected else on._replace(state="retrying", problems=(cut_off,)))
        return _("{program} ended unexpectedly.", program=kind.name)


def _wait_until_ready(provider: Provider, child: Child, stopped: Event) -> str:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline and not stopped.wait(POLL_SECONDS):
        has_ended, address = child.has_ended, provider.address(child.output)
        if has_ended:
            raise TunnelError(_failure(provider, child))
        if address:
            return address
    message = _(
        "{program} was not ready within {seconds} seconds. Check this machine’s connection to the internet.",
        program=provider.name,
        seconds=START_SECONDS,
    )
    raise TunnelError(message)


def _failure(provider: Provider, child: Child) -> str:
    """Quotes the last two lines, without cloudflared's routine ones or their times, which would make each try news."""
    lines = (line.split("Z ERR ")[-1].strip() for line in child.output.splitlines() if " INF " not in line)
    reason = " ".join([line for line in lines if line][-2:])[:_QUOTED_CHARACTERS]
    if "429 Too Many Requests" in reason:
        return _(
            "{program} was refused, because too many tunnels were asked for. Wait a few minutes.", program=provider.name
        )
    return join("\n", filter(None, [_("{program} could not start.", program=provider.name), reason.strip()]))
