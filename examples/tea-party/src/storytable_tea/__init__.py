"""Tea Party: a whole game, with no hit points, no numeric initiative and one move of its own."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from app.dice import Dice
from app.rules import (
    Attempt,
    Card,
    Event,
    Figure,
    Id,
    Moment,
    Move,
    OddsQuery,
    Place,
    Referee,
    Sheet,
    System,
    TurnOrder,
    _,
)

POURED = Event("tea.poured", "{name} pours for {guest}.")


class Guest(Sheet):
    version = 2
    passing = ("cups",)

    host: bool = False
    cups: int = 0

    @classmethod
    def upgrade(cls, fields: dict[str, Any], version: int) -> dict[str, Any]:
        if version == 1:
            # Version 1 knew only whether a guest had been served.
            fields["cups"] = 1 if fields.pop("served", False) else 0
        return fields

    @property
    def stats(self) -> Mapping[str, int]:
        return {"Small talk": 0}

    def chance(self, stat: str, picks: Mapping[str, str], luck: bool = False) -> float | None:
        return None if luck else 0.5

    def tags(self) -> list[str]:
        return [_("Has tea")] if self.cups else []


class HostFirst(TurnOrder[Guest]):
    def place(self, figure: Figure[Guest], dice: Dice) -> tuple[Place, Card | None]:
        return Place(figure.id), None

    def opener(self, figures: Sequence[Figure[Guest]]) -> Figure[Guest] | None:
        return next((figure for figure in figures if figure.sheet.host), None)


class Manners(Referee[Guest]):
    def check(self, moment: Moment, figure: Figure[Guest], attempt: Attempt) -> None:
        figure.sheet.stat(attempt.stat)
        verdict = _("Charming") if moment.dice(2) == 2 else _("Awkward")
        moment.tell(Card(attempt.stat, verdict=verdict, chance=0.5), figure)

    def fight_ends(self, moment: Moment, figure: Figure[Guest]) -> None:
        figure.change(cups=0)


class Pour(Move):
    """Tea Party: fill someone's cup."""

    label = _("Pouring")

    type: Literal["tea_pour"]
    character: Id
    targets: list[Id]

    def play(self, moment: Moment) -> None:
        pourer = moment.own(self.character)
        moment.spend_action(pourer)
        for guest in map(moment.known, self.targets):
            moment.require(guest.sheet.cups < 2, _("{name} has had enough tea.", name=guest.name))
            guest.change(cups=guest.sheet.cups + 1)
            moment.say(POURED(name=pourer.name, guest=guest.name))


class CoinToss(OddsQuery):
    def success(self) -> Fraction:
        return Fraction(1, 2)


TEA = System("tea", "Tea Party", _("Manners decide."), Guest, HostFirst(), Manners(), CoinToss, moves=(Pour,))
