"""Heroes roll each round: 8 or more acts before the non-player characters, 7 or less after them."""

from collections.abc import Mapping

from app.dice import Dice
from app.rules import Card, Choice, Figure, Place, TurnOrder, _, sums
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import TARGET, d6

BEFORE, OPPONENTS, AFTER = range(3)
ROLLED_BY = Choice(
    "initiative",
    _("Initiative is rolled"),
    {"together": _("For everyone at once"), "players": _("By each player")},
    "together",
)


class Initiative(TurnOrder[FastSheet]):
    def place(self, figure: Figure[FastSheet], dice: Dice) -> tuple[Place, Card | None]:
        if figure.npc:
            return Place(figure.id, (OPPONENTS,)), None
        aptitude = figure.sheet.initiative_aptitude
        bonus = figure.sheet.stat(aptitude)
        pieces, total = sums("2d6", d6(2, dice), [(aptitude, bonus)])
        group, when = (BEFORE, _("before foes")) if total >= TARGET else (AFTER, _("after foes"))
        return Place(figure.id, (group, -total, -bonus), total), Card(figure.name, pieces, total, target=when)

    def players_roll(self, house_rules: Mapping[str, str]) -> bool:
        return house_rules.get(ROLLED_BY.id) == "players"
