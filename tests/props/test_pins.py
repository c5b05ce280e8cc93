"""Who sees a pin."""

import json

import pytest

from app.features.maps.views.feed import OpenMap
from app.features.pins import commands
from app.rules import Refusal


def pinned(board, x=150, y=450, who="Gwen"):
    page = board.do(who, "add_page", title="The well")["page_id"]
    if who != "Gwen":
        board.do(who, "share_page", page=page, gms=True)
    return page, board.gm("add_pin", page=page, x=x, y=y)["pin_id"]


def titles(items):
    return [item["value"] and item["value"]["title"] for item in items if item["kind"] == "pin"]


def test_a_pin_follows_who_may_read_its_page(hall):
    page, pin = pinned(hall)
    assert (titles(hall.sent("Gwen")), hall.sent("Ann")) == (["The well"], [])
    hall.do("Gwen", "share_page", page=page, seats=[hall.ids["Ann"]])
    assert (titles(hall.sent("Ann")), hall.sent("Bob")) == (["The well"], [])
    assert hall.items("Gwen", "pin", as_player=True) == {}
    hall.do("Gwen", "rename_page", page=page, title="The pit")
    assert (titles(hall.sent("Ann")), hall.sent("Bob")) == (["The pit"], [])
    hall.do("Gwen", "share_page", page=page, public=True)
    assert list(hall.items("Gwen", "pin", as_player=True)) == list(hall.items("Bob", "pin")) == [pin]
    hall.do("Gwen", "delete_page", page=page)
    assert titles(hall.sent("Ann")) == titles(hall.sent("Gwen")) == [None]
    hall.do("Gwen", "restore_page", page=page)
    hall.gm("edit_pin", pin=pin, hidden=True)
    assert titles(hall.sent("Ann")) == [None]


def test_a_pin_shows_only_on_ground_that_the_player_knows(crypt):
    crypt.gm("edit_scene", sight="own")
    page, _pin = pinned(crypt, x=1_200)
    crypt.do("Gwen", "share_page", page=page, public=True)
    assert crypt.sent("Ann") == []
    crypt.move("Gwen", "Wren", 12, 5)
    assert (titles(crypt.sent("Ann")), titles(crypt.sent("Bob"))) == (["The well"], [])


def test_a_gm_neither_sees_nor_pins_a_page_that_is_private_from_them(hall):
    page, pin = pinned(hall, who="Ann")
    hall.do("Ann", "share_page", page=page)
    assert hall.items("Gwen", "pin") == {}
    with pytest.raises(Refusal, match="no such page"):
        hall.gm("add_pin", page=page, x=1, y=1)
    with pytest.raises(Refusal, match="no such pin"):
        hall.gm("edit_pin", pin=pin, x=1)


def test_the_pins_of_erased_pages_give_up_their_room(hall, monkeypatch):
    monkeypatch.setattr(commands, "MAX_PINS", 1)
    page, _pin = pinned(hall)
    with pytest.raises(Refusal, match="at most 100 pins"):
        pinned(hall)
    for kind in ("delete_page", "erase_page"):
        hall.do("Gwen", kind, page=page)
    _page, pin = pinned(hall)
    assert list(hall.items("Gwen", "pin")) == [pin]


def test_a_gm_who_looks_through_a_players_eyes_gets_no_pin_of_a_private_page(hall):
    page, pin = pinned(hall, who="Ann")
    watch = OpenMap(as_seat=hall.ids["Ann"])
    assert list(hall.items("Gwen", "pin", as_seat=watch.as_seat)) == [pin]
    hall.do("Ann", "share_page", page=page)
    assert titles(json.loads(watch.next_frame(hall.changes, hall.seat("Gwen")))["map"]) == [None]
    hall.do("Ann", "rename_page", page=page, title="My plot")
    assert (titles(hall.sent("Ann")), watch.next_frame(hall.changes, hall.seat("Gwen"))) == (["My plot"], b"")
    assert hall.items("Gwen", "pin", as_seat=watch.as_seat) == {}
