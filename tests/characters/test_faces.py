"""Which icon a character shows, and that no two seats or heroes share a colour."""

import json
from dataclasses import replace

import pytest

from app.engine import Limits
from app.features.character_files import json_file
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
        (
            ["Goblin", "GOBLINS", "Goblin 12", "Goblin B", "Goblin chief", "Goblin archer", "Goblin (elite)"],
            "goblin-head",
        ),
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


def test_a_heros_new_name_keeps_the_icon_unless_it_suggests_another(fast):
    fast.add("Ann", "Goblin")
    for name in ("Orc", "Snaggle"):
        fast.do("Gwen", "edit_character", character="Goblin", field="name", value=name)
        assert icon(fast, "Goblin") == "orc-head"


def test_a_new_name_leaves_an_opponent_only_an_icon_that_was_picked(fast):
    fast.add_opponents("Vampire")
    fast.do("Gwen", "edit_character", character="Vampire", field="name", value="Lady Ashdown")
    assert icon(fast, "Vampire") is None
    fast.do("Gwen", "set_icon", character="Vampire", icon="bat")
    fast.do("Gwen", "edit_character", character="Vampire", field="name", value="Orc")
    assert icon(fast, "Vampire") == "bat"


def test_nobody_is_sent_the_icon_under_a_portrait(fast):
    keys = fast.add_opponents("Lady Ashdown")
    fast.do("Gwen", "set_icon", character="Lady Ashdown", icon="vampire-dracula")
    fast.table = fast.table.with_record(replace(fast.character("Lady Ashdown"), portrait="painting"))
    fast.do("Gwen", "start_encounter", characters=keys)
    fast.do("Gwen", "say", text="Good evening", character="Lady Ashdown")
    for seat in ("Gwen", "Ann"):
        sent = str([fast.log(seat), fast.view(seat)])
        assert "Lady Ashdown" in sent
        assert "vampire" not in sent


def test_copies_and_a_saved_encounter_keep_the_icon(fast):
    fast.add_opponents("Xorn")
    fast.do("Gwen", "set_icon", character="Xorn", icon="crab")
    keys = fast.add_opponents("2 x Xorn")
    assert [icon(fast, name) for name in ("Xorn 1", "Xorn 2")] == ["crab", "crab"]
    fast.do("Gwen", "save_encounter", name="Pit", characters=keys)
    fast.do("Gwen", "start_encounter", characters=keys)
    fast.do("Gwen", "end_encounter")
    fast.do("Gwen", "delete_character", character="Xorn 2")
    [saved] = fast.table.all(SavedEncounter)
    fast.do("Gwen", "start_encounter", saved=saved, characters=[])
    assert icon(fast, "Xorn 2") == "crab"


def test_a_hundred_heroes_have_a_hundred_colours_and_one_more_is_not_refused(fast):
    for number in range(100 - len(colours(fast))):
        fast.do("Ann", "add_character", name=f"Hero {number}")
    assert len(set(colours(fast).values())) == 100
    fast.do("Ann", "add_character", name="Last")
    assert colours(fast)["Last"] in range(100)


def test_a_hero_who_comes_back_to_a_taken_colour_gets_another(fast):
    fast.add("Ann", "Wren")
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


def test_a_seat_keeps_its_colour_as_others_come_and_go(fast):
    fast.do("Bob", "say", text="Goodbye")
    assert fast.log("Cy")[0]["colour"] == fast.seat("Bob").colour
    before = fast.seat("Cy").colour
    fast.do("Gwen", "remove_seat", seat="Ann")
    for number in range(97):
        fast.join(f"Player {number}")
    assert len({seat["colour"] for seat in fast.view("Cy")["seats"]}) == 100
    assert fast.seat("Cy").colour == before


def test_only_those_who_have_met_a_speaker_get_its_face(fast):
    fast.add_opponents("Vampire")
    fast.do("Gwen", "say", text="Good evening", character="Vampire")
    assert fast.log("Gwen")[0]["face"]["icon"] == "vampire-dracula"
    assert "vampire" not in str([fast.log("Ann"), fast.view("Ann")]).lower()


def test_a_character_file_keeps_the_icon_and_passes_over_an_unknown_one(fast):
    fast.add("Ann", "Rob", example="Robin Hood")
    fields = json.loads(json_file.written(fast.character("Rob"), fast.table.system, None))
    texts = (json.dumps(fields | change) for change in ({}, {"icon": "from-a-later-set"}, {"icon": ["bat"]}))
    read = [json_file.read(text, fast.table.system, {}, Limits())[0].icon for text in texts]
    assert read == ["robin-hood-hat", None, None]
