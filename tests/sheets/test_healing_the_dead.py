"""Healing the dead asks first, and never leaves someone dead with points to spare."""

import pytest

from app.rules import Refusal
from tests.support.plays import hurt


def test_it_asks_and_then_brings_them_back_to_life(fight):
    meter = fight.character("A").sheet.meters()[0]
    hurt(fight, "A", meter.value)
    fight.do("Gwen", "edit_character", character="A", field="dead", value=True)
    with pytest.raises(Refusal, match="A is dead") as refusal:
        fight.do("Gwen", "adjust_meter", character="A", meter=meter.id, by=1)
    assert refusal.value.remedy == "confirm"
    fight.do("Gwen", "adjust_meter", character="A", meter=meter.id, by=1, confirm=True)
    assert (fight.character("A").sheet.tags(), fight.meters("A")[meter.id]) == ([], 1)
