"""A world in which nothing is left to chance."""

from itertools import count

from app.engine import Limits, World


class ScriptedDice:
    """Shows the faces that it was loaded with, and fails the test on any roll that was not expected."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def load(self, *faces):
        assert not self.faces, f"These faces were never rolled: {self.faces}"
        self.faces = list(faces)

    def __call__(self, sides):
        assert self.faces, f"An unexpected d{sides} was rolled"
        assert 1 <= self.faces[0] <= sides, f"A d{sides} cannot show {self.faces[0]}"
        return self.faces.pop(0)


def scripted_world(dice, **limits):
    ids, tokens = count(1), count(1)
    return World(
        dice,
        lambda: f"id{next(ids)}",
        lambda: f"token{next(tokens)}",
        lambda: 1_800_000_000,
        Limits(**limits),
    )
