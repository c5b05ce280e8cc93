"""The GM's list of scenes."""

import pytest

from app.features.tracker.model import SavedEncounter
from app.rules import Forbidden, Missing, Stale


def outline(game, *titles):
    return [game.do("Gwen", "add_beat", title=title)["beat_id"] for title in titles]


def titles(game):
    return "".join(beat["title"] for beat in game.view("Gwen")["outline"])


def test_scenes_are_moved_and_removed_and_undo_takes_each_step_back(game):
    a, b, c = outline(game, *"abc")
    seen = [titles(game)]
    for kind, fields in (
        ("move_beat", {"beat": c, "before": a}),
        ("move_beat", {"beat": a}),
        ("remove_beat", {"beat": b}),
    ):
        game.do("Gwen", kind, **fields)
        seen.append(titles(game))
    assert seen == ["abc", "cab", "cba", "ca"]
    for earlier in seen[-2::-1]:
        game.do("Gwen", "undo")
        assert titles(game) == earlier
    assert "Outline" not in str(game.log("Ann"))


def test_a_scene_links_its_map_fight_and_pages_for_as_long_as_they_are_there(game):
    (beat,) = outline(game, "Ambush")
    scene = game.do("Gwen", "add_scene", name="Ford", columns=9, rows=9)["scene_id"]
    game.do("Gwen", "save_encounter", name="Bandits", characters=game.add_opponents("Bandit"))
    (saved,), page = game.table.all(SavedEncounter), game.do("Gwen", "add_page", title="Letter")["page_id"]
    game.do("Gwen", "edit_beat", beat=beat, scene=scene, saved=saved, pages=[page])
    game.do("Gwen", "edit_beat", beat=beat, done=True)
    (view,) = game.view("Gwen")["outline"]
    names = view["scene"]["name"], view["saved"]["name"], view["pages"][0]["title"]
    assert (view["done"], names) == (True, ("Ford", "Bandits", "Letter"))

    game.do("Gwen", "edit_beat", beat=beat, scene=None)
    game.do("Gwen", "forget_encounter", saved=saved)
    game.do("Gwen", "delete_page", page=page)
    (view,) = game.view("Gwen")["outline"]
    assert (view["scene"], view["saved"], view["pages"]) == (None, None, [])


def test_its_fight_starts_with_the_heroes_who_are_here(game):
    (beat,) = outline(game, "Ambush")
    with pytest.raises(Missing, match="no saved encounter"):
        game.do("Gwen", "start_beat", beat=beat)
    game.add("Ann", "Robin")
    game.add("Bob", "Tuck")
    game.do("Gwen", "set_away", character="Tuck", away=True)
    game.do("Gwen", "save_encounter", name="Bandits", characters=game.add_opponents("Bandit"))
    game.do("Gwen", "edit_beat", beat=beat, saved=next(iter(game.table.all(SavedEncounter))))
    game.do("Gwen", "start_beat", beat=beat, dice=[6, 6])
    assert game.order("Ann") == ["Robin", "Bandit"]


def test_a_co_gm_neither_sees_nor_unlinks_a_private_page(game):
    (beat,) = outline(game, "Ambush")
    game.do("Gwen", "edit_beat", beat=beat, pages=[game.do("Gwen", "add_page", title="Letter")["page_id"]])
    game.do("Gwen", "set_gm", seat="Ann", gm=True)
    assert game.view("Ann")["outline"][0]["pages"] == []
    game.do("Ann", "edit_beat", beat=beat, pages=[])
    assert game.view("Gwen")["outline"][0]["pages"][0]["title"] == "Letter"


@pytest.mark.parametrize("kind", ["add_beat", "edit_beat", "move_beat", "remove_beat", "start_beat"])
def test_it_is_the_gms_alone_and_the_pause_holds_only_the_fight(game, kind):
    (beat,) = outline(game, "Ambush")
    fields = {"title": "Escape"} if kind == "add_beat" else {"beat": beat}
    assert game.view("Ann")["outline"] is None
    with pytest.raises(Forbidden):
        game.do("Ann", kind, **fields)
    game.tap()
    if kind == "start_beat":
        with pytest.raises(Stale, match="paused"):
            game.do("Gwen", kind, **fields)
    else:
        game.do("Gwen", kind, **fields)


def test_a_binned_page_is_linked_again_when_it_is_restored(game):
    (beat,) = outline(game, "Ambush")
    letter, chart = (game.do("Gwen", "add_page", title=title)["page_id"] for title in ("Letter", "Chart"))
    game.do("Gwen", "edit_beat", beat=beat, pages=[letter, chart])
    game.do("Gwen", "delete_page", page=letter)
    game.do("Gwen", "edit_beat", beat=beat, title="At the ford", pages=[])
    game.do("Gwen", "restore_page", page=letter)
    assert [page["title"] for page in game.view("Gwen")["outline"][0]["pages"]] == ["Letter"]


def test_saving_a_scene_as_it_is_shown_keeps_the_links_that_undo_can_bring_back(game):
    (beat,) = outline(game, "Ambush")
    game.do("Gwen", "save_encounter", name="Bandits", characters=game.add_opponents("Bandit"))
    (saved,) = game.table.all(SavedEncounter)
    game.do("Gwen", "edit_beat", beat=beat, saved=saved)
    game.do("Gwen", "forget_encounter", saved=saved)
    game.do("Gwen", "edit_beat", beat=beat, title="Ambush", scene=None, saved=None, pages=[])
    game.do("Gwen", "undo")
    assert game.view("Gwen")["outline"][0]["saved"] == {"id": saved, "name": "Bandits"}


def test_its_fight_is_not_offered_during_another(game):
    (beat,) = outline(game, "Ambush")
    game.do("Gwen", "save_encounter", name="Bandits", characters=game.add_opponents("Bandit"))
    game.do("Gwen", "edit_beat", beat=beat, saved=next(iter(game.table.all(SavedEncounter))))
    assert game.view("Gwen")["outline"][0]["can_start"]
    game.do("Gwen", "start_beat", beat=beat)
    assert not game.view("Gwen")["outline"][0]["can_start"]
