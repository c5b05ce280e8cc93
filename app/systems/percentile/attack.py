"""An attack, from its edge to the hit points lost or the condition gained."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pydantic import Field

from app.dice import Dice, Face, Piece
from app.rules import (
    Aim,
    Attempt,
    Blast,
    Card,
    Gap,
    Id,
    Moment,
    Move,
    Refusal,
    StatName,
    Tone,
    _,
    chosen,
    labelled,
    sums,
)
from app.rules.attacks import MAX_CAUGHT, attack_title, picked_targets, require_within
from app.rules.choice import DIFFICULTY
from app.rules.harm import resisted
from app.rules.reference import Units, in_units, units_of
from app.systems.percentile.checks import EDGE, VERDICTS
from app.systems.percentile.conditions import CONDITIONS, Condition
from app.systems.percentile.harm import (
    COVERED,
    EVADING,
    SHOCK_SAVE,
    can_evade,
    hit,
    require_evading_left_to_gm,
    resistances,
    shock_save,
)
from app.systems.percentile.rolls import SUCCESSES, Character, check
from app.systems.percentile.stats import modifier
from app.systems.percentile.terms import TERMS
from app.systems.percentile.weapons import MELEE_REACH, Pool, Weapon

_VERDICTS = VERDICTS | {"critical": _("Critical hit"), "success": _("Hit"), "failure": _("Miss")}
_HINDER_MELEE: tuple[Condition, ...] = ("Blinded", "Prone")
_WEIGHT_BONUSES = {"light": _("light"), "basic": _("basic"), "heavy": _("heavy"), "superheavy": _("superheavy")}


class _Swing(NamedTuple):
    """All that bears on the roll to hit, beside the attacker's sheet."""

    stat: str
    picks: tuple[tuple[str, str], ...]
    luck: bool
    edges: tuple[tuple[str, str], ...]
    physical: bool


class _Blow(NamedTuple):
    """All that bears on what a hit does to one target, beside its sheet and the damage."""

    pool: Pool
    cover: str
    evading: bool
    special: Condition | None
    save: str


def one_target(moment: Moment, targets: list[str]) -> Character:
    if len(targets) != 1:
        raise Refusal(_("Pick one target.") if targets else _("Pick a target first."))
    return moment.known(targets[0])


class Attack(Move):
    """Percentile: check to hit, roll damage, and apply it through the target's resistance."""

    label = _("Attack")
    amendable = (DIFFICULTY, EDGE, COVERED, EVADING, SHOCK_SAVE)
    type: Literal["percentile_attack"]
    character: Id
    weapon: StatName
    targets: list[Id] = Field(
        [], max_length=MAX_CAUGHT, description="One, or with no map several for a weapon with an area."
    )
    area: Aim | None = Field(None, description="Attack everyone in it, in place of `targets`.")
    picks: dict[Id, Id] = Field(
        {}, description="`difficulty`, `edge`, `cover`, `luck_from`; the GM's `evading` and `shock_save`."
    )
    luck: bool = False
    pool: Pool | None = Field(None, description="The weapon's own, unless given.")
    distance: int | None = Field(None, ge=0, title=_("Distance"), description="In the campaign's unit.")
    special: Condition | None = Field(None, description="Rolled with disadvantage, and applied in place of damage.")
    unseen: bool = Field(False, description="The target does not know of it, so cannot evade it.")

    def play(self, moment: Moment) -> None:
        self.prepare(moment)()

    def prepare(self, moment: Moment) -> Callable[[], None]:
        attacker: Character = moment.own(self.character)
        if (weapon := attacker.sheet.arms.get(self.weapon)) is None:
            raise Refusal(_("{name} has no weapon called “{weapon}”.", name=attacker.name, weapon=self._label))
        if self.area:
            gap, targets, unseen = self._caught(moment, attacker, weapon, self.area)
        else:
            gap, targets, unseen = self._picked(moment, attacker, weapon)
        # An attack on several is aimed at the ground, so no one target bears on the roll.
        only = None if self.area or len(targets) > 1 else targets[0]
        save = shock_save(moment, only, self.picks)
        picks = chosen((DIFFICULTY, EDGE, COVERED, EVADING, save, attacker.sheet.luck_from), self.picks)
        require_evading_left_to_gm(moment, picks)
        evades = [can_evade(moment, target, attacker, picks, self.unseen) for target in targets + unseen]
        edges = self._edges(moment, attacker, only, weapon, gap)
        moment.spend_action(attacker)
        title = attack_title(moment, self._label, targets, self.area)
        swing = _Swing(weapon.stat, tuple(picks.items()), self.luck, tuple(edges.items()), weapon.wielded)
        name, pool = self.weapon, self.pool or weapon.pool
        blows = [
            (target, _Blow(pool, picks["cover"], evading, self.special, picks[save.id]))
            for target, evading in zip(targets + unseen, evades, strict=True)
        ]

        def roll() -> None:
            if (tone := moment.step(_roll_to_hit, attacker, swing, title=title)) in SUCCESSES:
                damage = moment.step(_roll_damage, attacker, name, tone == "critical")
                for target, blow in blows:
                    moment.step(_land, target, blow, damage, attacker=attacker)

        return roll

    @property
    def _label(self) -> str:
        return TERMS.label(self.weapon)

    def _caught(self, moment: Moment, attacker: Character, weapon: Weapon, area: Aim) -> Blast:
        if own := weapon.extent(self.weapon, units_of(moment.house_rules)):
            require_within(moment, self._label, own, area)
        else:
            rule = _("{weapon} hits one target. To attack an area, give it one on the sheet.", weapon=self._label)
            moment.require(moment.gm, rule)
        return moment.blast(attacker, area, self.distance, melee=not weapon.ranged)

    def _picked(self, moment: Moment, attacker: Character, weapon: Weapon) -> Blast:
        """The one target. With no map to aim on, a weapon that has an area takes all who are said to be in it."""
        several = len(self.targets) > 1 and weapon.extent(self.weapon, units_of(moment.house_rules))
        targets = picked_targets(moment, self.targets) if several else [one_target(moment, self.targets)]
        gaps = [moment.gap(attacker, target, self.distance) for target in targets]
        if several and not moment.gm:
            rule = _("On a map, aim {weapon} with the Area tool.", weapon=self._label)
            moment.require(all(gap.adjacent is None for gap in gaps), rule)
        for target in targets:
            moment.require_line(attacker, target, melee=not weapon.ranged)
        return Blast(max(gaps, key=lambda gap: gap.distance), targets, [])

    def _edges(
        self, moment: Moment, attacker: Character, target: Character | None, weapon: Weapon, gap: Gap
    ) -> dict[str, str]:
        """The edge that each circumstance of the attack gives, by its description."""
        own, edges = attacker.sheet.conditions, dict[str, str]()
        if not weapon.ranged:
            edges |= {CONDITIONS[name]: "disadvantage" for name in _HINDER_MELEE if name in own}
        elif "Blinded" in own:
            moment.require(False, _("{name} is Blinded, and cannot aim a ranged attack.", name=attacker.name))
        if self._is_far(moment, weapon, gap):
            edges[_("Past the effective range")] = "disadvantage"
        if target and "Prone" in target.sheet.conditions:
            edges[_("{name} is Prone", name=target.name)] = "disadvantage" if weapon.ranged else "advantage"
        if self.special:
            edges[_("Special attack, {condition}", condition=CONDITIONS[self.special])] = "disadvantage"
        return edges

    def _is_far(self, moment: Moment, weapon: Weapon, gap: Gap) -> bool:
        units = units_of(moment.house_rules)
        place = weapon.range_at(gap, self.weapon, units)
        if place == "beyond":
            moment.require(False, _out_of_reach(self.weapon, weapon, gap, units))
        return weapon.ranged and place != "effective"


