"""A server under a root path, with open hosting and tight limits."""

import httpx
import pytest
from lxml import html

from tests.support.clients import Client, answer, bearer, command, refusal

BURST = 40


@pytest.fixture
def site(public_site):
    return public_site


def test_open_hosting_lets_anyone_found_but_nobody_recover(site, visitor, gm):
    founding = {"name": "Camelot", "system": "fast", "gm_name": "Art"}
    assert Client(site, **answer(site.http.post("/api/campaigns", json=founding), 201)).view()["you"]["gm"]
    assert visitor.post("/tables", data=founding).status_code == 303
    assert gm.campaign_id not in visitor.get("/").text
    assert visitor.post(f"{gm.page}/seats/{gm.seat}/recover").status_code == 401


def test_links_assets_and_cookies_stay_under_the_root_path(site, visitor, gm):
    taken = visitor.post(f"/seat/{gm.token}")
    assert taken.headers["location"] == f"/vtt{gm.page}"
    assert "Path=/vtt;" in taken.headers["set-cookie"]
    assets = set()
    for path in ("/", "/docs", "/nowhere", gm.page):
        page = html.fromstring(visitor.get(path).text)
        paths = [value for value in page.xpath("//@*") if value.startswith("/")]
        assert paths
        assert [path for path in paths if not f"{path}/".startswith("/vtt/")] == []
        assets |= set(page.xpath("//script/@src | //link/@href"))
    assert {visitor.head(asset.removeprefix("/vtt")).status_code for asset in assets} == {200}
    assert answer(visitor.get("/openapi.json"))["servers"] == [{"url": "/vtt"}]


def test_a_proxy_may_strip_the_root_path(site, gm):
    stripped = httpx.URL(site.url).copy_with(path=gm.path)
    assert answer(site.http.get(stripped, headers=bearer(gm.token))) == gm.view()


def test_behind_a_tls_proxy_the_invite_has_the_public_address(site, gm):
    proxied = bearer(gm.token) | {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "play.example"}
    invite = f"https://play.example/vtt/join/{gm.invite}"
    assert invite in site.http.get(gm.page, headers=proxied).text
    with site.connect(f"{gm.page}/socket", proxied | {"Origin": "https://play.example"}) as socket:
        assert invite in socket.recv(20)


def test_a_full_table_names_its_limit(site, gm, ann, bob):
    assert "3 seats" in refusal(site.http.post("/api/join", json={"invite": gm.invite, "name": "Cy"}), 403)


def burst(socket, bodies):
    for body in bodies:
        socket.send(body)
    return [socket.reply() for _ in bodies]


def test_a_seat_that_sends_too_fast_is_refused_alone(gm, ann):
    with ann.socket() as socket:
        replies = burst(socket, [command("say", text="spam") for _ in range(BURST)])
    refused = [reply for reply in replies if "refused" in reply]
    assert {(r["status"], "3 commands a second" in r["detail"]) for r in refused} == {(429, True)}
    gm.do("say", text="Enough")
    assert gm.texts().count("spam") == BURST - len(refused) >= 3


def test_posts_are_limited_too(ann):
    statuses = {ann.attempt("say", text="spam").status_code for _ in range(BURST)}
    assert statuses == {200, 429}


def test_a_stored_command_is_never_reported_as_refused(ann):
    with ann.socket() as socket:
        replies = burst(socket, [command("say", id="once", text="Hello")] * BURST)
    assert ann.texts().count("Hello") == 1
    assert [reply for reply in replies if "refused" in reply] == []


def test_the_x_card_is_never_limited(gm, ann):
    taps = [command("x_card") for _ in range(BURST)]
    with ann.socket() as socket:
        replies = burst(socket, [command("say", text="spam") for _ in range(300)] + taps)
    assert [tap for tap in taps if {"ack": tap["id"]} not in replies] == []
    assert [ann.do("x_card") for _ in range(10)] == [{}] * 10
    assert gm.view()["paused"]
