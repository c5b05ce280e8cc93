"""Whatever is undone, amended or gone back over, the table stays true to the game."""

import os
from collections import Counter

import pytest

from app.engine.undo import history
from app.engine.views.log import entry_view
from app.engine.views.viewer import ViewerRole
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.encounters.turn_budget import is_counted
from app.features.story.recap import recap_view
from tests.properties.second_thoughts import Game
from tests.support.games import FIXED_GAMES, GAMES

SEEDS = range(4 * int(os.environ.get("PROPERTY_RUNS", "1")))
STEPS = 250
TAKES_THE_ACTION = ("fast_attack", "fast_aid", "percentile_attack", "percentile_aid", "percentile_work")

every_game = pytest.mark.parametrize("system", GAMES)
# A defined game counts no actions and has no death rolls.
fixed_games = pytest.mark.parametrize("system", FIXED_GAMES)


def games(system):
    """Together they must have tried each kind of second thought."""
    accepted = Counter()
    for seed in SEEDS[:: 2 if system == "custom" else 1]:
        yield seed, (game := Game(system, seed))
        accepted += game.accepted
    assert all(accepted[kind] for kind in ("undo", "redo", "previous_turn", "amend_roll"))


@fixed_games
def test_nobody_acts_twice_in_a_round_without_an_overrule(system):
    for seed, game in games(system):
        actions = {}
        for step in game.steps(STEPS):
            fight, command = step.before.one(Encounter), step.command
            acts = command["type"] in TAKES_THE_ACTION or command.get("act") in ("evade", "double_move")
            if not (fight and acts) or command["overrule"]:
                continue
            if not is_counted(step.before, fight, step.before.all(Character)[command["character"]]):
                continue
            earlier = actions.get(turn := (fight.id, fight.round, command["character"]))
            assert earlier is None or game.entries[earlier].undone, (seed, command)
            actions[turn] = step.entries[-1].id


def cards_of(entry):
    view = entry_view(entry, ViewerRole(True, (entry.id,)))
    return view["cards"]


def death_rolls(game):
    """The names of those whom a roll that stands has killed."""
    cards = (card for entry in game.entries.values() if entry.stands for card in cards_of(entry))
    return Counter(card["title"].removesuffix("’s death roll") for card in cards if card["verdict"] == "Dies")


@fixed_games
def test_nobody_is_dead_by_a_roll_that_no_longer_stands(system):
    deaths = 0
    for seed, game in games(system):
        for step in game.steps(STEPS):
            for key, character in step.after.all(Character).items():
                was, sheet = step.before.all(Character).get(key), character.sheet
                if "Dead" in sheet.tags() and character != was:
                    deaths += 1
                    assert death_rolls(game)[character.name], (seed, step.command)
                    assert min(meter.value for meter in sheet.meters()) <= 0, (seed, step.command)
    assert deaths


@every_game
def test_an_amendment_that_changes_nothing_changes_nothing(system):
    amended = 0
    for seed, game in games(system):
        for _ in game.steps(STEPS):
            rolls = [entry for entry in game.entries.values() if entry.replay and entry.stands][-12:]
            if not rolls or game.chance.random() < 0.6:
                continue
            roll, before = game.chance.choice(rolls), game.state()
            then, edition = roll.replay["before"], game.table.system.edition
            if then["characters"].keys() <= game.table.all(Character).keys() and then.get("edition", "") == edition:
                step = game.attempt("Gwen", game.untouched_form(roll))
                amended += 1
                assert step, (seed, roll)
                assert game.state() == before, (seed, roll)
                assert dice_of(step.entries[-1]) == dice_of(roll), (seed, roll)
                game.do("Gwen", "undo")
    assert amended


def dice_of(entry):
    return [(card["working"], card["total"]) for card in cards_of(entry) if card["pieces"]]


@every_game
def test_an_undone_action_leaves_no_trace_in_the_recap(system):
    def recaps(game):
        return [recap_view(game.entries.values(), game.seat(who)) for who in ("Gwen", "Cy")]

    told = 0
    for seed, game in games(system):
        steps = game.steps(STEPS // 3)
        before = recaps(game)
        for step in steps:
            act, after = history.undoable(game.table, game.seat("Gwen")), recaps(game)
            if act and act.id not in step.before.history and step.command["type"] != "reveal_roll":
                told += after != before
                game.do("Gwen", "undo")
                assert recaps(game) == before, (seed, step.command)
                game.do("Gwen", "redo")
                assert recaps(game) == after, (seed, step.command)
            before = after
    assert told
