"""How Fast RPG's combatants behave in a forecast."""

from functools import cache

from app.rules import Moment, Move, Tactics, _
from app.rules.choice import DIFFICULTY
from app.rules.tactics import best_first, mean_loss, results_of
from app.systems.fast.arms import Weight
from app.systems.fast.attack import Attack, resistances, rolled_damage
from app.systems.fast.rolls import Character
from app.systems.fast.sheet import FastSheet


class FastTactics(Tactics[FastSheet]):
    stated = (_("Each turn is one attack, with the weapon that does the most harm on average through the armour."),)
    left_out = (_("Luck, medical aid, two weapons at once, shared damage, and powers that have no attack."),)

    def attacks(self, moment: Moment, figure: Character, target: Character) -> list[Move]:
        sheet, picks = figure.sheet, {DIFFICULTY.id: DIFFICULTY.default}
        harm = {
            name: (sheet.chance(weapon.aptitude, picks) or 0) * mean_loss(_damage(weapon.weight), resistances(target))
            for name, weapon in sheet.arms.items()
        }
        return [
            Attack(id="forecast", type="fast_attack", character=figure.id, weapon=name, targets=[target.id])
            for name in best_first(harm)
        ]


@cache
def _damage(weight: Weight) -> dict[int, float]:
    return results_of(lambda dice: rolled_damage(weight, dice)[1])
