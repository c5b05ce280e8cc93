"""The pages on the way to a table, with a client that keeps cookies."""

from http.cookies import SimpleCookie

from lxml import html

from tests.support.clients import answer, refusal
from tests.support.server import HOST_KEY

FOUNDING = {"name": "Camelot", "system": "percentile", "gm_name": "Gwen"}


def find(response, xpath):
    return html.fromstring(response.text).xpath(xpath)


def whoami(visitor, table):
    return answer(visitor.get(table.path))["you"]["name"]


def cookie(response):
    (morsel,) = SimpleCookie(response.headers["set-cookie"]).values()
    return morsel


def test_an_invite_asks_for_a_name_and_lands_on_the_table(visitor, gm):
    page = visitor.get(f"/join/{gm.invite}")
    assert find(page, "//label[normalize-space()='Your name']/input/@name") == ["name"]
    assert find(page, "//main//button/text()") == ["Join"]
    table = visitor.post(f"/join/{gm.invite}", data={"name": "Ann"}, follow_redirects=True)
    assert (table.status_code, table.url.path, whoami(visitor, gm)) == (200, gm.page, "Ann")


def test_coming_back_by_the_invite_lands_in_the_same_seat_even_when_joining_is_closed(visitor, gm):
    visitor.post(f"/join/{gm.invite}", data={"name": "Ann"})
    visitor.post(f"/join/{gm.invite}", data={"name": "Ann"})
    gm.do("set_joining", open=False)
    assert visitor.get(f"/join/{gm.invite}").headers["location"] == gm.page
    assert [seat["name"] for seat in gm.view()["seats"]] == ["Gwen", "Ann"]


def test_a_personal_link_moves_a_seat_but_a_link_preview_does_not(site, visitor, gm, ann):
    assert "set-cookie" not in visitor.get(f"/seat/{ann.token}").headers
    visitor.post(f"/seat/{ann.token}")
    assert whoami(visitor, gm) == "Ann"
    assert f"{site.url}/seat/{ann.token}" in visitor.get(f"{gm.page}/link").text
    assert ann.token not in visitor.get(gm.page).text


def test_a_personal_link_warns_before_it_replaces_a_seat(visitor, ann, bob):
    visitor.post(f"/seat/{ann.token}")
    assert find(visitor.get(f"/seat/{bob.token}"), "//*[@class='problem']/bdi/text()") == ["Ann"]
    assert whoami(visitor, ann) == "Ann"


def test_one_browser_plays_at_one_table_and_runs_another(site, visitor, gm, ann):
    other = site.found(name="Camelot")
    assert find(visitor.get("/"), "//ul//a") == []
    for seat in (ann, other):
        visitor.post(f"/seat/{seat.token}")
    assert find(visitor.get("/"), "//ul//a/@href") == [other.page, gm.page]
    assert [answer(visitor.get(table.path))["you"]["gm"] for table in (gm, other)] == [False, True]
    gm.do("remove_seat", seat=ann.seat)
    assert find(visitor.get("/"), "//ul//a/@href") == [other.page]


def test_only_the_hosts_link_lets_a_browser_start_a_table(visitor):
    assert visitor.get("/host/guess").status_code == 401
    assert visitor.post("/tables", data=FOUNDING).status_code == 401
    visitor.get(f"/host/{HOST_KEY}")
    table = visitor.post("/tables", data=FOUNDING, follow_redirects=True)
    assert table.status_code == 200
    assert "Camelot" in table.text


def test_the_host_recovers_a_gms_seat_but_not_a_players(visitor, gm, ann):
    recovery = f"{gm.page}/seats/{gm.seat}/recover"
    assert visitor.post(recovery).status_code == 401
    assert gm.campaign_id not in visitor.get("/").text
    visitor.get(f"/host/{HOST_KEY}")
    assert visitor.post(f"{gm.page}/seats/{ann.seat}/recover").status_code == 404
    visitor.post(recovery)
    assert whoami(visitor, gm) == "Gwen"
    refusal(gm.get(), 401)


def test_cookies_last_for_weeks_and_are_kept_from_scripts_and_other_sites(visitor, gm):
    joined = visitor.post(f"/join/{gm.invite}", data={"name": "Ann"})
    for response in (joined, visitor.get(gm.page), visitor.get(f"/host/{HOST_KEY}")):
        flags = cookie(response)
        assert (flags["httponly"], flags["samesite"].lower(), flags["secure"]) == (True, "lax", "")
        assert int(flags["max-age"]) > 90 * 24 * 3600


def test_cookies_are_secure_behind_a_tls_proxy(visitor, ann):
    assert cookie(visitor.post(f"/seat/{ann.token}", headers={"X-Forwarded-Proto": "https"}))["secure"]
