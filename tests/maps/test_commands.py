"""Who may send each map command, the pause, undo, limits, and scenes from files."""

from dataclasses import replace

import pytest
from pydantic import ValidationError

from app.engine import Limits
from app.engine.fields import check_bounds
from app.engine.references import files_in_use, has_broken_reference
from app.feature_list import FEATURES
from app.features.characters.model import Character
from app.features.maps import limits
from app.features.maps.commands.imports import ImportedScene, ImportScene, ReplacePicture
from app.features.maps.model import (
    DarkSight,
    Door,
    DoorsAndLights,
    Drawing,
    Light,
    Paint,
    Scene,
    ShownScene,
    Token,
    Walls,
    Whereabouts,
    shown_scene,
)
from app.features.maps.validation import check_import
from app.rules import Forbidden, Missing, Refusal, Stale

KINDS = sorted(kind.type_name() for kind in FEATURES.commands(()) if ".maps." in kind.__module__)
OF_PLAYERS = {"place_tokens", "move_tokens", "set_door", "draw", "erase"}


def ready(board, kind):
    """The fields of a command that changes something, and that Ann could send if any player could."""
    board.add("Ann", "Scout")
    board.move("Gwen", "Wren", 4, 1)
    here, line = {"scene": board.scene}, {"points": [100, 700, 300, 700]}
    light = board.gm("add_light", x=1, y=1, radius=9)["light_id"]
    board.gm("add_door", points=[0, 900, 100, 900], state="window")
    return {
        "add_scene": {"name": "Lair"},
        "edit_scene": here | {"cell": 70},
        "show_scene": {"scene": None},
        "send_players": {"seats": [board.ids["Bob"]], "scene": board.do("Gwen", "add_scene", name="Cave")["scene_id"]},
        "delete_scene": here,
        "place_tokens": here | {"characters": ["Scout"]},
        "move_tokens": here | {"moves": board.steps("Wren", 3, 3)},
        "edit_tokens": here | {"characters": ["Wren"], "size": 2},
        "set_dark_sight": {"characters": ["Wren"], "cells": 6},
        "duplicate_scene": here,
        "remove_tokens": here | {"characters": ["Wren"]},
        "add_walls": here | line,
        "move_walls": here | {"walls": {board.door: line["points"]}},
        "add_door": here | line,
        "set_door": here | {"door": board.door, "state": "open"},
        "turn_windows_into_doors": here,
        "add_light": here | {"x": 5, "y": 5, "radius": 100},
        "edit_light": here | {"light": light, "radius": 50},
        "draw": here | line,
        "erase": here | {"ids": [board.on("Ann", "draw", **line)["drawing_id"]]},
        "paint_fog": here | line | {"paint": "cover"},
        "forget_explored": here,
        "paint_hindering": here | line,
    }[kind]


def maps_of(board):
    kinds = (Scene, ShownScene, Whereabouts, Token, DarkSight, Drawing, Walls, DoorsAndLights, Paint, Character)
    return [board.table.all(kind) for kind in kinds]


@pytest.mark.parametrize("kind", KINDS)
def test_who_may_send_and_whom_the_pause_holds(crypt, kind):
    fields = ready(crypt, kind)
    crypt.add_display()
    before = crypt.table
    with pytest.raises(Forbidden):
        crypt.do("Display", kind, **fields)
    if kind in OF_PLAYERS:
        crypt.do("Ann", kind, **fields)
        assert crypt.table != before
        crypt.table = before
    crypt.tap()
    with pytest.raises(Stale if kind in OF_PLAYERS else Forbidden):
        crypt.do("Ann", kind, **fields)
    unchanged = maps_of(crypt)
    crypt.do("Gwen", kind, **fields)
    assert maps_of(crypt) != unchanged


@pytest.mark.parametrize("kind", KINDS)
def test_undo_and_redo(crypt, kind):
    fields = ready(crypt, kind)
    before = maps_of(crypt)
    crypt.do("Gwen", kind, **fields)
    after = maps_of(crypt)
    crypt.do("Gwen", "undo")
    assert maps_of(crypt) == before != after
    crypt.do("Gwen", "redo")
    assert maps_of(crypt) == after
    require_sound(crypt.table)


@pytest.mark.parametrize(
    ("kind", "more"),
    [
        ("place_tokens", {"hidden": True}),
        ("move_tokens", {"free": True}),
        ("draw", {"hidden": True}),
        ("set_door", {"state": "locked"}),
        ("set_door", {"secret": True}),
    ],
)
def test_fields_that_are_the_gms(crypt, kind, more):
    fields = ready(crypt, kind)
    with pytest.raises(Forbidden):
        crypt.do("Ann", kind, **fields | more)


def test_a_player_erases_only_their_own(crypt):
    fields = ready(crypt, "erase")
    with pytest.raises(Missing):
        crypt.do("Bob", "erase", **fields | {"ids": [*fields["ids"], crypt.door]})


def test_undoing_a_deletion_brings_back_what_was_explored(crypt):
    crypt.move("Gwen", "Wren", 10, 5)
    crypt.move("Gwen", "Wren", 1, 1)
    crypt.gm("delete_scene")
    assert crypt.view("Ann")["showing"] is None
    crypt.do("Gwen", "undo")
    assert crypt.knows(10, 5)


