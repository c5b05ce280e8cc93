"""Weapons and armour as things, in both games."""

import pytest

from app.features.loot import listing
from app.rules import Refusal, Stale
from tests.loot.conftest import Party
from tests.support.games import FIXED_GAMES


def sheet(game, name):
    return game.character(name).sheet


def test_a_looted_weapon_and_armour_work_at_once_and_leave_with_the_gift(either):
    either.do("Ann", "edit_character", character="Wren", field="gear", value="Rope, 3 torches")
    either.chest("Elven longsword (glows)\nChain mail")
    either.do("Ann", "move_things", place=either.ids["Chest"])
    assert ([*sheet(either, "Wren").weapons], sheet(either, "Wren").armour) == (["Elven longsword"], "medium")
    either.do("Ann", "move_things", place=either.ids["Wren"], to="Tuck")
    assert (sheet(either, "Wren").weapons, sheet(either, "Wren").armour) == ({}, "none")
    assert either.in_use("Tuck") == ["Chain mail", "Elven longsword"]
    assert either.things("Tuck")["Elven longsword"]["note"] == "glows"
    either.do("Ann", "undo")
    assert (either.in_use("Wren"), sheet(either, "Tuck").weapons) == (["Chain mail", "Elven longsword"], {})
    assert sheet(either, "Wren").gear == "Rope, 3 torches"


def test_a_blow_uses_the_looted_weapon_and_armour(game):
    game.put("Wren", "Halberd")
    game.put("Tuck", "Plate armour, Buckler")
    game.do("Gwen", "edit_character", character="Tuck", field="max_hp", value=20)
    game.do("Ann", "fast_attack", character="Wren", weapon="Halberd", targets=["Tuck"], dice=[6, 5, 6, 4])
    assert game.meters("Tuck") == {"hp": 20 - (10 - 6 - 1)}


def test_better_armour_is_put_on_and_the_old_is_kept(either):
    either.do("Ann", "edit_character", character="Wren", field="armour", value="medium")
    either.put("Wren", "Leather armor")
    assert either.in_use("Wren") == ["Medium armour"]
    either.put("Wren", "Full plate")
    assert (either.in_use("Wren"), len(either.things("Wren"))) == (["Full plate"], 3)
    either.hand("Ann", "Wren", "Full plate", to="party")
    assert (either.in_use("Wren"), sheet(either, "Wren").armour) == (["Medium armour"], "medium")


def test_two_armours_of_one_grade_are_told_apart(either):
    either.do("Ann", "edit_character", character="Wren", field="armour", value="medium")
    either.put("Wren", "Chain mail, Breastplate")
    assert either.in_use("Wren") == ["Medium armour"]
    for name in ("Chain mail", "Breastplate"):
        either.do("Ann", "equip_thing", character="Wren", thing=either.stack("Wren", name)["thing"])
        assert (either.in_use("Wren"), len(either.things("Wren"))) == ([name], 3)


def test_what_is_taken_off_the_sheet_is_still_carried_and_edits_travel(either):
    either.put("Wren", "2 swords")
    edit = {"character": "Wren", "field": "weapons", "key": "swords"}
    either.do("Ann", "edit_character", **edit, value=None)
    assert (either.counts("Wren"), either.in_use("Wren")) == ({"swords": 2}, [])
    either.do("Ann", "equip_thing", character="Wren", thing=either.stack("Wren", "swords")["thing"])
    either.do("Ann", "edit_character", **edit, part="weight", value="heavy")
    either.hand("Ann", "Wren", "swords", count=1, to="Tuck")
    assert [sheet(either, name).weapons["swords"].weight for name in ("Wren", "Tuck")] == ["heavy", "heavy"]


def test_a_namesake_with_other_stats_gets_a_number_and_a_like_one_stacks(either):
    either.do("Ann", "add_to_sheet", character="Wren", field="weapons", key="Sword")
    either.put("Wren", "Sword\nSword (heavy)")
    assert (either.counts("Wren"), either.in_use("Wren")) == ({"Sword": 2, "Sword 2": 1}, ["Sword", "Sword 2"])


def test_undoing_a_removal_from_the_sheet_makes_no_second_sword(either):
    either.put("Wren", "Sword")
    either.do("Ann", "edit_character", character="Wren", field="weapons", key="Sword", value=None)
    either.hand("Gwen", "Wren", "Sword", to="Tuck")
    with pytest.raises(Stale):
        either.do("Ann", "undo")
    either.do("Gwen", "undo")
    either.do("Ann", "undo")
    assert (either.counts("Wren"), either.in_use("Wren"), either.counts("Tuck")) == ({"Sword": 1}, ["Sword"], {})


