"""An attack, from its edge to the hit points lost or the condition gained."""

from typing import Literal

from pydantic import Field

from app.dice import Face, Piece
from app.rules import Attempt, Card, Id, Moment, Move, Refusal, StatName, chosen, sums, units_of
from app.systems.percentile.arms import MELEE_REACH, Pool, Weapon
from app.systems.percentile.checks import DIFFICULTY, EDGE
from app.systems.percentile.harm import COVERED, EVADING, SHOCK_SAVE, can_evade, hit, resistances, shock_save, through
from app.systems.percentile.hindrances import Condition
from app.systems.percentile.rolls import MADE, Hero, check
from app.systems.percentile.stats import modifier

_VERDICTS = {"critical": "Critical hit", "success": "Hit", "failure": "Miss", "fumble": "Critical failure"}


def one_target(moment: Moment, targets: list[str]) -> Hero:
    if len(targets) != 1:
        raise Refusal("Pick one target." if targets else "Pick a target first.")
    return moment.known(targets[0])


class Attack(Move):
    """Percentile: check to hit, roll damage, and apply it through the target's resistance."""

    label = "Attack"
    amendable = (DIFFICULTY, EDGE, COVERED, EVADING, SHOCK_SAVE)

    type: Literal["percentile_attack"]
    character: Id
    weapon: StatName
    targets: list[Id] = Field(description="The one target.")
    picks: dict[Id, Id] = Field(
        {}, description="`difficulty`, `edge`, `cover`, `luck_from`; the GM's `evading` and `shock_save`."
    )
    luck: bool = False
    pool: Pool | None = Field(None, description="The weapon's own, unless given.")
    distance: int | None = Field(None, ge=0, description="In the campaign's unit.")
    special: Condition | None = Field(None, description="Rolled with disadvantage, and applied in place of damage.")
    unseen: bool = Field(False, description="The target does not know of it, so cannot evade it.")

    def play(self, moment: Moment) -> None:
        attacker: Hero = moment.own(self.character)
        target = one_target(moment, self.targets)
        weapon = attacker.sheet.arms.get(self.weapon)
        if weapon is None:
            raise Refusal(f"{attacker.name} has no weapon called “{self.weapon}”.")
        save = shock_save(moment, target, self.picks)
        picks = chosen((DIFFICULTY, EDGE, COVERED, EVADING, save, attacker.sheet.luck_from), self.picks)
        evades = can_evade(moment, target, attacker, picks, self.unseen)
        edges = self._edges(moment, attacker, target, weapon)
        moment.spend_action(attacker)
        attempt, title = Attempt(weapon.stat, picks, self.luck), f"{self.weapon} at {target.name}"
        tone = check(moment, attacker, attempt, title, edges, _VERDICTS, physical=weapon.wielded)
        if tone not in MADE:
            return
        pool = self.pool or weapon.pool
        damage = _damage(moment, attacker, weapon, critical=tone == "critical")
        resisting = resistances(moment, target, pool, picks["cover"], evades)
        pieces, loss = through(damage, resisting)
        if self.special and loss:
            target.change(conditions=target.sheet.conditions | {self.special: True})
            card = Card(target.name, pieces, loss, f"{self.special}, in place of damage", "harm")
            moment.tell(card, target, by=attacker)
        else:
            hit(moment, target, pool, damage, resisting, picks[save.id], attacker)

    def _edges(self, moment: Moment, attacker: Hero, target: Hero, weapon: Weapon) -> dict[str, str]:
        mine, edges = attacker.sheet.conditions, dict[str, str]()
        if weapon.ranged:
            moment.require("Blinded" not in mine, f"{attacker.name} is Blinded, and cannot aim a ranged attack.")
        else:
            edges |= {name: "disadvantage" for name in ("Blinded", "Prone") if name in mine}
        if self._is_far(moment, attacker, target, weapon):
            edges["Past the effective range"] = "disadvantage"
        if "Prone" in target.sheet.conditions:
            edges[f"{target.name} is Prone"] = "disadvantage" if weapon.ranged else "advantage"
        if self.special:
            edges[f"Special attack, {self.special}"] = "disadvantage"
        return edges

    def _is_far(self, moment: Moment, attacker: Hero, target: Hero, weapon: Weapon) -> bool:
        units = units_of(moment.house_rules)
        gap = moment.gap(attacker, target, self.distance)
        moment.require_line(attacker, target, melee=not weapon.ranged)
        place = weapon.at(gap, self.weapon, units)
        if place == "beyond":
            maximum = weapon.ranges(self.weapon, units)[1]
            usual = f"{MELEE_REACH[units]} {units}" if gap.adjacent is None else "the next cell"
            limit = usual if maximum is None else f"its maximum of {maximum:,} {units}"
            moment.require(False, f"{self.weapon} cannot reach past {limit}.")
        return weapon.ranged and place != "effective"


def _damage(moment: Moment, attacker: Hero, weapon: Weapon, critical: bool) -> int:
    sides, flat = weapon.damage
    bonuses = [(weapon.weight, flat), (weapon.stat, modifier(attacker.sheet.stat(weapon.stat)))]
    pieces, base = sums(f"1d{sides}", [Face(moment.dice(sides), sides)], bonuses)
    if critical:
        pieces, base = (Piece("("), *pieces, Piece(") × 2 [critical]")), 2 * base
    moment.tell(Card("Damage", pieces, max(0, base)), attacker, "Rolled in secret")
    return max(0, base)
