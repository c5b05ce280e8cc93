"""Heroes roll each round: 8 or more acts before the non-player characters, 7 or less after them."""

from typing import cast

from app.dice import Dice
from app.rules import Card, Combatant, Place, TurnOrder
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import TARGET, roll_2d6

BEFORE, OPPONENTS, AFTER = range(3)


class Initiative(TurnOrder):
    def place(self, combatant: Combatant, dice: Dice) -> tuple[Place, Card | None]:
        if combatant.npc:
            return Place(combatant.id, (OPPONENTS,)), None
        sheet = cast(FastSheet, combatant.sheet)
        aptitude = sheet.initiative_aptitude
        bonus = sheet.bonuses[aptitude]
        pieces, total = roll_2d6([(aptitude, bonus)], dice)
        group = BEFORE if total >= TARGET else AFTER
        return Place(combatant.id, (group, -total, -bonus), total), Card(combatant.name, pieces, total)
