"""The limits on a roll's size, and the exception that refuses a roll."""

from dataclasses import dataclass

from app.i18n import _


class DiceError(ValueError):
    """A refused roll. `detail` is the message for the player who typed it, marked for translation."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


class HashAdvised(DiceError):
    """Its advice is to type a #, which a formula cannot have. `in_formula` is the message to give there."""

    def __init__(self, detail: str, in_formula: str) -> None:
        super().__init__(detail)
        self.in_formula = in_formula


def stray_words(text: str) -> str:
    return _("“{text}” is neither dice notation nor part of a name.", text=text)


class NegativePool(DiceError):
    """The number of dice, as in (@Skill - 2)d6, is below 0."""


class TooMuchForOdds(DiceError):
    """The roll can be made, but its exact odds cannot be worked out."""

    def __init__(self, detail: str = "") -> None:
        super().__init__(
            detail or _("The exact odds of that roll are past the limit on work. Try fewer dice, or fewer sides.")
        )


def too_big(limit: str) -> DiceError:
    """`limit` is an amount in words, such as `1,000 dice`."""
    return DiceError(_("That roll is too big: the limit is {limit}.", limit=limit))


# Past this, a browser reading JSON no longer tells neighbouring whole numbers apart.
MAX_NUMBER = 2**53 - 1
NUMBER_TOO_BIG = _("That is too big: the limit for any number in a roll is ±{limit:,}.", limit=MAX_NUMBER)
MAX_REPEATS = 100
# For the odds of named outcomes. It is about 0.15 s at worst, since a sheet asks for those of many buttons.
MAX_STEPS_FOR_A_ROLL = 500_000


@dataclass(frozen=True)
class DiceLimits:
    max_dice: int = 1000
    max_sides: int = 1_000_000
    max_roll_length: int = 500
    max_roll_depth: int = 20

    @property
    def max_extra_dice(self) -> int:
        """How many dice explosions and rerolls may add: enough for the largest pool of exploding coins."""
        return 3 * self.max_dice


DEFAULT_LIMITS = DiceLimits()
