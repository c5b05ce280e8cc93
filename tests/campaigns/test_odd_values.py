"""Whatever is put in any field of an export, it is refused, or gives a table that can be shown and played."""

import random
from contextlib import suppress
from copy import deepcopy
from io import BytesIO

from app.engine import AnonymousCommand, Entry, Transaction, XCard
from app.engine.fields import field_specs
from app.engine.run import run
from app.engine.views.cache import NO_CACHE
from app.engine.views.log import log_page
from app.engine.views.table import table_view, view_values
from app.feature_list import FEATURES
from app.features.maps.views.feed import OpenMap
from app.features.story.recap import recap_view
from app.features.story.search import index_rows
from app.realtime import Snapshot
from app.rules import Refusal
from app.storage.export.reader import Export
from app.storage.export.unpacking import Capacity, Unpacking
from app.storage.schema import table_of
from app.systems import SYSTEMS
from tests.campaigns.files import lines_of, with_lines, zipped
from tests.properties.deck import types_of
from tests.properties.evening import ENCODERS
from tests.properties.moves import ABOUT_A_ROLL, Moves
from tests.support.sitting import COMMAND
from tests.support.world import scripted_world

TRIES, COMMANDS = 200, 10
ODD = [None, True, False, 0, -1, 1, 7, 2**31, 2**70, 1e-300, 1e300, "", " ", "x", '"><b>', "x" * 300, [], {}, [[]]]
ODD += ["seat2", "character1", "character3", "scene1", "picture1", ["character3"], [1], {"x": "y"}, "roll", "night"]


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            if key != "sheet":
                yield from places(value[key], (*path, key))


def with_odd_value(files, chance):
    name = chance.choice([name.removesuffix(".jsonl") for name in files if name.endswith(".jsonl") and files[name]])
    lines = lines_of(files, name)
    number = chance.randrange(len(lines))
    *parents, last = number, *chance.choice(list(places(lines[number])))
    holder, value = lines, deepcopy(chance.choice(ODD))
    for key in parents:
        holder = holder[key]
    holder[last] = value
    return with_lines(files, name, lines), (name, parents, last, value)


def arrive(files, world):
    unpacking = Unpacking(
        Export(BytesIO(zipped(files, 0)), SYSTEMS, FEATURES, world.limits, 10**9), world, Capacity(10**9, 10**9)
    )
    rows = [row for batch in unpacking.batches() if batch.table is table_of(Entry) for row in batch.rows]
    entries = [Entry(**{name: row[name] for name in field_specs(Entry)}) for row in rows]
    return unpacking.table._replace(last_position=unpacking.last_position), entries


def show_and_play(table, entries, world, chance):
    gm, *players = table.seats.values()
    for seat in (gm, *players[:1]):
        values = view_values(table, seat, NO_CACHE)
        ENCODERS["html"].snapshot(
            Snapshot(table_view(table, seat), values, {"sheet": None}, log_page(entries, seat, 50))
        )
        OpenMap().items(table, seat)
    for entry in entries:
        index_rows(entry)
    recap_view(entries, gm)
    rolls = [view for view in log_page(entries, gm, 50)["entries"] if view["kind"] == "roll"]
    for kind in ["next_turn", *chance.sample(sorted(types_of(table.system.id)), COMMANDS)]:
        command = COMMAND.validate_python(
            {"id": "x", **Moves(chance, table, rolls * (kind in ABOUT_A_ROLL)).make(kind)}
        )
        if not isinstance(command, AnonymousCommand | XCard):
            tx = Transaction(table, world, next((entry for entry in entries if entry.id == command.subject), None))
            with suppress(Refusal):
                run(command, tx, gm)
                table_view(tx.table, gm)


def test_nothing_that_is_let_in_breaks_a_page_or_a_command(files):
    let_in = 0
    for seed in range(TRIES):
        chance = random.Random(seed)
        world = scripted_world(lambda sides, chance=chance: chance.randint(1, sides))
        odd, change = with_odd_value(files, chance)
        try:
            try:
                table, entries = arrive(odd, world)
            except Refusal:
                continue
            show_and_play(table, entries, world, chance)
        except Exception as error:
            error.add_note(f"With {change}")
            raise
        let_in += 1
    assert TRIES / 20 < let_in < TRIES * 0.9
