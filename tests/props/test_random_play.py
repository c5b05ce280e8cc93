"""In random play among walls, the props and pins that were pushed are those that a fresh map has.

PROPERTY_RUNS multiplies the number of seeds.
"""

import os
import random
from contextlib import suppress

import pytest

from app.features.maps.views.feed import OpenMap
from app.rules import Refusal
from tests.properties.mirrors import Canvas
from tests.properties.prop_moves import PropMoves

KINDS = ["add_prop", "copy_prop", "remove_prop", "add_pin", "edit_pin", "paint_fog", "forget_explored"]


def random_command(chance, crypt):
    moves = PropMoves(chance, crypt.table)
    kind = chance.choice([*KINDS, *["edit_prop"] * 4])
    step = crypt.steps(chance.choice(["Wren", "Tuck"]), chance.randrange(13), chance.randrange(7))
    change = chance.choice([{"sight": "own"}, {"sight": "party"}, {"fog": "sight"}, {"fog": "sight"}, {"fog": "brush"}])
    seldom = [
        ("edit_scene", moves._here(**change)),
        ("set_door", moves._here(door=crypt.door, state=chance.choice(["open", "closed"]))),
        ("undo", {}),
    ]
    often = [(kind, getattr(moves, kind)()), ("move_tokens", moves._here(moves=step))]
    return chance.choice([*often, *often, chance.choice(seldom)])


@pytest.mark.parametrize("seed", range(2 * int(os.environ.get("PROPERTY_RUNS", 1))))
def test_pushed_props_and_pins_equal_fresh_ones(crypt, seed):
    chance, kinds = random.Random(seed), set()
    crypt.do("Gwen", "share_page", page=crypt.do("Gwen", "add_page", title="Well")["page_id"], public=True)
    crypt.lay(500, 450, width=600)
    watchers = [("Ann", OpenMap()), ("Bob", OpenMap()), ("Gwen", OpenMap()), ("Gwen", OpenMap(as_player=True))]
    screens = [(crypt.seat(who), feed, Canvas()) for who, feed in watchers]
    for seat, feed, canvas in screens:
        canvas.apply(feed.first_frame(crypt.table, seat))
    for _ in range(120):
        kind, fields = random_command(chance, crypt)
        with suppress(Refusal):
            crypt.do("Gwen", kind, **fields)
            for seat, feed, canvas in screens:
                (fresh := Canvas()).apply(whole := feed.first_frame(crypt.table, seat))
                if (frame := feed.next_frame(crypt.changes, seat)) != b"":
                    canvas.apply(frame or whole)
                assert canvas.items == fresh.items, (kind, fields, seat.name)
                kinds |= {"parts" if "parts" in value else name for (name, _key), value in fresh.items.items()}
    assert {"prop", "parts"} <= kinds
