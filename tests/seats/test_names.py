"""Nobody can pass for someone else."""

import pytest

from app.rules import Refusal


@pytest.mark.parametrize("typed", ["Ann", "ANN", "  Ann\t", "Ann\N{ZERO WIDTH SPACE}"], ids=ascii)
def test_a_name_that_looks_taken_gets_a_number(fast, typed):
    assert fast.join(typed).name.endswith(" (2)")


def test_accents_are_the_same_however_they_were_typed(fast):
    fast.join("Zoë")
    assert fast.join("Zoe\N{COMBINING DIAERESIS}").name == "Zoë (2)"


def test_renaming_cannot_take_a_name_either(fast):
    fast.do("Bob", "rename_seat", name="Gwen")
    fast.do("Ann", "rename_seat", name="ANN")
    assert [seat["name"] for seat in fast.view("Cy")["seats"]] == ["Gwen", "ANN", "Gwen (2)", "Cy"]


def test_a_numbered_name_still_fits_the_limit(fast):
    names = {fast.join("x" * 100).name for _ in range(3)}
    assert [len(name) for name in names] == [100] * 3


@pytest.mark.parametrize("typed", ["", " \n", "\N{ZERO WIDTH SPACE}", "A\0", "A\ud800"], ids=ascii)
def test_a_blank_or_broken_name_is_refused(fast, typed):
    with pytest.raises(Refusal, match="name"):
        fast.join(typed)
