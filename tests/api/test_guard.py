"""Cross-site requests, and the headers on every answer."""

import pytest
from lxml import html
from websockets.exceptions import InvalidStatus

from tests.support.clients import bearer, command, refusal

ELSEWHERE = [
    {"Origin": "https://elsewhere.example"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
]


@pytest.mark.parametrize("headers", ELSEWHERE, ids=str)
def test_another_site_can_neither_post_nor_open_a_socket(site, gm, headers):
    refusal(gm.post(command("say", text="Forged"), **headers), 403)
    for path in (f"/join/{gm.invite}", f"/seat/{gm.token}", "/tables"):
        refusal(site.http.post(path, data={"name": "Forged"}, headers=headers), 403)
    for path in (f"{gm.path}/events", f"{gm.page}/socket"):
        with pytest.raises(InvalidStatus, match="403"), site.connect(path, bearer(gm.token) | headers):
            pass
    assert gm.log() == []


def test_our_own_pages_can_with_only_an_origin_as_over_plain_http(site, gm):
    assert gm.post(command("say", text="Hello"), Origin=site.url).status_code == 200
    with site.connect(f"{gm.page}/socket", bearer(gm.token) | {"Origin": site.url}) as socket:
        assert "Hello" in socket.recv(20)


def test_a_link_from_another_site_opens_but_its_scripts_cannot_read_it(visitor, gm):
    page = visitor.get(f"/join/{gm.invite}", headers=ELSEWHERE[0] | ELSEWHERE[3])
    assert page.status_code == 200
    assert "access-control-allow-origin" not in page.headers


def test_every_answer_has_strict_headers(visitor, gm):
    visitor.post(f"/seat/{gm.token}")
    for path in ("/", "/docs", "/nowhere", f"/join/{gm.invite}", gm.page, gm.path):
        headers = visitor.get(path).headers
        policy = dict(rule.split(maxsplit=1) for rule in headers["content-security-policy"].split(";"))
        assert set(" ".join(policy.values()).split()) <= {"'none'", "'self'", "data:"}
        assert policy["script-src"] == "'self'"
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert headers["referrer-policy"] == "same-origin"
        assert headers["x-content-type-options"] == "nosniff"
        assert headers["cache-control"] == "no-store"


@pytest.mark.parametrize(("system", "stats"), [("fast", "powers"), ("percentile", "skills")])
def test_markup_is_kept_as_typed_and_shown_as_text(site, system, stats):
    markup = "\"'><blink onclick=x>{{7*7}}"
    gm = site.found(system, name=markup)
    ann = gm.guest(markup)
    hero = ann.add(markup)
    with ann.page_socket() as socket:
        socket.send({"type": "open_sheet", "character": hero})
        socket.drain()
        ann.do("edit_character", character=hero, field=stats, key=markup, value=1)
        ann.do("edit_character", character=hero, field="notes", value=f"</textarea>{markup}")
        ann.do("check", character=hero, stat=markup)
        ann.do("roll", expression=f"d6 # {markup}")
        gm.do("start_encounter", characters=[hero])
        ann.do("say", text=markup)
        pushed = "".join(frame["html"] for frame in socket.drain())
    assert ann.texts()[0] == markup
    paths = (f"{gm.page}?sheet={hero}", f"/join/{gm.invite}", f"/seat/{ann.token}")
    pages = [site.http.get(path, headers=bearer(gm.token), follow_redirects=True).text for path in paths]
    for text in (pushed, *pages):
        page = html.fromstring(text)
        assert markup in page.text_content()
        assert page.xpath("//blink | //*[@onclick]") == []
