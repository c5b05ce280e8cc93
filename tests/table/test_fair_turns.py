"""Whatever the GM does to the list, everyone who is there when a round ends has had exactly one turn."""

from contextlib import suppress
from random import Random

import pytest

from app.systems import SYSTEMS
from app.table import Refusal
from tests.support.sitting import Sitting

CAST = {"Robin": "Ann", "Marian": "Bob", "Tuck": "Cy", "Sheriff": "Gwen", "Guard": "Gwen", "Spy": "Gwen"}


def meddle(game, chance):
    kind, fields = chance.choice(
        [
            ("add_combatant", {}),
            ("add_combatant", {}),
            ("remove_combatant", {}),
            ("move_combatant", {"before": chance.choice(list(CAST))}),
            ("set_away", {"away": chance.random() < 0.4}),
            ("set_exposure", {"exposure": chance.choice(["shown", "shown", "hidden", "unmet"])}),
            ("give_character", {"seat": chance.choice(["Ann", None])}),
        ]
    )
    with suppress(Refusal):
        game.do("Gwen", kind, character=chance.choice(list(CAST)), **fields)


def able(game):
    members = (game.table.characters[member] for member in game.table.encounter.members)
    return {member.name for member in members if member.exposure == "shown" and not member.away}


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("system", "opener"), [("fast", None), ("percentile", None), ("percentile", "picked")])
def test_nobody_gains_or_loses_a_turn(system, opener, seed):
    chance = Random(seed)
    game = Sitting(SYSTEMS[system], dice=lambda sides: chance.randint(1, sides))
    if opener:
        game.do("Gwen", "set_house_rule", rule="opener", option=opener)
    for name, player in CAST.items():
        game.add(player, name)
    game.do("Gwen", "start_encounter", characters=chance.sample(list(CAST), 4))
    acted = set()
    for _ in range(300):
        number = game.round
        if game.active and chance.random() < 0.5:
            assert game.active not in acted
            acted.add(game.active)
            game.end_turn(next=chance.choice([None, *game.view("Gwen")["encounter"]["pickable"]]))
        else:
            meddle(game, chance)
        everyone_has_acted = bool(able(game)) and able(game) <= acted
        assert game.round == number + everyone_has_acted
        if everyone_has_acted:
            acted = set()
        assert sorted(game.order("Cy")) == sorted(able(game))
        assert game.active in (able(game) or {None})
    assert game.round > 10
