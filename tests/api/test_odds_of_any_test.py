"""The odds of a test in dice notation, which need no table."""

import pytest

from app.slow import NeedsThread, run_if_quick
from app.systems import SYSTEMS
from tests.support.clients import answer, refusal

ROUTE = "/api/systems/custom/odds"


@pytest.mark.parametrize(("test", "chance"), [("2d6+1>=8", 21 / 36), ("1d100 <= 45", 0.45), ("2d20kh1=20", 39 / 400)])
def test_a_test_has_its_exact_chance(site, test, chance):
    assert answer(site.http.get(ROUTE, params={"test": test})) == {"success": chance}


@pytest.mark.parametrize(
    "test", ["2d6", "", "1d6 + @Might >= 4", "1/0>=1", "300d100kh150>=9", "3x 1d6>=4", "a\0b", "(" * 499, "9" * 501]
)
def test_anything_else_is_refused(site, test):
    assert refusal(site.http.get(ROUTE, params={"test": test}), 422)


def test_they_are_not_worked_out_on_the_event_loop():
    with pytest.raises(NeedsThread):
        run_if_quick(SYSTEMS["custom"].odds(test="1d6>=4").success)
