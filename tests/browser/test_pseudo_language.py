"""In a language that is a third longer, no page has English or cuts a text off on a phone."""

import re

import pytest
from lxml import html
from playwright.sync_api import expect

from app.imaging import formats
from tests.browser.audit import cut_off, unfold_all
from tests.support.pseudo_language import PSEUDO, PseudoServer
from tests.support.shown_words import plain_words, shown_texts

PANELS = {"Story": "story", "Fight": "fight", "Scenes": "scenes", "Journal": "journal", "Loot": "loot"}
PANELS |= {"Sound": "sound", "Desk": "desk", "Table": "people", "Sheets": "sheets"}
# What this test types, the language's own name, and the file formats.
EXPECTED = {"greta", "esperanto", *re.findall(r"\w+", formats.NAMES.lower())}


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    with PseudoServer(tmp_path_factory.mktemp("server")) as running:
        yield running


def faults(person):
    words = plain_words(shown_texts(html.fromstring(person.page.content())))
    return {f"“{word}” in “{text}”" for word, text in words.items() if word not in EXPECTED} | {*cut_off(person.page)}


@pytest.mark.parametrize("game", ["Fast RPG", "Percentile", "Any game"])
def test_every_panel_and_fold(server, person, game):
    gm = person("Greta", phone=True, language=PSEUDO)
    gm.page.goto(server.host_link)
    found = faults(gm)
    gm.found(server.host_link, campaign="Ys", game=game).create("Bo")
    gm.go("Fight")
    gm.page.locator("#picks [type=checkbox]").first.check()
    gm.button("Start the fight").click()
    expect(gm.page.locator("#order")).to_be_visible()
    # The other panels are the same in every game.
    for tab in PANELS if game == "Fast RPG" else ("Fight", "Desk", "Sheets"):
        gm.go(tab)
        unfold_all(gm, f".panel.{PANELS[tab]}")
        found |= faults(gm)
    for part in gm.page.locator(".sheet-tabs input").all():
        part.check()
        found |= faults(gm)
    gm.button("X-Card").tap()
    unfold_all(gm, "#paused")
    assert sorted(found | faults(gm)) == []


def test_a_text_that_is_cut_off_is_found(server, person):
    gm = person("Greta", phone=True, language=PSEUDO).found(server.host_link, campaign="Ys")
    gm.page.locator("#x-card").evaluate("(button) => (button.style.cssText = 'max-width: 44px; overflow: hidden')")
    assert any(gm.words("X-Card") in fault for fault in cut_off(gm.page))
