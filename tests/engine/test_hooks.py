"""What features add to running, deleting and undoing, through their `Feature`."""

from dataclasses import replace
from typing import Literal

import pytest

from app.engine import Feature, Features, Seat
from app.engine.undo import history
from app.feature_list import FEATURES
from app.features.characters.model import Character
from app.i18n import dump
from app.rules import Moment, Move, Stale
from app.slow import NeedsThread, run_if_quick


def plug_in(game, **hooks):
    game.table = game.table._replace(features=Features([*FEATURES, Feature(**hooks)]))


def last_step(game):
    return history.undoable(game.table, game.seat("Gwen"))


def test_what_a_hook_changes_after_a_command_is_undone_with_it(fast):
    def make_allies(tx, start, command, actor):
        if command.label:
            tx.put(replace(tx.table.all(Character)[command.about], ally=True))

    plug_in(fast, after_command=make_allies)
    before = fast.state()
    fast.do("Gwen", "set_away", character="Guard", away=True)
    assert fast.character("Guard").ally
    fast.do("Gwen", "undo")
    assert fast.state() == before


def test_a_hook_runs_before_a_record_is_deleted(fast):
    seen = []
    plug_in(fast, on_delete={Seat: lambda tx, seat: seen.append((seat.name, seat.id in tx.table.seats))})
    fast.do("Gwen", "remove_seat", seat="Cy")
    assert seen == [("Cy", True)]


def test_undo_deletes_without_hooks(fast):
    seen = []
    plug_in(fast, on_delete={Character: lambda tx, character: seen.append(character.name)})
    fast.add("Gwen", "Tuck")
    fast.do("Gwen", "undo")
    fast.do("Gwen", "delete_character", character="Guard")
    assert seen == ["Guard"]


def refuse(table, step, seat, changes):
    raise Stale("No.")


@pytest.mark.parametrize("hook", [{"may_undo": lambda table, step, seat: False}, {"check_undo": refuse}])
def test_a_hook_can_stop_the_undo_of_a_player_but_not_of_a_gm(fast, hook):
    plug_in(fast, **hook)
    fast.add("Cy", "Tuck")
    with pytest.raises(Stale):
        fast.do("Cy", "undo")
    assert fast.do("Gwen", "undo")["undone"] == "New character (Tuck)"


def test_a_label_is_made_from_the_command_when_it_is_shown(fast):
    fast.add("Gwen", "Tuck")
    step = last_step(fast)
    assert (step.command, step.subject_name) == ("add_character", "Tuck")
    label = history.label(fast.table, replace(step, label="Older wording"))
    assert dump(label) == {"key": "undo.label", "params": {"action": {"key": "New character"}, "name": "Tuck"}}


def test_a_step_of_an_older_version_keeps_its_label(fast):
    fast.add("Gwen", "Tuck")
    fast.table = fast.table.with_record(replace(last_step(fast), label="Made ({Tuck})", command="", subject_name=""))
    assert fast.do("Gwen", "undo")["undone"] == "Made ({Tuck})"
    assert fast.log("Gwen")[0]["text"] == "Gwen undid: Made ({Tuck})."


@pytest.mark.parametrize("given", ["brew tea", "Only the GM can brew tea."])
def test_a_move_may_give_all_of_its_refusal_or_just_the_end(given):
    class Brew(Move):
        gm_only = given

        type: Literal["tea_brew"]

        def play(self, moment: Moment) -> None: ...

    assert Brew.gm_only == "Only the GM can brew tea."


def test_large_commands_ask_for_a_thread(fast):
    run_if_quick(fast.add_opponents, "5 x Rat")
    crowd = [*fast.add_opponents("50 x Bat"), *fast.add_opponents("50 x Cat")]
    with pytest.raises(NeedsThread):
        run_if_quick(lambda: fast.do("Gwen", "start_encounter", characters=crowd))
