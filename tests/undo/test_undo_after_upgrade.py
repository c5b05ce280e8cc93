"""Undo steps that were stored before a record gained a field."""

from copy import deepcopy
from dataclasses import replace

import pytest

from app.rules import Stale
from tests.support.plays import take_a_step


def stored_without(game, *names):
    """Rewrite the history as a version that had none of these fields would have stored it."""

    def strip(value):
        if isinstance(value, dict):
            return {key: strip(inner) for key, inner in value.items() if key not in names}
        return value

    acts = list(game.table.history.values())
    older = [replace(act, edits=tuple(map(strip, deepcopy(act.edits)))) for act in acts]
    assert older != acts
    for act in older:
        game.table = game.table.with_record(act)


@pytest.mark.parametrize("field", ["numbered", "luck_returns"])
def test_a_deleted_record_comes_back_with_the_default(fast, field):
    before = fast.state()
    fast.do("Gwen", "delete_character", character="Guard")
    stored_without(fast, field)
    fast.do("Gwen", "undo")
    assert fast.state() == before


@pytest.mark.parametrize("field", ["numbered", "luck_returns"])
def test_a_new_record_still_counts_as_unchanged(fast, field):
    before = fast.state()
    fast.add("Gwen", "Tuck")
    after = fast.state()
    stored_without(fast, field)
    fast.do("Gwen", "undo")
    assert fast.state() == before
    fast.do("Gwen", "redo")
    assert fast.state() == after


def test_a_part_of_a_record_still_counts_as_unchanged(fight):
    take_a_step(fight, "B")
    before = fight.state()
    fight.end_turn()
    stored_without(fight, "walked")
    fight.do("Gwen", "undo")
    assert fight.state() == before


def test_a_later_change_to_the_new_field_is_not_overwritten(fast):
    fast.add("Gwen", "Tuck")
    stored_without(fast, "ally")
    fast.table = fast.table.with_record(replace(fast.character("Tuck"), ally=True))
    with pytest.raises(Stale, match="changed again"):
        fast.do("Gwen", "undo")
