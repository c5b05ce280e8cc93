"""`storytable serve --share`, and the browser that `serve` opens."""

import os
import re
import signal
import socket
import subprocess

import httpx
import pytest

from tests.support.clients import Site, answer, bearer, serving
from tests.support.server import HOST_KEY, STORYTABLE, environment
from tests.support.tunnels import eventually


def printed_invite(site):
    return eventually(lambda: re.findall(r"https://\S+/join/\w+", site.output))[-1]


def through(link, visitor="203.0.113.1", **headers):
    """The stand-in's names lead nowhere, so this asks its port for the name."""
    url = httpx.URL(link)
    headers |= {"Host": url.netloc.decode(), "X-Test-Visitor": visitor}
    return httpx.get(url.copy_with(host="127.0.0.1"), headers=headers, verify=False, trust_env=False)


def start_sharing(site):
    assert site.http.post("/sharing/start", headers=bearer(HOST_KEY)).status_code == 303


def test_it_prints_the_invite_of_the_table_that_was_played_last(stand_ins, tmp_path, database_url, monkeypatch):
    with Site(tmp_path, database_url=database_url, root_path="/vtt") as site:
        _unplayed, played, archived = (site.found(name=name) for name in ("Avalon", "Barnsdale 城", "Camelot"))
        played.do("say", text="Hello")
        archived.do("set_archived", archived=True)
    assert stand_ins.runs == []
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    with Site(tmp_path, database_url=database_url, root_path="/vtt", share="true") as site:
        invite = printed_invite(site)
        assert (invite.endswith(f"/vtt/join/{played.invite}"), site.output.count("/join/")) == (True, 1)
        assert "Barnsdale" in through(invite).text
        assert site.host_link.startswith("http://127.0.0.1")


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_the_tunnel_ends_with_the_server_and_gets_none_of_its_secrets(stand_ins, tmp_path, monkeypatch, ending):
    monkeypatch.setenv("TUNNEL_LOGLEVEL", "debug")
    with serving("sqlite", tmp_path, fresh=True, share="cloudflare") as site:
        eventually(lambda: "Start a table on the host's page" in site.output)
        assert stand_ins.running == ["cloudflared"]
        site.process.send_signal(getattr(signal, ending))
        eventually(lambda: not stand_ins.running)
    (run,) = stand_ins.runs
    assert not [name for name in run["environment"] if name.startswith(("STORYTABLE", "TUNNEL"))]


@pytest.mark.parametrize(
    ("does", "message"),
    [("missing", "this line installs it"), ("refuses", "too many tunnels"), ("hangs", "not ready within 30 seconds")],
)
def test_local_play_goes_on_without_the_tunnel(stand_ins, tmp_path, does, message):
    stand_ins.set(cloudflared=does)
    with serving("sqlite", tmp_path, share="cloudflare") as site:
        eventually(lambda: message in site.output)
        gm = site.found()
        gm.guest("Ann").do("say", text="Still here")
        assert gm.texts()[0] == "Still here"
        page = site.http.get(gm.page, headers=bearer(gm.token) | {"Cookie": f"storytable_host={HOST_KEY}"}).text
        assert (f"{site.url}/join/{gm.invite}" in page, message in page) == (True, True)


@pytest.mark.parametrize(("tailscale", "host"), [("works", "127.0.0.1"), ("refuses", "127.0.0.1"), ("refuses", "::")])
def test_guesses_are_counted_for_each_visitor_whatever_they_claim(stand_ins, tmp_path, tailscale, host):
    if host == "::" and not socket.has_dualstack_ipv6():
        pytest.skip("This machine has no IPv6")
    stand_ins.set(tailscale=tailscale)
    with serving("sqlite", tmp_path, host=host, commands_per_second=20, guesses_per_minute=2) as site:
        gm = site.found()
        start_sharing(site)
        invite = printed_invite(site)
        tries = [through(f"{invite}{n}", "203.0.113.7", **{"X-Forwarded-For": f"198.51.100.{n}"}) for n in range(3)]
        assert [response.status_code for response in tries] == [404, 404, 429]
        assert through(invite, "203.0.113.8").status_code == site.http.get(f"/join/{gm.invite}").status_code == 200


@pytest.mark.parametrize("other", [("--workers", "2"), ("--public-url", "https://table.test"), ("--host", "::1")])
def test_options_that_rule_sharing_out_are_named(stand_ins, tmp_path, other):
    command = [*STORYTABLE, "serve", "--share", *other]
    ended = subprocess.run(command, env=environment(data_dir=tmp_path), capture_output=True, text=True, timeout=60)
    assert (ended.returncode, other[0] in ended.stderr, stand_ins.runs) == (2, True, [])


def test_a_server_with_a_public_url_offers_no_sharing(stand_ins, tmp_path):
    with serving("sqlite", tmp_path, public_url="https://table.test") as site:
        assert (
            "sharing"
            not in site.http.get("/", headers={"Cookie": f"storytable_host={HOST_KEY}"}).text.split("</head>")[1]
        )
        assert "--public-url" in answer(site.http.post("/sharing/start", headers=bearer(HOST_KEY)), 409)["detail"]


@pytest.mark.parametrize(
    ("terminal", "options", "opens"), [(True, [], True), (True, ["--no-browser"], False), (False, [], False)]
)
def test_in_a_terminal_the_hosts_page_opens_by_a_link_that_works_once(tmp_path, terminal, options, opens):
    (browser := tmp_path / "browser").write_text(
        f'#!/bin/sh\necho "$1" > "{tmp_path}/next"; mv "{tmp_path}/next" "$0.opened"\n'
    )
    browser.chmod(0o755)
    opened, (screen, output) = tmp_path / "browser.opened", os.openpty() if terminal else os.pipe()
    env = environment(data_dir=tmp_path, port=0, host_key=HOST_KEY) | {"BROWSER": str(browser)}
    with (
        subprocess.Popen([*STORYTABLE, "serve", *options], env=env, stdout=output) as server,
        os.fdopen(screen) as lines,
    ):
        os.close(output)
        try:
            base = next(re.search(r"(http\S+)/host/", line)[1] for line in lines if "/host/" in line)
            assert httpx.get(f"{base}/healthz", timeout=30).is_success
            if opens:
                link = eventually(lambda: opened.exists() and opened.read_text().strip())
                assert HOST_KEY not in link
                assert "Create table" in httpx.get(link, follow_redirects=True).text
                assert httpx.get(link).status_code == 401
            assert opened.exists() == opens
        finally:
            server.kill()
