"""Log entries that are stored as events, and those from before there were any."""

import pytest

from app.engine import Transaction
from app.engine.log import logged_card
from app.engine.views.log import seen
from app.i18n import Event, _
from app.rules import Card, Refusal
from app.rules.card import sums
from app.systems import SYSTEMS
from tests.campaigns.files import exported, files_of, imported, lines_of, with_lines, zipped
from tests.support.hubs import Player, running_hub
from tests.support.sitting import Sitting

RANG = Event("test.rang", "{name} rang the bell.")


def ring(tx):
    pieces, total = sums("3", (), [(_("Luck"), 2)])
    card = Card(_("{name}’s pull", name="Ann"), pieces, total, _("Loud"), reasons=(_("Wet rope"), "Typed"))
    tx.log("notice", "public", None, RANG(name="Ann"), cards=(logged_card(card),))


def rung():
    game = Sitting(SYSTEMS["fast"])
    ring(tx := Transaction(game.table, game.world))
    return tx.entries[0], game.seat("Ann")


def test_the_words_of_an_event_are_made_when_it_is_shown(monkeypatch):
    entry, ann = rung()
    assert (entry.text, entry.event) == ("", {"key": "test.rang", "params": {"name": "Ann"}})
    assert entry.cards[0]["card"]["reasons"] == [{"key": "Wet rope"}, "Typed"]
    assert seen(entry, ann)["text"] == "Ann rang the bell.\nAnn’s pull: 3 + 2 [Luck] = 5, Loud (Wet rope; Typed)"
    monkeypatch.setattr(RANG, "message", "The bell was rung by {name}.")
    assert seen(entry, ann)["headline"] == "The bell was rung by Ann."


def test_an_event_that_no_longer_fits_its_message_shows_its_key(monkeypatch):
    entry, ann = rung()
    monkeypatch.setattr(RANG, "message", "{someone} rang the bell.")
    assert seen(entry, ann)["headline"] == "test.rang"


def nested(depth, key):
    return {"key": key, "params": {"a": nested(depth - 1, key) if depth else "bell"}}


BAD_EVENTS = [
    {},
    {"key": 7},
    {"key": "test.rang"},
    {"key": "test.rang", "params": []},
    {"key": "{a.__class__}", "params": {"a": 1}},
    {"key": "{a:999999999}", "params": {"a": 1}},
    {"key": "{a}", "params": {"a": "x" * 200_001}},
    {"key": "join", "params": {"separator": "x" * 500, "parts": [""] * 300}},
    {"key": "Unused", "params": {"a": nested(4, "{a}" * 10)}},
    nested(30, "{a}{a}"),
    nested(60, "{a}"),
]


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_events_travel_in_an_export_and_are_checked_on_import(database_url):
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        await gm.room._commit(ring)
        files = files_of(await exported(gm))
        [line] = lines_of(files, "entries")
        assert line["event"]["key"] == "test.rang"
        assert await (await imported(hub, zipped(files))).texts() == await gm.texts()
        logged = line["cards"][0]
        for bad in BAD_EVENTS:
            for change in ({"event": bad}, {"cards": [logged | {"cover": logged["card"] | {"verdict": bad}}]}):
                with pytest.raises(Refusal, match=r"line 1 of entries\.jsonl"):
                    await imported(hub, zipped(with_lines(files, "entries", [line | change])))