def _out_of_reach(name: str, weapon: Weapon, gap: Gap, units: Units) -> str:
    label = TERMS.label(name)
    if (maximum := weapon.ranges(name, units)[1]) is not None:
        return _("{weapon} cannot reach past its maximum of {reach}.", weapon=label, reach=in_units(maximum, units))
    if gap.adjacent is None:
        return _("{weapon} cannot reach past {reach}.", weapon=label, reach=in_units(MELEE_REACH[units], units))
    return _("{weapon} cannot reach past the next cell.", weapon=label)


def _roll_to_hit(moment: Moment, attacker: Character, swing: _Swing, title: str) -> Tone:
    attempt = Attempt(swing.stat, dict(swing.picks), swing.luck)
    return check(moment, attacker, attempt, title, dict(swing.edges), _VERDICTS, swing.physical)


def rolled_damage(weapon: Weapon, stat: int, critical: bool, dice: Dice) -> tuple[tuple[Piece, ...], int]:
    sides, flat = weapon.damage
    bonuses = [(_WEIGHT_BONUSES[weapon.weight], flat), (TERMS.label(weapon.stat), modifier(stat))]
    pieces, base = sums(f"1d{sides}", [Face(dice(sides), sides)], bonuses)
    if critical:
        pieces, base = (Piece("("), *pieces, labelled(") × 2", _("critical"))), 2 * base
    return pieces, max(0, base)


def _roll_damage(moment: Moment, attacker: Character, name: str, critical: bool) -> int:
    weapon = attacker.sheet.arms[name]
    pieces, damage = rolled_damage(weapon, attacker.sheet.stat(weapon.stat), critical, moment.dice)
    moment.tell(Card(_("Damage"), pieces, damage), attacker, _("Rolled in secret"))
    return damage


def _land(moment: Moment, target: Character, blow: _Blow, damage: int, attacker: Character) -> None:
    resisting = resistances(moment, target, blow.pool, blow.cover, blow.evading)
    if blow.special:
        pieces, loss = resisted(damage, resisting)
        if loss > 0:
            target.change(conditions=target.sheet.conditions | {blow.special: True})
            verdict = _("{condition}, in place of damage", condition=CONDITIONS[blow.special])
            moment.tell(Card(target.name, pieces, loss, verdict, "harm"), target, by=attacker)
            return
    hit(moment, target, blow.pool, damage, resisting, blow.save, attacker)
