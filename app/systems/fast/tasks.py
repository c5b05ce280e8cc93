"""The task roll, which saving throws and initiative use too."""

from fractions import Fraction
from functools import lru_cache

from app.dice import Dice, Face, Piece
from app.rules import Card, Choice, OddsQuery

TARGET = 8
MODIFIERS = {"easy": 2, "normal": 0, "hard": -2, "extreme": -4}
DIFFICULTY = Choice("difficulty", "Difficulty", {name: name.title() for name in MODIFIERS}, "normal")


@lru_cache(maxsize=256)
def chance(modifier: int) -> Fraction:
    faces = range(1, 7)
    return Fraction(sum(first + second + modifier >= TARGET for first in faces for second in faces), 36)


class TaskOdds(OddsQuery):
    modifier: int = 0

    def success(self) -> Fraction:
        return chance(self.modifier)


def roll_2d6(bonuses: list[tuple[str, int]], dice: Dice) -> tuple[tuple[Piece, ...], int]:
    """The working and the total."""
    faces = (Face(dice(6), 6), Face(dice(6), 6))
    added = (Piece(f"{'-' if bonus < 0 else '+'} {abs(bonus)} [{name}]") for name, bonus in bonuses if bonus)
    total = sum(face.value for face in faces) + sum(bonus for _, bonus in bonuses)
    return (Piece("2d6", faces), *added), total


def task(aptitude: str, bonus: int, difficulty: str, dice: Dice) -> Card:
    label = DIFFICULTY.options[difficulty]
    pieces, total = roll_2d6([(aptitude, bonus), (label, MODIFIERS[difficulty])], dice)
    title = aptitude if difficulty == DIFFICULTY.default else f"{aptitude} ({label})"
    if total >= TARGET:
        return Card(title, pieces, total, "Success", "success")
    return Card(title, pieces, total, "Failure, or success at a cost", "failure")
