"""The one way in which a roll is refused."""


class DiceError(ValueError):
    """A refused roll. The message is for the player who typed it."""
