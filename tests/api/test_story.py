"""The story so far over HTTP."""

from lxml import html
from markdown_it import MarkdownIt

from tests.support.clients import answer, bearer, refusal, serving

MARKUP = [
    "<script>alert(1)</script> &amp; ![a](http://x/y.png) [b](c) <http://d>",
    "a\n# heading\n\n    code\n- item\n1. one\n> quote\n===\n---\n```\nx",
    "**bold** _it_ `code` ~~gone~~ back\\\nslash\\",
    "| a | b |\n|---|---|\n[c]: http://d",
]


def test_the_download_is_what_the_seat_can_read_and_text_stays_text(site):
    gm = site.found(name='Bell\\ "&" 鐘/..')
    ann, bob = gm.guest("**Ann** <b>"), gm.guest("Bob")
    gm.do("begin_night", title="<i>One</i> #")
    for text in MARKUP:
        ann.do("say", text=text)
    ann.do("say", text="/w Bob mutiny")
    gm.do("begin_night")
    ann.do("roll", expression="d6 eavesdrop", visibility="blind")

    response = gm.get("/story.md", zone="Asia/Tokyo")
    assert "content-length" not in response.headers
    assert response.headers["content-disposition"].endswith("filename*=UTF-8''Bell-%E9%90%98.md")
    page = html.fromstring(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(response.text))
    assert {element.tag for element in page.iterdescendants()} == {"h1", "h2", "p", "code", "strong", "br"}
    assert [heading.text.split(" (")[0] for heading in page.findall("h2")] == ["Night 1: <i>One</i> #", "Night 2"]
    for text in [*MARKUP, "**Ann** <b>", "Asia/Tokyo", "eavesdrop"]:
        assert " ".join(text.split()) in " ".join(page.text_content().split())
    assert "mutiny" not in response.text
    first, second = (bob.get("/story.md", night=night, zone="../nowhere\0").text for night in (1, 2))
    assert ("mutiny" in first, "UTC" in first, "mutiny" in second, "eavesdrop" in second) == (True, True, False, False)


def test_the_old_zone_names_that_chromium_sends_need_no_zones_on_the_system(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONTZPATH", "")
    with serving("sqlite", tmp_path) as site:
        gm = site.found()
        for zone in ("Asia/Calcutta", "Europe/Kiev"):
            assert f"Times are in {zone}." in gm.get("/story.md", zone=zone).text


def test_filters_pages_and_refusals(site):
    gm = site.found()
    ann = gm.guest("Ann")
    assert answer(ann.get("/recap"))["night"] is None
    for seat in (gm, ann, ann):
        seat.do("say", text="<img src=x> bell")
        seat.do("roll", expression="d6 bell")
    first = answer(gm.get("/search", q="bell", who=ann.seat, kind="roll", night=1, limit=1))
    rest = answer(gm.get("/search", q="bell", who=ann.seat, kind="roll", night="", before=first["next"]))
    assert [(e["author"], e["kind"], e["game_night"]) for e in first["entries"] + rest["entries"]] == [
        ("Ann", "roll", 1)
    ] * 2
    assert [player["name"] for player in answer(gm.get("/dice", who=ann.seat))["players"]] == ["Ann"]
    assert answer(ann.get("/nights"))["nights"][0].keys() == {"number", "title", "at", "until"}
    for path in ("/search", "/recap", "/dice", "/story.md"):
        assert "no game night 2" in refusal(gm.get(path, night=2), 404)
        refusal(site.http.get(gm.path + path), 401)
    for bad in ({"q": "a" * 201}, {"kind": "secret"}, {"who": "\0"}, {"before": "\0"}, {"night": -1}, {"limit": 0}):
        refusal(gm.get("/search", **bad), 422)
    for shown in ("search?q=img", "recap"):
        fragment = site.http.get(f"{gm.page}/story/{shown}", headers=bearer(gm.token)).text
        assert "src=x" in fragment
        assert html.fromstring(fragment).findall(".//img") == []
    gm.do("say", text="/w gm a secret")
    secret = gm.log()[0]["id"]
    refusal(site.http.get(f"{gm.page}/story/around/{secret}", headers=bearer(ann.token)), 404)
