"""Adding, giving, splitting and using up things, and what the log says of it."""

import pytest
from storytable_tea import TEA

from app.features.loot import listing
from app.rules import Forbidden, Missing, Refusal, Stale
from tests.loot.conftest import Party


def test_things_are_taken_given_used_and_each_is_undone(game):
    game.chest("Potion x3 (2d4+2)\n1,250 gp")
    assert game.last_line("Ann") == "Chest is open: 1,250 gp, 3 × Potion."
    game.hand("Ann", "Chest", "Potion", count=2)
    assert game.last_line("Cy") == "Wren took 2 × Potion from Chest."
    game.hand("Ann", "Wren", "Potion", count=1, to="Tuck")
    assert game.last_line("Cy") == "Wren gave Potion to Tuck."
    game.do("Bob", "use_thing", **game.stack("Tuck", "Potion"))
    assert (game.last_line("Cy"), game.counts("Tuck")) == ("Tuck used Potion (2d4+2).", {})
    for who in ("Bob", "Ann", "Ann"):
        game.do(who, "undo")
    assert [game.counts(place) for place in ("Chest", "Wren", "Tuck")] == [{"gp": 1250, "Potion": 3}, {}, {}]


def test_two_who_grab_the_last_potion_get_one_between_them(game):
    game.chest("Potion\n5 arrows")
    potion, arrows = game.stack("Chest", "Potion"), game.stack("Chest", "arrows")
    game.do("Ann", "move_things", **potion, count=1)
    with pytest.raises(Stale, match="Sorry, someone got there first"):
        game.do("Bob", "move_things", **potion, count=1)
    game.do("Ann", "move_things", **arrows, count=3)
    with pytest.raises(Stale, match="more than there is: only 2 × arrows"):
        game.do("Bob", "move_things", **arrows, count=5)
    assert (game.counts("Wren"), game.counts("Tuck")) == ({"arrows": 3, "Potion": 1}, {})
    game.do("Bob", "move_things", **arrows, count=1)
    assert game.last_line("Cy") == "Tuck took 1 × arrows from Chest."


def test_only_what_runs_out_is_offered_for_using_up(game):
    game.put("Wren", "ten-foot pole\nScroll case\nTorch\n3 pitons\nRed flask (1d6+1)\n5 gp")
    offered = {name: thing["dice"] for name, thing in game.things("Wren").items() if thing["consumable"]}
    assert offered == {"Torch": None, "pitons": None, "Red flask": "1d6+1"}


@pytest.mark.parametrize(
    ("note", "dice"),
    [
        *(("1d4+@Guard", None), ("1d4 + 1 + @{Luck die}", None), ("@Luck die + 1d4", None), ("(1d4+1)*@Level", None)),
        *(("1d4+1d6+2", "1d4+1d6+2"), ("heals 2d4 - 1, says @Bob", "2d4 - 1"), ("lasts 1d6 × 10 days", "1d6 * 10")),
    ],
)
def test_a_things_roll_is_whole_or_is_not_offered(game, note, dice):
    game.put("Wren", "Potion")
    potion = game.things("Wren")["Potion"]
    game.do("Gwen", "edit_thing", place=game.ids["Wren"], thing=potion["id"], note=note)
    assert game.things("Wren")["Potion"]["dice"] == dice


def test_a_split_is_even_and_the_remainder_stays(game):
    game.add("Gwen", "Guide")
    game.chest("100 gp, 2 sp, 7 gems")
    game.do("Ann", "split_things", place=game.ids["Chest"])
    assert game.last_line("Bob") == (
        "Ann split 100 gp, 2 sp from Chest: 33 gp each for Wren, Tuck, Ivo. Left over, and still there: 1 gp, 2 sp."
    )
    assert (game.counts("Chest"), game.counts("Ivo")) == ({"gp": 1, "sp": 2, "gems": 7}, {"gp": 33})
    with pytest.raises(Refusal, match="2 sp is too little to split 3 ways"):
        game.do("Ann", "split_things", **game.stack("Chest", "sp"))
    game.do("Gwen", "set_away", character="Ivo", away=True)
    game.do("Ann", "split_things", **game.stack("Wren", "gp"))
    assert [game.counts(hero)["gp"] for hero in ("Wren", "Tuck", "Ivo")] == [17, 49, 33]


def test_a_player_cannot_take_from_another_or_stock_a_container(game):
    game.put("Tuck", "5 gp", who="Bob")
    chest = game.chest("")
    with pytest.raises(Forbidden, match="Tuck is not your character"):
        game.hand("Ann", "Tuck", "gp")
    with pytest.raises(Forbidden):
        game.put(chest, "5 gp", who="Ann")
    assert game.things("Tuck", who="Ann")["gp"]["count"] == 5


def test_a_secret_container_is_nowhere_for_players_and_is_refused_like_none(game):
    before = game.view("Ann"), game.log("Ann"), listing.overview(game.table, game.seat("Ann"))
    game.chest("30 shells (money), Idol", name="Vault", opened=False)
    game.add("Gwen", "Spy", hidden=True)
    game.hand("Gwen", "Vault", "shells", count=5, to="Spy")
    game.do("Gwen", "undo")
    assert (game.view("Ann"), game.log("Ann"), listing.overview(game.table, game.seat("Ann"))) == before
    refusals = set()
    for place in (game.ids["Vault"], game.ids["Spy"], "nothing"):
        with pytest.raises(Missing) as refused:
            game.do("Ann", "move_things", place=place)
        refusals.add(refused.value.detail)
    assert len(refusals) == 1
    game.put("Wren", "9 shells", who="Ann")
    assert not game.things("Wren")["shells"]["money"]


