"""Tea Party: a whole game, with no hit points, no numeric initiative and one move of its own."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal

from app.dice import Dice
from app.rules import Attempt, Card, Figure, Id, Moment, Move, OddsQuery, Place, Referee, Sheet, System, TurnOrder


class Guest(Sheet):
    version = 1
    passing = ("served",)

    host: bool = False
    served: bool = False

    @property
    def stats(self) -> Mapping[str, int]:
        return {"Small talk": 0}

    def chance(self, stat: str, picks: Mapping[str, str], luck: bool = False) -> float | None:
        return None if luck else 0.5

    def tags(self) -> list[str]:
        return ["Has tea"] * self.served


class HostFirst(TurnOrder[Guest]):
    def place(self, figure: Figure[Guest], dice: Dice) -> tuple[Place, Card | None]:
        return Place(figure.id), None

    def opener(self, figures: Sequence[Figure[Guest]]) -> Figure[Guest] | None:
        return next((figure for figure in figures if figure.sheet.host), None)


class Manners(Referee[Guest]):
    def check(self, moment: Moment, figure: Figure[Guest], attempt: Attempt) -> None:
        figure.sheet.stat(attempt.stat)
        moment.tell(Card(attempt.stat, verdict="Charming" if moment.dice(2) == 2 else "Awkward", chance=0.5), figure)

    def fight_ends(self, moment: Moment, figure: Figure[Guest]) -> None:
        figure.change(served=False)


class Pour(Move):
    """Tea Party: fill someone's cup."""

    label = "Pouring"

    type: Literal["tea_pour"]
    character: Id
    targets: list[Id]

    def play(self, moment: Moment) -> None:
        pourer = moment.own(self.character)
        moment.spend_action(pourer)
        for guest in map(moment.known, self.targets):
            moment.require(not guest.sheet.served, f"{guest.name}’s cup is full.")
            guest.change(served=True)
            moment.say(f"{pourer.name} pours for {guest.name}.")


class CoinToss(OddsQuery):
    def success(self) -> Fraction:
        return Fraction(1, 2)


TEA = System("tea", "Tea Party", "Manners decide.", Guest, HostFirst(), Manners(), CoinToss, moves=(Pour,))
