"""What a search by name finds, in which order, and for whom."""

import pytest

from app.features.search.finding import MOST_OF_A_KIND, can_roll, find
from tests.loot.conftest import Party


@pytest.fixture
def game():
    return Party()


def found(game, who, words, kind=None):
    links = find(game.table, game.seat(who), words).links
    return [link.target.name for link in links if kind in (None, link.kind.name)]


def test_the_closest_names_come_first(game):
    for name in ("Redwolf", "Old grey wolf", "Wolfhound", "Wolf", "Bear"):
        game.add("Gwen", name)
    assert found(game, "Gwen", "wolf", "character") == ["Wolf", "Wolfhound", "Old grey wolf", "Redwolf"]


@pytest.mark.parametrize(
    ("name", "words"),
    [("Éowyn of Rohan", "ROHAN eowyn"), ("古い城の門", "城"), ("Bjørn", "bjorn"), ("Ann’s map", "ann's")],
)
def test_case_accents_and_word_order_do_not_matter(game, name, words):
    game.add("Gwen", name)
    game.do("Gwen", "add_scene", name=name)
    game.do("Gwen", "add_page", title=name)
    game.chest(name, name=name)
    kinds = [link.kind.name for link in find(game.table, game.seat("Gwen"), words).links]
    assert sorted(kinds) == ["character", "container", "item", "page", "scene"]


def test_an_exact_name_is_kept_among_too_many(game):
    game.add_opponents("30 x Rat king")
    game.add("Gwen", "Rat")
    assert find(game.table, game.seat("Gwen"), "rat").more
    names = found(game, "Gwen", "rat", "character")
    assert (names[0], len(names)) == ("Rat", MOST_OF_A_KIND)


def test_a_player_finds_only_what_they_may_see(game):
    game.add("Gwen", "Secret spy", hidden=True)
    game.do("Gwen", "add_scene", name="Secret cave")
    game.do("Gwen", "add_page", title="Secret plan")
    game.do("Bob", "add_page", title="Secret diary")
    game.put("Secret spy", "Secret letter")
    chest = game.chest("Secret idol", name="Secret chest", opened=False)
    assert (found(game, "Ann", "secret"), len(found(game, "Gwen", "secret"))) == ([], 6)
    assert (found(game, "Ann", "bandit"), found(game, "Gwen", "bandit")[:1]) == ([], ["Bandit"])
    game.do("Gwen", "open_container", container=chest, seats=[game.ids["Ann"]])
    assert (found(game, "Ann", "secret"), found(game, "Cy", "secret")) == (["Secret chest", "Secret idol"], [])


def test_only_a_gm_finds_by_a_folder(game):
    game.put("party", "Lantern")
    lantern = "party-" + game.stack("party", "Lantern")["thing"]
    for kind, thing in (("character", game.ids["Wren"]), ("item", lantern)):
        folder = game.do("Gwen", "add_folder", kind=kind, name="Doomed")["folder_id"]
        game.do("Gwen", "move_to_folder", kind=kind, members=[thing], folder=folder)
    assert (found(game, "Gwen", "doom"), found(game, "Gwen", "doomed wren")) == (["Wren", "Lantern"], ["Wren"])
    assert found(game, "Ann", "doom") == []
    folders = [find(game.table, game.seat(who), "wren").links[0].target.folder for who in ("Gwen", "Ann")]
    assert folders == ["Doomed", ""]


def test_with_no_words_a_players_own_character_comes_first(game):
    assert found(game, "Cy", "", "character") == ["Ivo", "Wren", "Tuck"]


@pytest.mark.parametrize(
    ("words", "is_roll"), [("2d6+1", True), ("/gmroll d20", True), ("2d6+", False), ("12", False), ("dragon", False)]
)
def test_only_whole_dice_are_offered_as_a_roll(game, words, is_roll):
    assert can_roll(game.table, game.seat("Ann"), words, game.world.limits) is is_roll


def test_only_a_gm_finds_a_saved_encounter(game):
    wolf = game.do("Gwen", "add_character", name="Wolf")["character_id"]
    game.do("Gwen", "save_encounter", name="Ambush", characters=[wolf])
    assert (found(game, "Gwen", "ambush"), found(game, "Ann", "ambush")) == (["Ambush"], [])
