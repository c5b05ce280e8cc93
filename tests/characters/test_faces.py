"""Which icon a character shows, and that no two seats or heroes share a colour."""

import pytest

from app.features.characters.faces import face_view, shown_icon, suggested_icon
from app.features.characters.icons import ICONS
from app.features.characters.model import Character
from app.features.tracker.model import SavedEncounter
from app.folders import STATIC
from app.rules import Refusal
from tests.support.games import FIXED_GAMES


def icon(game, name):
    return face_view(game.character(name))["icon"]


def colours(game):
    return {c.name: c.colour for c in game.table.all(Character).values() if not c.npc}


def test_the_icons_are_the_vendored_files_and_each_is_one_path():
    files = {file.stem: file.read_text() for file in (STATIC / "vendor/game-icons-1.2.4").glob("*.svg")}
    assert files.keys() == ICONS.keys()
    # The map paints only the first path.
    assert {text.count("<") for text in files.values()} == {3}


@pytest.mark.parametrize("system", FIXED_GAMES.values(), ids=FIXED_GAMES)
def test_each_ready_character_has_an_icon_of_its_own(system):
    ready = {**system.examples, **system.opponents}
    assert all(each.icon in (None, *ICONS) for each in ready.values())
    assert len({shown_icon(each.icon, name) for name, each in ready.items()} - {None}) == len(ready)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Goblin", "GOBLINS", "Goblin 12", "Goblin B", "Goblin chief", "Goblin archer", "Goblin (elite)"], "goblin-head"),
        (["Giant rat", "Rat swarm"], "rat"),
        (["Wolves", "Dire wolf"], "wolf-head"),
        (["Black knight 2"], "black-knight-helm"),
        (["Knight of the Rose"], "visored-helm"),
        (["Rat catcher", "Wolfgang", "Sarah Moon", "Chief", "7", "狼", "🎲"], None),
    ],
)
def test_a_name_suggests_an_icon_only_where_it_is_plain(names, expected):
    assert {name: suggested_icon(name) for name in names} == dict.fromkeys(names, expected)


def test_an_icon_is_picked_taken_off_and_undone(fast):
    fast.add_opponents("Wolf")
    for picked, shown in (("bat", "bat"), (None, "wolf-head"), ("initials", None)):
        fast.do("Gwen", "set_icon", character="Wolf", icon=picked)
        assert icon(fast, "Wolf") == shown
    fast.do("Gwen", "undo")
    assert icon(fast, "Wolf") == "wolf-head"
    with pytest.raises(Refusal, match="no such icon"):
        fast.do("Gwen", "set_icon", character="Wolf", icon="../../x")


def test_a_new_name_keeps_the_icon_unless_it_suggests_another(fast):
    fast.add_opponents("Goblin")
    for old, new in (("Goblin", "Orc"), ("Orc", "Snaggle")):
        fast.do("Gwen", "edit_character", character=old, field="name", value=new)
        assert icon(fast, new) == "orc-head"


def test_copies_and_a_saved_encounter_keep_the_icon(fast):
    fast.add_opponents("Xorn")
    fast.do("Gwen", "set_icon", character="Xorn", icon="crab")
    keys = fast.do("Gwen", "add_opponents", name="2 x Xorn")["character_ids"]
    assert [icon(fast, name) for name in ("Xorn 1", "Xorn 2")] == ["crab", "crab"]
    fast.do("Gwen", "save_encounter", name="Pit", characters=keys)
    fast.do("Gwen", "start_encounter", characters=keys)
    fast.do("Gwen", "end_encounter")
    fast.do("Gwen", "delete_character", character="Xorn 2")
    [saved] = fast.table.all(SavedEncounter)
    fast.do("Gwen", "start_encounter", saved=saved)
    assert icon(fast, "Xorn 2") == "crab"


def test_a_hundred_heroes_have_a_hundred_colours_and_one_more_is_not_refused(fast):
    for number in range(100 - len(colours(fast))):
        fast.do("Ann", "add_character", name=f"Hero {number}")
    assert len(set(colours(fast).values())) == 100
    fast.do("Ann", "add_character", name="Last")
    assert colours(fast)["Last"] in range(100)


def test_a_hero_who_comes_back_to_a_taken_colour_gets_another(fast):
    fast.do("Ann", "add_character", name="Wren")
    before = colours(fast)
    fast.do("Ann", "delete_character", character="Wren")
    fast.do("Bob", "add_character", name="Osric")
    assert colours(fast)["Osric"] == before.pop("Wren")
    fast.do("Ann", "undo")
    after = colours(fast)
    assert len(set(after.values())) == len(after) == len(before) + 2
    assert before.items() < after.items()
    fast.do("Ann", "redo")
    assert "Wren" not in colours(fast)