def test_the_fallen_are_looted_and_are_armed_again_when_their_encounter_is_replayed(game):
    foes = game.add_opponents("2 x Bandit") + game.add_opponents("Wolf")
    game.put(foes[0], "4 sp")
    game.do("Gwen", "save_encounter", name="Ford", characters=foes)
    saved = next(iter(game.state()[2][3])).id
    game.dice.load()
    game.do("Gwen", "start_encounter", saved=saved, dice=[1, 2, 3, 4, 5, 6])
    game.do("Gwen", "adjust_meter", characters=foes, meter="hp", by=-50, correction=True)
    fallen = listing.overview(game.table, game.seat("Gwen"))["fallen"]
    assert [place["name"] for place in fallen] == foes[:2]
    assert listing.overview(game.table, game.seat("Ann"))["fallen"] == []
    game.ids["Spoils"] = game.do("Gwen", "loot_characters", characters=foes)["container_id"]
    assert game.last_line("Ann") == "Spoils is open: 4 sp, 2 × Bow, 2 × Sword."
    assert (sheet(game, foes[0]).weapons, [*sheet(game, "Wolf").weapons]) == ({}, ["Bite"])
    with pytest.raises(Stale, match="nothing left"):
        game.do("Gwen", "loot_characters", characters=foes)
    game.do("Gwen", "end_encounter", opponents_peril="stabilise")
    game.do("Gwen", "start_encounter", saved=saved, dice=[1, 2, 3, 4, 5, 6])
    assert game.counts(foes[0]) == {"Bow": 1, "Sword": 1}


def test_new_bandits_are_armed_though_the_last_was_looted(game):
    game.add_opponents("Bandit")
    game.do("Gwen", "adjust_meter", character="Bandit", meter="hp", by=-50, correction=True)
    game.do("Gwen", "loot_characters", characters=["Bandit"])
    assert game.counts(game.add_opponents("Bandit")[0]) == {"Bow": 1, "Sword": 1}


def test_looting_a_hidden_character_leaves_the_container_secret(game):
    game.add_opponents("Bandit", hidden=True)
    game.do("Gwen", "loot_characters", characters=["Bandit"])
    assert (game.view("Ann")["loot"]["open"], game.readers_of("Bandit")) == ([], [])


def test_a_weapon_is_rolled_with_combat_by_one_who_lacks_its_skill():
    game = Party("percentile")
    game.do("Ann", "add_to_sheet", character="Wren", field="skills", key="Fencing")
    game.put("Wren", "Rapier, Old revolver")
    game.do("Ann", "edit_character", character="Wren", field="weapons", key="Rapier", part="stat", value="Fencing")
    game.do("Ann", "move_things", place=game.ids["Wren"], to="Tuck")
    weapons = sheet(game, "Tuck").weapons
    assert (weapons["Rapier"].stat, weapons["Old revolver"].ranges("Old revolver", "feet")) == ("Combat", (150, 590))


def test_a_weapon_for_which_the_sheet_has_no_room_is_carried(game):
    game.put("Wren", "\n".join(f"Sword of {n}" for n in range(51)))
    assert (len(game.things("Wren")), len(game.in_use("Wren"))) == (51, 50)
    with pytest.raises(Refusal, match="50"):
        game.do("Ann", "equip_thing", character="Wren", thing=game.stack("Wren", "Sword of 50")["thing"])


@pytest.mark.parametrize("system", FIXED_GAMES.values(), ids=FIXED_GAMES)
def test_only_weapons_and_armour_are_recognised(system):
    armoury = system.armoury
    for name in ("Crossbow bolts", "Sword-shaped brooch", "Scroll of shield", "Bow tie", "Map of the armour works"):
        assert armoury.recognise(name, "", {}) is None, name
    for name in (*armoury.kinds, "daggers", "+1 longsword", "Axe of the north", "Suit of chain mail", "Bow +2"):
        assert armoury.read(name, armoury.recognise(name, "", {})).summary, name
    assert armoury.recognise("Mithril shirt", "as heavy armor", {}) == {"armour": "heavy"}
    assert armoury.recognise("Heavy crossbow", "", {})["weight"] == "heavy"


def test_a_players_gift_does_not_change_an_opponents_sheet(game):
    game.add("Gwen", "Innkeeper")
    game.do("Gwen", "set_exposure", character="Innkeeper", exposure="shown")
    game.do("Ann", "add_things", place=game.ids["Wren"], text="Plate armour")
    sheet = game.character("Innkeeper").sheet
    game.hand("Ann", "Wren", "Plate armour", to="Innkeeper")
    assert (game.character("Innkeeper").sheet, game.counts("Innkeeper")) == (sheet, {"Plate armour": 1})


def test_reinforcements_are_armed_as_their_batch_but_have_none_of_its_treasure(game):
    game.add_opponents("2 x Zealot")
    for name in ("Zealot 1", "Zealot 2"):
        game.do("Gwen", "add_things", place=game.ids[name], text="Axe\n500 gp")
    game.do("Gwen", "loot_characters", characters=["Zealot 2"])
    (new,) = game.add_opponents("Zealot")
    assert game.counts(new) == {"Axe": 1}
