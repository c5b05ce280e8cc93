"""Viewers of one map who read different languages."""

import json

import pytest

from app.engine import Limits
from app.features.maps.naming import name_of, name_of_copy
from app.features.maps.views import feed, outlines
from app.features.maps.views.feed import OpenMap
from app.i18n import ENGLISH, LANGUAGES, translated
from tests.maps.board import centre
from tests.support.pseudo_language import PSEUDO, accented

GERMAN = LANGUAGES["de"]


def test_each_viewer_gets_an_area_in_their_own_language_at_first_and_as_it_changes(field):
    field.do("Gwen", "add_area", area={"scene": field.scene, "shape": "cone", "size": 7.5, "x": 550, "y": 550})
    for who, language, words in (("Ann", GERMAN, "Kegel, 7,5 Fuß"), ("Bob", ENGLISH, "cone, 7.5 feet")):
        first = json.loads(language.run(OpenMap().first_frame, field.table, field.seat(who)))["map"]
        for items in (language.run(field.sent, who), first):
            (aim,) = [item["value"]["aim"] for item in items if item["kind"] == "area"]
            assert (aim["text"].replace("\xa0", " "), aim["units"]) == (words, "feet")


def test_a_tokens_health_is_in_each_viewers_language(field):
    field.place("Ogre", 3, 3)
    english, pseudo = (
        [item["value"]["health"] for item in language.run(field.sent, who) if item["kind"] == "token"]
        for who, language in (("Ann", ENGLISH), ("Bob", PSEUDO))
    )
    assert pseudo == [accented(english[0])] != english


def test_a_step_through_fog_is_rendered_once_for_all_languages(field, monkeypatch):
    field.gm("edit_scene", fog="sight")
    field.gm("add_walls", points=[500, 0, 500, 400])
    rendered, searched, difference = [], [], outlines.difference
    monkeypatch.setattr(outlines, "difference", lambda *rings: rendered.append(rings) or difference(*rings))
    monkeypatch.setattr(feed, "translated", lambda part: searched.append(part) or translated(part))
    field.move("Ann", "Wren", 3, 7)
    watching, counts = OpenMap(differences=True), []
    for language in (ENGLISH, GERMAN, PSEUDO):
        language.run(watching.next_frame, field.changes, field.seat("Bob"))
        language.run(watching.first_frame, field.table, field.seat("Bob"))
        counts.append(len(rendered))
    assert counts[0] == counts[-1] > 0
    assert searched
    assert not any(isinstance(part, list) and part and not isinstance(part[0], str | dict) for part in searched)


def test_a_drag_that_is_refused_says_why_in_the_draggers_language(field):
    field.gm("edit_scene", fog="sight")
    field.gm("add_walls", points=[500, 0, 500, 1000])
    assert field.drag("Ann", "Wren", 8, 1)["text"].endswith("Wren can see no way there")
    assert PSEUDO.run(field.drag, "Ann", "Wren", 8, 1)["text"].endswith(f"Wren {accented('can see no way there')}")


def test_a_ruler_has_the_readers_numbers(field):
    field.gm("edit_scene", scale=1234.5, unit="km")
    ruler = GERMAN.run(lambda: field.hears("Bob", "Ann", "ruler", points=[*centre(1, 1), *centre(2, 1)]))
    assert ruler["text"].startswith("1.234,5")


@pytest.mark.parametrize(("language", "copy", "page"), [(ENGLISH, "copy", "page"), (GERMAN, "Kopie", "Seite")])
def test_a_long_name_leaves_room_for_the_words_of_its_language(language, copy, page):
    assert name_of_copy("x" * 100, Limits(), language) == f" ({copy})".rjust(100, "x")
    assert name_of("x" * 100, Limits(), 2, language=language) == f", {page} 2".rjust(100, "x")
