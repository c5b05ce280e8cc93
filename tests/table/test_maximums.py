"""Lowering a maximum takes the current value down to it at most."""

import pytest


def edit(game, name, field, value, key=None):
    game.do("Gwen", "edit_character", character=name, field=field, key=key, value=value)


def points(game, name, meter):
    return game.character(name).sheet.meter(meter)[2:]


@pytest.mark.parametrize(("left", "maximum", "then"), [(6, 6, 6), (6, 8, 6), (6, 4, 4), (0, 4, 0), (6, 14, 8)])
def test_a_typed_maximum_in_percentile(percentile, left, maximum, then):
    edit(percentile, "Oda", "maximums", 12, "mind")
    edit(percentile, "Oda", "mind", left)
    edit(percentile, "Oda", "maximums", maximum, "mind")
    assert points(percentile, "Oda", "mind") == (then, maximum)


def test_a_maximum_that_falls_with_an_ability(percentile):
    edit(percentile, "Oda", "body", 2)
    edit(percentile, "Oda", "abilities", 10, "Size")
    assert points(percentile, "Oda", "body") == (2, 6)


@pytest.mark.parametrize("change", [("max_hp", 4), ("aptitudes", 2, "Lore")])
@pytest.mark.parametrize(("left", "then"), [(6, 4), (3, 3), (-2, -2)])
def test_a_maximum_in_fast_rpg(fast, change, left, then):
    edit(fast, "Robin", "hp", left)
    edit(fast, "Robin", *change)
    assert points(fast, "Robin", "hp") == (then, 4)


def test_the_stable_stay_stable(fast):
    edit(fast, "Robin", "hp", -2)
    edit(fast, "Robin", "stable", True)
    edit(fast, "Robin", "max_hp", 4)
    assert fast.character("Robin").sheet.tags() == ["Unconscious", "Stable"]
