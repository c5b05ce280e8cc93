"""Whose choice decides the language of an answer, and how a choice gets to a seat."""

import pytest
from fastapi.requests import HTTPConnection
from lxml import html

from app.engine import Seat
from app.i18n import LANGUAGES, _
from app.web import languages
from tests.campaigns.files import files_of
from tests.support.clients import bearer, command, refusal, serving
from tests.support.server import HOST_KEY

GERMAN = {"Accept-Language": "de"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving("sqlite", tmp_path_factory.mktemp("languages")) as running:
        yield running


@pytest.fixture
def gm(site):
    return site.found()


@pytest.fixture
def browser(site):
    with site.browser() as client:
        client.headers.update(GERMAN)
        client.follow_redirects = True
        yield client


def cookie(seat):
    return {"Cookie": f"storytable_seat_{seat.campaign_id}={seat.token}"}


def language_of(page):
    assert page.headers["cache-control"] == "no-store"
    assert page.headers["content-language"] == html.fromstring(page.text).get("lang")
    return page.headers["content-language"]


def elsewhere(seat):
    """The language of the seat's page in a German browser that has picked none."""
    return language_of(seat.site.http.get(seat.page, headers=cookie(seat) | GERMAN))


def words(tag, text):
    assert LANGUAGES[tag].words(text) != text
    return LANGUAGES[tag].words(text)


def pick(browser, page, tag, **typed):
    """Presses a button of a lobby page's picker."""
    [button] = html.fromstring(page.text).xpath(f'//button[@name="language"][@value="{tag}"]')
    address = page.url.join(button.get("formaction") or button.getparent().get("action"))
    return browser.post(address, data={"language": tag, **typed})


def test_a_seats_choice_beats_the_browsers_even_when_paused_and_archived(gm):
    assert elsewhere(gm) == "de"
    gm.do("set_archived", archived=True)
    gm.do("x_card")
    gm.do("set_language", language="pt-BR")
    assert elsewhere(gm) == "pt-BR"
    assert gm.attempt("set_language", language="tlh").status_code == 422
    gm.do("set_language", language=None)
    assert elsewhere(gm) == "de"


def test_a_page_is_refused_in_the_seats_language_and_a_program_only_in_the_one_it_asks_for(site, gm):
    gm.do("set_language", language="es")
    unpaused, picked = _("The table is not paused."), {"Cookie": "storytable_language=fr"}
    for headers, expected in (
        (cookie(gm) | GERMAN, words("es", unpaused)),
        (bearer(gm.token) | GERMAN | picked, words("de", unpaused)),
        (bearer(gm.token) | picked, unpaused),
    ):
        refused = site.http.post(f"{gm.path}/commands", json=command("resume"), headers=headers)
        assert refused.json()["detail"] == expected
    for door, expected in ((gm.page_socket, words("es", unpaused)), (gm.socket, unpaused)):
        with door() as socket:
            assert socket.ask(command("resume"))["detail"] == expected


def test_nobody_else_is_sent_anything(gm):
    ann = gm.guest("Ann")
    before = gm.view(), gm.log()
    with gm.socket() as program, gm.page_socket() as page:
        ann.do("set_language", language="es")
        assert program.drain() == page.drain() == []
    assert (gm.view(), gm.log()) == before
    assert "language" not in str(files_of(gm.get("/export").content)["seats.jsonl"])


@pytest.mark.parametrize(
    ("served", "now", "reloads"),
    [("de", "es", True), ("de", "de", False), ("es&picked=yes", None, True), ("es&picked=yes", "fr", True)],
)
def test_an_open_page_is_told_to_reload_when_its_language_is_no_longer_the_seats(gm, served, now, reloads):
    gm.do("set_language", language="es" if "picked" in served else None)
    with gm.page_socket(f"?language={served}") as page:
        assert page.drain() == []
        gm.do("set_language", language=now)
        assert ('<i hidden data-needs="seats/language">' in str(page.drain())) == reloads


def test_a_choice_on_the_join_page_keeps_the_name_and_goes_onto_the_seat(gm, browser):
    page = pick(browser, browser.get(f"/join/{gm.invite}"), "es", name="Iñigo & co")
    assert (language_of(page), html.fromstring(page.text).forms[0].fields["name"]) == ("es", "Iñigo & co")
    browser.post(f"/join/{gm.invite}", data={"name": "Iñigo"})
    del browser.cookies["storytable_language"]
    assert language_of(browser.get(gm.page)) == "es"


def test_a_choice_at_home_goes_onto_the_founders_seat(browser):
    page = pick(browser, browser.get(f"/host/{HOST_KEY}"), "fr", name="Brocéliande", gm_name=words("de", _("GM")))
    fields = dict(html.fromstring(page.text).get_element_by_id("found").fields)
    assert (fields["name"], fields["gm_name"]) == ("Brocéliande", words("fr", _("GM")))
    assert language_of(browser.post("/tables", data=fields)) == "fr"


def test_a_personal_link_opens_in_the_seats_language_and_does_not_replace_it(gm, browser):
    gm.do("set_language", language="es")
    page = browser.get(f"/seat/{gm.token}")
    assert (language_of(page), words("es", _("A personal link")) in page.text) == ("es", True)
    page = pick(browser, page, "fr")
    assert (page.url.path, language_of(page)) == (f"/seat/{gm.token}", "fr")
    assert language_of(browser.post(page.url)) == "es"


def test_a_choice_at_the_table_comes_back_to_its_window_and_holds_in_the_lobby(gm, browser):
    browser.post(f"/seat/{gm.token}")
    for tag, shown in (("es", "es"), ("", "de")):
        page = browser.post(f"{gm.page}?panel=journal", data={"language": tag})
        assert (page.url.query, language_of(page), elsewhere(gm)) == (b"panel=journal", shown, shown)
        problem = browser.get("/nowhere")
        assert (language_of(problem), words(shown, _("Not Found")) in problem.text) == (shown, True)


@pytest.mark.parametrize(
    "back", ["//elsewhere.test", "/\\elsewhere.test", "/\t/a.test", "https://a.test", "@a.test", ""]
)
def test_the_picker_leads_to_no_other_site(site, back):
    assert site.http.post("/language", params={"back": back}, data={"language": "es"}).headers["location"] == "/"


def test_a_language_that_is_gone_falls_back_to_the_browsers(site):
    assert language_of(site.http.get("/", headers=GERMAN | {"Cookie": "storytable_language=tlh"})) == "de"
    request = HTTPConnection({"type": "http", "path": "/", "root_path": "", "headers": [(b"accept-language", b"de")]})
    assert languages.language_of(request, Seat("a", 1, "Ann", False, "", language="tlh")).tag == "de"


def test_a_display_follows_its_browser_and_is_named_in_the_readers_language(site, gm):
    gm.do("set_language", language="es")
    tokens = [gm.do("add_display")["token"] for _display in range(2)]
    page = site.http.get(f"/display/{tokens[0]}", headers=GERMAN | {"Cookie": "storytable_language=es"})
    assert language_of(page) == "de"
    gm.headers, name = GERMAN, words("de", _("Display"))
    assert [seat["name"] for seat in gm.view()["seats"]] == ["Gwen", name, f"{name} (2)"]


def test_a_repeated_command_is_answered_in_the_language_of_the_repeat(gm):
    gm.do("set_house_rule", rule=(rule := gm.view()["house_rules"][0])["id"], option=list(rule["options"])[-1])
    undo = command("undo")
    assert gm.post(undo).json() == gm.post(undo).json() == {"undone": "House rule"}
    assert gm.post(undo, **GERMAN).json() == {"undone": words("de", _("House rule"))}


def test_a_refusal_of_a_fields_value_is_wholly_in_the_readers_language(gm):
    gm.headers = GERMAN
    details = [
        refusal(gm.attempt(kind, **fields), 422)
        for kind, fields in (
            ("set_turn_timer", {"seconds": 4000}),
            ("add_boundary", {"kind": "wall", "text": "Spinnen"}),
        )
    ]
    assert words("de", _("Seconds")) in details[0]
    assert "3.600" in details[0]
    assert "„line“ oder „veil“" in details[1]
