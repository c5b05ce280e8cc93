import pytest

from app.dice import DiceError, roll


@pytest.fixture
def rolled():
    """Rolls with scripted dice, all of which must be used."""

    def rolled(text, *faces):
        script = list(faces)

        def dice(sides):
            assert 1 <= script[0] <= sides
            return script.pop(0)

        result = roll(text, dice)
        assert not script
        return result

    return rolled


@pytest.fixture
def refusal():
    def refusal(text, *limits):
        with pytest.raises(DiceError) as refused:
            roll(text, lambda sides: sides, *limits)
        return str(refused.value)

    return refusal
