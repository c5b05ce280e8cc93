"""Keeping a tunnel up, whatever its program does."""

import pytest

from app.tunnels import Tunnel, providers
from app.tunnels import tunnel as module
from tests.support.server import free_port
from tests.support.tunnels import eventually


@pytest.fixture
def started(stand_ins, monkeypatch):
    """Starts a tunnel. Its `seen` is every status so far."""
    monkeypatch.setattr(module, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(module, "FIRST_RETRY_SECONDS", 0.1)
    tunnels = []

    def start(choice="auto"):
        seen = []
        tunnels.append(tunnel := Tunnel(free_port(), choice, seen.append))
        tunnel.seen = seen
        tunnel.start()
        return tunnel

    yield start
    for tunnel in tunnels:
        tunnel.stop()
        tunnel.join()


def reaches(tunnel, state, times=1):
    return eventually(lambda: [status for status in tunnel.seen if status.state == state][times - 1 :])[0]


@pytest.mark.parametrize(
    ("choice", "tailscale", "provider"),
    [
        ("auto", "works", "Tailscale Funnel"),
        ("auto", "not enabled", "cloudflared"),
        ("auto", "refuses", "cloudflared"),
        ("cloudflare", "works", "cloudflared"),
        ("tailscale", "works", "Tailscale Funnel"),
    ],
)
def test_tailscale_is_used_if_it_is_set_up(stand_ins, started, choice, tailscale, provider):
    stand_ins.set(tailscale=tailscale)
    tunnel = started(choice)
    status = reaches(tunnel, "on")
    assert (status.provider, status.address.startswith("https://")) == (provider, True)
    assert [status.state for status in tunnel.seen] == ["starting", "on"]
    assert len(status.problems) == (tailscale != "works")
    eventually(lambda: len(stand_ins.running) == 1)


def test_tailscale_alone_gives_its_link_and_is_picked_up_once_enabled(stand_ins, started):
    stand_ins.set(tailscale="not enabled")
    tunnel = started("tailscale")
    assert reaches(tunnel, "retrying").problems[0].endswith("\nhttps://login.tailscale.com/f/funnel?node=n1")
    stand_ins.set(tailscale="works")
    assert reaches(tunnel, "on").address.startswith("https://laptop.")


@pytest.mark.parametrize(
    ("system", "line"),
    [
        ("win32", "winget install Cloudflare.cloudflared"),
        ("darwin", "brew install cloudflared"),
        ("linux", "cloudflared-linux-amd64 && sudo chmod +x /usr/local/bin/cloudflared"),
    ],
)
def test_each_system_is_told_its_own_line(monkeypatch, system, line):
    monkeypatch.setattr(providers.sys, "platform", system)
    monkeypatch.setattr(providers.platform, "machine", lambda: "x86_64")
    assert providers.Cloudflared.how_to_install().endswith(line)


def test_with_neither_it_says_how_to_install_one_and_can_be_started_again(stand_ins, started, monkeypatch):
    monkeypatch.setattr(providers.Tailscale, "programs", ("tailscale",))
    stand_ins.set(tailscale="missing", cloudflared="missing")
    tunnel = started()
    assert reaches(tunnel, "off").problems == (providers.Cloudflared.how_to_install(),)
    stand_ins.set(cloudflared="works")
    tunnel.start()
    assert reaches(tunnel, "on").problems == ()


def test_a_refusal_is_quoted_once_however_often_it_comes(stand_ins, started):
    stand_ins.set(cloudflared="refuses")
    tunnel = started()
    stopped, refused = reaches(tunnel, "retrying").problems
    assert stopped == "Tailscale Funnel could not start.\nTailscale is stopped."
    assert "too many tunnels" in refused
    eventually(lambda: len(stand_ins.runs) > 4)
    stand_ins.set(cloudflared="works")
    reaches(tunnel, "on")
    assert [status.state for status in tunnel.seen] == ["starting", "retrying", "on"]


@pytest.mark.parametrize("does", ["hangs", "disconnected"])
def test_one_that_never_becomes_ready_is_ended_and_its_address_is_not_given_out(stand_ins, started, monkeypatch, does):
    monkeypatch.setattr(module, "START_SECONDS", 2)
    stand_ins.set(cloudflared=does)
    tunnel = started("cloudflare")
    assert "was not ready within 2 seconds" in reaches(tunnel, "retrying").problems[0]
    eventually(lambda: len(stand_ins.runs) == 2 and len(stand_ins.running) == 1)
    assert not any(status.address for status in tunnel.seen)


@pytest.mark.parametrize(("tailscale", "moves"), [("works", False), ("refuses", True)])
def test_one_that_dies_is_restarted_and_its_log_is_not_quoted(stand_ins, started, tailscale, moves):
    stand_ins.set(tailscale=tailscale)
    tunnel = started()
    first = reaches(tunnel, "on")
    stand_ins.crash()
    second = reaches(tunnel, "on", times=2)
    assert (second.moved, second.address != first.address) == (moves, moves)
    assert reaches(tunnel, "retrying").problems == (f"{first.provider} ended unexpectedly.",)


@pytest.mark.parametrize("above", [1, 2])
def test_no_program_is_left_when_a_process_above_it_is_killed(stand_ins, started, above):
    tunnel = started("cloudflare")
    reaches(tunnel, "on")
    stand_ins.crash(above)
    reaches(tunnel, "on", times=2)
    assert stand_ins.running == ["cloudflared"]


def test_a_short_outage_keeps_the_address_and_a_long_one_does_not(stand_ins, started, monkeypatch):
    tunnel = started("cloudflare")
    first = reaches(tunnel, "on")
    stand_ins.set(cloudflared="disconnected")
    assert reaches(tunnel, "retrying").address == first.address
    stand_ins.set(cloudflared="works")
    assert reaches(tunnel, "on", times=2) == first
    monkeypatch.setattr(module, "RECONNECT_SECONDS", 0.2)
    stand_ins.set(cloudflared="disconnected")
    eventually(lambda: len(stand_ins.runs) == 2)
    stand_ins.set(cloudflared="works")
    assert reaches(tunnel, "on", times=3).moved


def test_stopping_while_one_starts_does_not_go_on_to_the_next(stand_ins, started):
    stand_ins.set(tailscale="hangs")
    tunnel = started()
    eventually(lambda: stand_ins.running)
    tunnel.stop()
    tunnel.join()
    eventually(lambda: not stand_ins.running)
    assert ([run["program"] for run in stand_ins.runs], tunnel.status.state) == (["tailscale"], "off")
