"""Lowering a maximum takes the current value down to it at most."""

import pytest


def edit(game, name, field, value, key=None):
    game.do("Gwen", "edit_character", character=name, field=field, key=key, value=value)


def points(game, name, meter):
    return game.character(name).sheet.meter(meter)[2:4]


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


@pytest.mark.parametrize("maximum", [4, 40])
def test_the_stable_stay_stable_in_percentile(percentile, maximum):
    edit(percentile, "Oda", "body", 0)
    edit(percentile, "Oda", "stable", True)
    before = percentile.character("Oda").sheet.tags()
    edit(percentile, "Oda", "maximums", maximum, "body")
    assert percentile.character("Oda").sheet.tags() == before


@pytest.mark.parametrize("maximum", [4, 40])
def test_the_stable_stay_stable(fast, maximum):
    edit(fast, "Robin", "hp", -2)
    edit(fast, "Robin", "stable", True)
    edit(fast, "Robin", "max_hp", maximum)
    assert fast.character("Robin").sheet.tags() == ["Unconscious", "Stable"]


@pytest.mark.parametrize("left", [0, -2])
def test_lowering_a_maximum_and_raising_it_again_wakes_nobody(fast, left):
    edit(fast, "Robin", "hp", left)
    before = fast.character("Robin")
    for by in (-1, 1):
        fast.do("Ann", "step_stat", character="Robin", field="aptitudes", key="Lore", by=by)
    assert fast.character("Robin") == before


def test_points_that_a_raised_maximum_gives_the_wounded_are_in_the_log(fast):
    edit(fast, "Robin", "hp", 3)
    fast.do("Ann", "step_stat", character="Robin", field="aptitudes", key="Lore", by=1)
    assert fast.log("Bob")[0]["text"] == "Robin: Hit points 3 → 5 (Ann)"
