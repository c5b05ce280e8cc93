"""The exception that refuses a roll."""

from app.i18n import _


class DiceError(ValueError):
    """A refused roll. `detail` is the message for the player who typed it, marked for translation."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.detail = detail


def too_big(limit: str) -> DiceError:
    """`limit` is an amount in words, such as `1,000 dice`."""
    return DiceError(_("That roll is too big: the limit is {limit}.", limit=limit))
