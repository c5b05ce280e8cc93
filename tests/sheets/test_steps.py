"""The + and − beside a number on a sheet."""

import pytest

from app.rules import Refusal


def step(sitting, key, by, **more):
    sitting.do("Ann", "step_stat", character="Wren", field="abilities", key=key, by=by, **more)
    return sitting.character("Wren").sheet.abilities[key]


def test_a_step_starts_from_what_the_sheet_holds_now_and_stops_at_the_lowest(percentile):
    percentile.add("Ann", "Wren", Size=3)
    assert [step(percentile, "Size", by, lowest=0) for by in (5, -5, -5, -5)] == [8, 3, 0, 0]


def test_a_step_needs_a_number_and_keeps_to_the_sheets_bounds(percentile):
    percentile.add("Ann", "Wren")
    with pytest.raises(Refusal, match="no number called Flair"):
        step(percentile, "Flair", 5)
    with pytest.raises(Refusal, match="Size under Abilities must be at most 9,999"):
        step(percentile, "Size", 10_000)
