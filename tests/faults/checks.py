"""What the clients were told, against what the database holds."""

import json
import re
from collections import Counter

from sqlalchemy import select

from app.engine.views.log import log_page
from app.engine.views.table import table_view
from app.features.characters.model import Character
from app.storage.schema import entries, receipts
from tests.faults.party import is_tap

NUMBER = re.compile(r"#\d+")
KEPT_ENTRIES = 50


async def audit(store, party):
    """The numbers of the commands that are lost, doubled, or stored although refused."""
    table, _ = await store.load(party.id)
    logged = await store.database.rows(
        select(entries.c.text, entries.c.cards).where(entries.c.campaign_id == party.id, entries.c.kind != "notice")
    )
    marks = [str(row) for row in logged] + [character.name for character in table.all(Character).values()]
    found = Counter(number for mark in marks for number in set(NUMBER.findall(mark)))
    rows = await store.database.rows(select(receipts.c.command_id).where(receipts.c.seat_id.in_(table.seats)))
    receipted = {row["command_id"] for row in rows}

    done = [sent for sent in party.sent if sent.acknowledged]
    deleted = {sent.command["character"] for sent in done if sent.command["type"] == "delete_character"}
    erased = {party.run.texts[sent.command["entry"]] for sent in done if sent.command["type"] == "delete_entry"}
    await party.look_for_taps()
    wrong = {
        "lost": [tap.command["id"] for tap in party.lost_taps],
        "doubled": [],
        "refused but stored": [],
        "failed": [],
    }
    for sent in party.sent:
        number = sent.command["id"]
        if sent.reply is None or sent.reply.get("status", 0) >= 500:
            wrong["failed"].append(number)
        elif not sent.acknowledged:
            if found[number] or number in receipted:
                wrong["refused but stored"].append(number)
        elif not is_tap(sent):
            taken_back = sent.reply.get("character_id") in deleted or sent.command.get("text") in erased
            expected = sent.command["type"] in ("say", "roll", "add_character") and not taken_back
            if found[number] < expected or number not in receipted:
                wrong["lost"].append(number)
            elif found[number] > expected:
                wrong["doubled"].append(number)
    seconds = sum(sent.command["type"] == "pass_time" for sent in done)
    wrong["lost"] += ["a second of the clock"] * (seconds - table.campaign.clock)
    wrong["doubled"] += ["a second of the clock"] * (table.campaign.clock - seconds)
    return wrong


async def out_of_step(store, party):
    """The seats whose screens differ from a fresh load. It is made here, since asking a server would catch it up."""
    table, _ = await store.load(party.id)
    seats = []
    for client in party.clients:
        if client.told_of_outage or not (client.screen and await _is_right(store, table, client.seat, client.screen)):
            seats.append(client.seat.name)
    return seats


async def _is_right(store, table, seat, screen):
    count = len(screen.state()[1]) or 1
    stored = await store.log.entries(table.campaign.id, seat, table.last_position, count)
    (view, _), log = screen.state()
    if _without_presence(view) != _without_presence(table_view(table, seat)):
        return False
    if log != log_page(stored, seat, count)["entries"]:
        return False
    # All that was pushed has now been checked once.
    del log[KEPT_ENTRIES:]
    return True


def _without_presence(view):
    """It is not stored, and lags on purpose."""
    return json.loads(json.dumps(view | {"seats": [seat | {"here": None} for seat in view["seats"]]}))
