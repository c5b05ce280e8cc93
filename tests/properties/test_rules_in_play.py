"""What the rules promise, checked after every command of random play in both games."""

import os
import random

import pytest

from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.rolls import owed
from app.features.rolls.model import RollRequest
from app.rules import Refusal
from app.systems import SYSTEMS
from tests.properties.moves import Moves
from tests.support.games import FIXED_GAMES
from tests.support.sitting import Sitting

KINDS = (
    *("attack", "adjust_meter", "next_turn") * 4,
    *("start_encounter", "end_encounter", "remove_combatant", "save_encounter", "rest", "pass_time", "undo"),
    *("add_opponents", "set_exposure", "delete_character", "edit_character", "ask_for_roll", "answer_ask", "oppose"),
)
OWN_KINDS = {
    "fast": ("fast_aid",),
    "percentile": ("knock_prone", "percentile_call_for_save", "percentile_effect", *["percentile_work"] * 3),
}


def play(system, seed):
    """Yields the table before and after each command that is accepted, with the command and its sender."""
    chance = random.Random(seed)
    game = Sitting(SYSTEMS[system], lambda sides: chance.randint(1, sides))
    for who in ("Ann", "Bob", "Cy"):
        game.add(who, f"{who}’s hero", example=chance.choice(list(game.table.system.examples)))
    if system == "percentile":
        game.do("Gwen", "percentile_start_task", name="The vault", target=10_000, interval="minute")
    for _ in range(400):
        before, fields = game.table, Moves(chance, game.table).make(chance.choice(KINDS + OWN_KINDS[system]))
        kind = fields.pop("type")
        owner = getattr(before.all(Character).get(fields.get("character")), "owner_id", None)
        who = before.seats[owner].name if owner and kind.startswith(system) and not fields.get("overrule") else "Gwen"
        try:
            game.do(who, kind, **fields | ({"confirm": True} if kind == "percentile_work" else {}))
        except Refusal:
            continue
        yield before, game.table, kind, who


@pytest.mark.parametrize("seed", range(4 * int(os.environ.get("PROPERTY_RUNS", "1"))))
@pytest.mark.parametrize("system", FIXED_GAMES)
def test_the_rules_hold(system, seed):
    accepted = 0
    for before, after, kind, who in play(system, seed):
        accepted += 1
        characters, fight = after.all(Character), before.one(Encounter)
        names = [c.name for c in characters.values() if c.shown]
        assert kind in ("edit_character", "undo") or not _doubles(names) - _doubles_in(before), "two of one name"
        for ask in (ask for ask in after.all(RollRequest).values() if ask.purpose):
            assert after.system.referee.still_owes(characters[ask.character].figure(), ask.purpose), "a needless save"
        if kind == "next_turn":
            assert not {ask.id for ask in owed.by(before, fight.active)} & after.all(RollRequest).keys(), (
                "a save outlived its turn"
            )
        if kind == "end_encounter":
            assert owed.characters_owing(after).isdisjoint(fight.members), "a save outlived its fight"
        if kind == "rest":
            assert not owed.characters_owing(after), "a save outlived a rest"
        if who != "Gwen" and after.campaign.clock > before.campaign.clock:
            dying = [c for c in before.all(Character).values() if c.in_play and "Dying" in c.sheet.tags()]
            assert not dying, "a player moved the clock while someone was dying"
    assert accepted > 100


def _doubles(names):
    return {name for name in names if names.count(name) > 1}


def _doubles_in(table):
    return _doubles([c.name for c in table.all(Character).values() if c.shown])
