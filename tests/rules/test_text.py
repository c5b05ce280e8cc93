import pytest

from app.rules import Refusal, read_name


def test_a_name_loses_its_control_characters():
    assert read_name("\x1b[2JAnn \x07 the\tBold\x9b") == "[2JAnn the Bold"


@pytest.mark.parametrize(("typed", "why"), [("\x1b\x07", "blank"), ("A\0nn", "NUL")])
def test_a_name_that_cannot_be_mended_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        read_name(typed)
