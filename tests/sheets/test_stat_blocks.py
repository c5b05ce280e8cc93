"""What a sheet opens on, and what a stat block has."""

import json
from collections import Counter

import pytest
from lxml import html

from app.engine.views.broadcast import Update
from app.feature_list import FEATURES
from app.features.sheets.notes import MAX_DICE, MAX_SHOWN, with_dice
from app.systems import SYSTEMS
from app.web.html_encoder import HtmlEncoder, Reach
from app.web.pages import Pages
from tests.support.sitting import Sitting

ENCODER = HtmlEncoder(Pages("", FEATURES), lambda: Reach("http://table.test"))


def opened(game, who, name):
    return html.fromstring(ENCODER.frame([Update("sheet", "", game.sheet(who, name), False)]).decode())


def first_tab(sheet):
    return sheet.xpath("//*[@class='sheet-tabs']//input[@checked]/@value")


def notable(sheet):
    return sheet.xpath("//li[contains(@class, 'notable')]/button[1]/@value")


@pytest.mark.parametrize("system", ["fast", "percentile", "custom"])
def test_a_blank_hero_opens_on_stats_and_a_ready_one_on_play(system):
    game = Sitting(SYSTEMS[system])
    game.add("Ann", "Wren")
    assert first_tab(opened(game, "Ann", "Wren")) == ["stats"]
    for name in game.table.system.examples:
        game.add("Ann", name, example=name)
        sheet = opened(game, "Gwen", name)
        assert first_tab(sheet) == ["play"]
        assert max(Counter(sheet.xpath("//@id")).values()) == 1


def test_weak_stats_are_notable_only_on_an_opponent(percentile):
    for who, name in (("Ann", "Wren"), ("Gwen", "Ogre")):
        percentile.add(who, name, Size=90, Education=0)
    assert notable(opened(percentile, "Gwen", "Wren")) == ["Size"]
    assert notable(opened(percentile, "Gwen", "Ogre")) == ["Education", "Size"]


def test_dice_in_notes_roll_in_secret_and_the_rest_stays_text(fast):
    fast.do("Gwen", "set_note", character="Sheriff", value="<b>Poison</b> 2d6 x 10, or 1d4+@Lore")
    (note,) = opened(fast, "Gwen", "Sheriff").find_class("note-text")
    assert note.text_content() == "Private note <b>Poison</b> 2d6 x 10, or 1d4+@Lore"
    (button,) = note.iter("button")
    assert fast.do("Gwen", "roll", dice=(2, 3), **json.loads(button.get("data-with")))["total"] == 50
    assert fast.readers_of("50") == fast.readers_of("Sheriff") == ["Gwen"]


def test_a_long_note_is_cut_between_words_and_has_a_limit_on_its_dice():
    assert with_dice("x" * (MAX_SHOWN - 4) + " 2d10")[-1][0].endswith("x …")
    assert sum(dice is not None for _words, dice in with_dice("d6, " * 100)) == MAX_DICE