@pytest.mark.parametrize(
    ("kind", "limit"),
    [
        ("add_scene", "MAX_SCENES"),
        ("place_tokens", "MAX_TOKENS"),
        ("place_tokens", "MAX_TOKENS_IN_ALL"),
        ("add_walls", "MAX_WALLS_IN_ALL"),
        ("draw", "MAX_GM_DRAWINGS"),
    ],
)
def test_limits(crypt, monkeypatch, kind, limit):
    fields = ready(crypt, kind)
    monkeypatch.setattr(limits, limit, 0)
    monkeypatch.setattr(Scene, "spec", replace(Scene.spec, limit=lambda _: limits.MAX_SCENES))
    with pytest.raises(Refusal, match="at most 0 "):
        crypt.do("Gwen", kind, **fields)


@pytest.mark.parametrize(
    ("kind", "layer", "part", "most", "item"),
    [
        ("add_walls", Walls, "segments", 10_000, (1, 1, 1, 9)),
        ("add_door", DoorsAndLights, "doors", 1_000, Door((1, 1, 1, 9))),
        ("add_light", DoorsAndLights, "lights", 500, Light(1, 1, 9)),
    ],
)
def test_a_scene_takes_its_last_wall_door_or_light_and_no_more(crypt, kind, layer, part, most, item):
    fields = ready(crypt, kind)
    empty = layer.of(crypt.table, crypt.table.get(Scene, crypt.scene))
    crypt.table = crypt.table.with_record(replace(empty, **{part: {f"k{n}": item for n in range(most - 1)}}))
    crypt.do("Gwen", kind, **fields)
    further = {"points": [500, 700, 700, 700]} if "points" in fields else {}
    with pytest.raises(Refusal, match=f"at most {most:,} "):
        crypt.do("Gwen", kind, **fields | further)


def test_only_a_tokens_marked_fields_are_editable_and_shown(field):
    field.gm("edit_tokens", characters=["Wren"], size=2, light=3)
    field.gm("edit_tokens", characters=["Wren"], size=None, hidden=False)
    wren = field.tokens("Bob")["Wren"]
    assert (wren["size"], wren["light"]) == (2, 3)
    assert wren.keys().isdisjoint({"position", "scene", "character"})
    for unmarked_or_out_of_bounds in ({"x": 5}, {"position": 1}, {"size": 21}, {"light": float("nan")}):
        with pytest.raises(ValidationError):
            field.gm("edit_tokens", characters=["Wren"], **unmarked_or_out_of_bounds)


def test_an_import_is_one_action_and_a_new_picture_scales_all_of_it(field):
    fittings = {"doors": [Door((500, 0, 500, 100))], "lights": [Light(50, 50, 100)]}
    plan = ImportedScene("map", 1000, 1000, "old", fog="sight", walls=[(500, 100, 500, 1000)], **fittings)
    field.scene = field.serve(ImportScene(id="a", name="Tomb", contents=plan))["id"]
    field.place("Wren", 1, 1)
    field.gm("show_scene")
    field.serve(ReplacePicture(id="b", scene=field.scene, picture="new", width=2000, height=2000))
    assert field.square("Wren") == (2.5, 2.5)
    assert (field.knows(9, 19), field.knows(10, 1)) == (True, False)
    field.do("Gwen", "undo")
    assert (field.knows(4, 9), field.knows(5, 1)) == (True, False)
    assert files_in_use(field.table, {"old", "new", "other"}) == {"old", "new"}


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        (Paint, {"revealed": "bm90IFdLQg=="}),
        (Paint, {"revealed": "AQEAAAAAAAAAAAAAAAAAAAAAAAAA"}),
        (Paint, {"scene": "another"}),
        (Walls, {"segments": {"w": (0, 0, float("nan"), 1)}}),
    ],
)
def test_a_damaged_map_from_a_file_is_refused(field, kind, damage):
    with pytest.raises(Refusal, match=r"A map is damaged|must be a number|no scene"):
        require_sound(field.table.with_record(replace(kind.of(field.table, shown_scene(field.table)), **damage)))


def test_a_scene_is_not_scaled_past_what_a_campaigns_file_can_hold(field):
    field.gm("draw", points=[0, 0, 100_000, 100_000], width=1)
    with pytest.raises(Refusal, match="under 16 px wide"):
        field.serve(ReplacePicture(id="a", scene=field.scene, picture="speck", width=1, height=1))
    for width in (16, 16_000, 16):
        field.serve(ReplacePicture(id="b", scene=field.scene, picture="new", width=width, height=width))
        field.gm("draw", points=[0, 0, 100_000, 100_000], width=1)
        require_sound(field.table)


def require_sound(table):
    """As an import would."""
    for record in (record for kind in FEATURES.exported for record in table.all(kind).values()):
        check_bounds(None, record, Limits())
        if has_broken_reference(table, [(None, record)]):
            raise Refusal("It is on no scene.")
    check_import(table, Limits())
