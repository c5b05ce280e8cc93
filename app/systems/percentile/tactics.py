"""How Percentile's combatants behave in a forecast."""

from functools import lru_cache

from app.rules import Moment, Move, Tactics, _
from app.rules.tactics import best_first, mean_loss, results_of
from app.systems.percentile.attack import Attack, rolled_damage
from app.systems.percentile.checks import Check
from app.systems.percentile.harm import COVERED, resistances
from app.systems.percentile.moves import Act
from app.systems.percentile.rolls import SUCCESSES, Character
from app.systems.percentile.sheet import PercentileSheet
from app.systems.percentile.weapons import Weapon


class PercentileTactics(Tactics[PercentileSheet]):
    stated = (
        _("Each turn is one attack, with the weapon that on average takes the largest share of a foe’s pool."),
        _("The turn always passes to the next in the list."),
        _("Anyone in shock does nothing until they recover, and can still be attacked. Anyone Prone stands up."),
    )
    left_out = (_("Luck, stabilising, choosing to evade, special attacks, effects, and putting out flames."),)

    def before_attacking(self, figure: Character) -> list[Move]:
        if "Prone" not in figure.sheet.conditions:
            return []
        return [Act(id="forecast", type="percentile_act", character=figure.id, act="stand")]

    def attacks(self, moment: Moment, figure: Character, target: Character) -> list[Move]:
        harm = {}
        for name, weapon in figure.sheet.arms.items():
            damage = _damage(weapon, figure.sheet.stat(weapon.stat), figure.sheet.die)
            loss = mean_loss(damage, resistances(moment, target, weapon.pool, COVERED.default, seen=False))
            harm[name] = loss / target.sheet.pool(weapon.pool).maximum
        return [
            Attack(id="forecast", type="percentile_attack", character=figure.id, weapon=name, targets=[target.id])
            for name in best_first(harm)
        ]


@lru_cache(maxsize=1024)
def _damage(weapon: Weapon, stat: int, die: str) -> dict[int, float]:
    """The chance that one attack hits and rolls each amount of damage."""
    check, chances = Check(stat, die), dict[int, float]()
    tones = results_of(lambda dice: check.outcome(dice(check.sides)))
    for tone in (tone for tone in tones if tone in SUCCESSES):
        for amount, chance in _after_hitting(weapon, stat, tone == "critical").items():
            chances[amount] = chances.get(amount, 0) + tones[tone] * chance
    return chances


def _after_hitting(weapon: Weapon, stat: int, critical: bool) -> dict[int, float]:
    return results_of(lambda dice: rolled_damage(weapon, stat, critical, dice)[1])