def test_a_gift_from_a_secret_place_names_only_the_hero(game):
    game.chest("Idol, 9 gp", name="Vault", opened=False)
    game.add("Gwen", "Spy", hidden=True)
    game.hand("Gwen", "Vault", "Idol", to="Wren")
    assert game.last_line("Bob") == "Wren got Idol."
    game.hand("Gwen", "Wren", "Idol", to="Spy")
    assert game.last_line("Bob") == "Gone from Wren: Idol."
    game.do("Gwen", "split_things", place=game.ids["Vault"])
    assert game.last_line("Bob") == "Wren, Tuck, Ivo got 3 gp each."
    for _ in range(3):
        game.do("Gwen", "undo")
    assert not any(word in str(game.log("Bob")) for word in ("Vault", "Spy"))


def test_what_a_known_opponent_carries_stays_secret(game):
    game.add("Gwen", "Innkeeper")
    game.do("Gwen", "set_exposure", character="Innkeeper", exposure="shown")
    game.put("Innkeeper", "Poison, 70 gp")
    game.put("Wren", "5 gp")
    game.hand("Ann", "Wren", "gp", to="Innkeeper")
    assert game.last_line("Bob") == "Wren gave 5 gp to Innkeeper."
    game.do("Gwen", "use_thing", **game.stack("Innkeeper", "Poison"))
    with pytest.raises(Forbidden):
        game.things("Innkeeper", who="Ann")
    assert game.readers_of("Poison") == ["Gwen"]


def test_a_container_opens_to_part_of_a_split_party(game):
    chest = game.chest("10 gp, Key", name="Crate", opened=False)
    game.do("Gwen", "open_container", container=chest, seats=[game.ids["Ann"], game.ids["Bob"]])
    assert [len(game.view(who)["loot"]["open"]) for who in ("Ann", "Bob", "Cy")] == [1, 1, 0]
    game.do("Ann", "split_things", place=chest)
    game.hand("Ann", "Crate", "Key")
    game.do("Ann", "undo")
    assert (game.counts("Tuck"), game.counts("Ivo")) == ({"gp": 5}, {})
    assert game.readers_of("Crate") == ["Gwen", "Ann", "Bob"]


def test_undo_neither_reaches_into_a_closed_container_nor_takes_back_what_is_spent(game):
    chest = game.chest("Key, Lamp")
    game.hand("Ann", "Chest", "Key")
    game.hand("Ann", "Wren", "Key", to="Tuck")
    game.do("Bob", "use_thing", **game.stack("Tuck", "Key"))
    with pytest.raises(Stale, match="changed again since"):
        game.do("Ann", "undo")
    game.hand("Cy", "Chest", "Lamp")
    game.do("Gwen", "close_container", container=chest)
    assert game.view("Cy")["action"] is None
    game.do("Gwen", "remove_container", container=chest)
    assert game.view("Cy")["action"] is None


def test_things_go_and_come_back_with_their_character(game):
    game.put("Wren", "3 torches, Sword")
    game.do("Ann", "delete_character", character="Wren")
    game.do("Ann", "undo")
    assert (game.counts("Wren"), game.in_use("Wren")) == ({"Sword": 1, "torches": 3}, ["Sword"])


def test_copies_of_an_opponent_carry_what_it_does(game):
    game.add("Gwen", "Smuggler")
    game.put("Smuggler", "4 sp, Dagger")
    for name in game.add_opponents("2 x Smuggler"):
        assert (game.counts(name), game.in_use(name)) == ({"sp": 4, "Dagger": 1}, ["Dagger"])


def test_an_edit_changes_what_a_thing_is(game):
    game.put("Wren", "9 shells, Moonfire", who="Ann")
    game.do("Ann", "edit_thing", **game.stack("Wren", "shells"), works_as="money")
    stale = game.stack("Wren", "Moonfire")
    game.do("Ann", "edit_thing", **stale, works_as="Polearm", note="It glows")
    game.do("Ann", "edit_thing", **game.stack("Wren", "Moonfire"), name="Sunfire")
    assert game.things("Wren")["shells"]["money"]
    assert {name: weapon.weight for name, weapon in game.character("Wren").sheet.weapons.items()} == {
        "Sunfire": "heavy"
    }
    with pytest.raises(Stale):
        game.do("Gwen", "edit_thing", **stale, note="Late")


def test_limits_are_named_and_deleting_a_full_container_asks(game):
    chest = game.chest("\n".join(f"Gem no. {n}" for n in range(200)))
    with pytest.raises(Refusal, match="at most 200 different things"):
        game.put(chest, "One more")
    with pytest.raises(Refusal, match="188 more things") as refused:
        game.do("Gwen", "remove_container", container=chest)
    assert refused.value.remedy == "confirm"


def test_a_quantity_in_dice_is_rolled(game):
    game.put("party", "2d6 x 10 gp", dice=[3, 4])
    assert game.counts("party") == {"gp": 70}


def test_a_game_with_no_armoury_carries_a_sword_like_anything_else():
    game = Party(TEA)
    game.chest("Sword")
    game.hand("Ann", "Chest", "Sword")
    assert game.things("Wren")["Sword"]["summary"] is None
    with pytest.raises(Refusal, match="does nothing on a sheet"):
        game.do("Ann", "equip_thing", character="Wren", thing=game.stack("Wren", "Sword")["thing"])
