"""Plays something that rolls dice once for every way that its dice can fall."""

from fractions import Fraction
from math import prod


class _TooDeep(BaseException):
    """Not an `Exception`, so that the code being played does not catch it."""


def every_throw(play, most_dice=None):
    """Yields each result of `play(dice)` with its chance. `play` must depend on nothing but the faces.

    Exploding dice and endless rerolls need `most_dice`. Throws of more dice than that are left out, and the chances
    then add up to less than 1.
    """
    faces, sides_of = [], []

    def dice(sides):
        nonlocal thrown
        if thrown == most_dice:
            raise _TooDeep
        if thrown == len(faces):
            faces.append(1)
            sides_of.append(sides)
        thrown += 1
        return faces[thrown - 1]

    while True:
        thrown = 0
        try:
            result = play(dice)
        except _TooDeep:
            pass
        else:
            yield result, Fraction(1, prod(sides_of))
        while faces and faces[-1] == sides_of[-1]:
            del faces[-1], sides_of[-1]
        if not faces:
            return
        faces[-1] += 1
