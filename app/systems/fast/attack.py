"""An attack, from the choice of weapons to the hit points lost."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.dice import Dice, Piece
from app.rules import Aim, Attempt, Card, Gap, Id, Moment, Move, Refusal, StatName, _, chosen, sums, units_of
from app.rules.attacks import MAX_CAUGHT, attack_title, picked_targets, require_within
from app.rules.choice import DIFFICULTY
from app.rules.harm import meter_change, resisted, tell_wound
from app.systems.fast.arms import ARMOUR, DAMAGE, FISTS, Weapon, Weight, paired
from app.systems.fast.distances import BANDS, reach_in_words, reaches
from app.systems.fast.rolls import Character, require_awake, roll_task
from app.systems.fast.tasks import d6
from app.systems.fast.terms import TERMS

_VERDICTS = _("Hit"), _("Miss")
_ARMOUR, _SHIELD = _("armour"), _("shield")


class Attack(Move):
    """Fast RPG: roll to hit, roll damage, share it among the targets, and apply it through their armour."""

    label = _("Attack")
    amendable = (DIFFICULTY,)
    type: Literal["fast_attack"]
    character: Id
    weapon: StatName
    second: StatName | None = Field(None, description="A weapon in the other hand. It may be the same one again.")
    targets: list[Id] = Field([], max_length=MAX_CAUGHT)
    area: Aim | None = Field(None, description="Attack everyone in it, in place of `targets`.")
    shares: list[Annotated[int, Field(ge=0, le=100)]] | None = Field(
        None, title=_("Split (such as 2:1)"), description="A ratio such as [2, 1]."
    )
    distance: int | None = Field(
        None, ge=0, title=_("Distance"), description="To the farthest target, in the campaign's unit."
    )
    picks: dict[Id, Id] = Field({}, description="`difficulty`.")
    luck: bool = False

    def play(self, moment: Moment) -> None:
        self.prepare(moment)()

    def prepare(self, moment: Moment) -> Callable[[], None]:
        attacker: Character = moment.own(self.character)
        weapons = [_weapon(attacker, name) for name in self._names]
        melee = any(weapon.band in ("touching", "melee") for weapon in weapons)
        if self.area:
            targets, unseen = self._caught(moment, attacker, self.area, melee)
        else:
            targets, unseen = self._picked(moment, attacker, melee), []
        weight = self._weight(moment, attacker, weapons)
        moment.spend_action(attacker)
        aptitude, difficulty = weapons[0].aptitude, chosen(self.amendable, self.picks)[DIFFICULTY.id]
        arms = TERMS.label(self.weapon)
        if self.second:
            arms = _("{first} and {second}", first=arms, second=TERMS.label(self.second))
        title = attack_title(moment, arms, targets, self.area)
        shares, luck = tuple(self.shares or [1] * len(targets)), self.luck

        def roll() -> None:
            if moment.step(_roll_to_hit, attacker, aptitude, difficulty, luck, title=title):
                _hit(moment, attacker, weight, targets, shares, unseen)

        return roll

    @property
    def _names(self) -> list[str]:
        return [self.weapon, *filter(None, [self.second])]

    def _picked(self, moment: Moment, attacker: Character, melee: bool) -> list[Character]:
        targets: list[Character] = picked_targets(moment, self.targets)
        if self.shares and (len(self.shares) != len(targets) or not any(self.shares)):
            raise Refusal(_("A split needs one number for each target ({n} now), and not all 0.", n=len(targets)))
        require_awake(moment, attacker)
        gaps = [moment.gap(attacker, target, self.distance) for target in targets]
        for name in self._names:
            _require_range(moment, name, attacker.sheet.arms[name], gaps)
        for target in targets:
            moment.require_line(attacker, target, melee)
        return targets

    def _caught(
        self, moment: Moment, attacker: Character, area: Aim, melee: bool
    ) -> tuple[list[Character], list[Character]]:
        """Those in the area who are seen, and those who are not."""
        if self.shares:
            raise Refusal(_("An area shares its damage evenly. To split it, tick the targets instead."), field="shares")
        require_awake(moment, attacker)
        blast, units = moment.blast(attacker, area, self.distance, melee), units_of(moment.house_rules)
        for name in self._names:
            weapon = attacker.sheet.arms[name]
            if own := weapon.extent(name, units):
                require_within(moment, TERMS.label(name), own, area)
            # Any other weapon is aimed at each target in turn, so it must reach the whole area.
            gap = blast.gap if own or moment.gm else Gap(blast.gap.distance + area.size)
            _require_range(moment, name, weapon, [gap])
        return blast.seen, blast.unseen

    def _weight(self, moment: Moment, attacker: Character, weapons: list[Weapon]) -> Weight:
        heavy, shield = any(weapon.weight == "heavy" for weapon in weapons), attacker.sheet.shield
        if len(weapons) == 1:
            moment.require(not (heavy and shield), _("A heavy weapon needs both hands, so put the shield down first."))
            return weapons[0].weight
        moment.require(FISTS not in (self.weapon, self.second), _("Fists do not count as one of two weapons."))
        moment.require(not heavy, _("A heavy weapon needs both hands, so it cannot be one of two weapons."))
        moment.require(not shield, _("Two weapons need both hands, so put the shield down first."))
        return paired(weapons[0].weight, weapons[1].weight)


def _weapon(attacker: Character, name: str) -> Weapon:
    if (weapon := attacker.sheet.arms.get(name)) is None:
        raise Refusal(_("{name} has no weapon called “{weapon}”.", name=attacker.name, weapon=TERMS.label(name)))
    return weapon


def _require_range(moment: Moment, name: str, weapon: Weapon, gaps: list[Gap]) -> None:
    units = units_of(moment.house_rules)
    if not all(reaches(weapon.band, gap, units) for gap in gaps):
        band, reach = BANDS[weapon.band].phrase, reach_in_words(weapon.band, units)
        rule = _("{weapon}: the target is beyond {range} ({reach}).", weapon=TERMS.label(name), range=band, reach=reach)
        moment.require(False, rule)


def _roll_to_hit(moment: Moment, attacker: Character, aptitude: str, difficulty: str, luck: bool, title: str) -> bool:
    return roll_task(moment, attacker, Attempt(aptitude, {DIFFICULTY.id: difficulty}, luck), title, _VERDICTS)


def _hit(
    moment: Moment,
    attacker: Character,
    weight: Weight,
    targets: list[Character],
    shares: tuple[int, ...],
    unseen: list[Character],
) -> None:
    damage, parts = moment.step(_roll_damage, attacker, weight, shares)
    for target, part in zip(targets, parts, strict=True):
        moment.step(_wound, target, part, attacker=attacker)
    # Each of the unseen takes the share of one more target. If it lessened anyone else's, that would give it away.
    for target in unseen:
        _wound(moment, target, _split(damage, [1] * (len(targets) + 1))[-1], attacker)


def rolled_damage(weight: Weight, dice: Dice) -> tuple[tuple[Piece, ...], int]:
    pieces, rolled = sums(DAMAGE[weight], d6(2 if weight == "heavy" else 1, dice))
    return pieces, (rolled + 1) // 2 if weight == "light" else rolled


def _roll_damage(moment: Moment, attacker: Character, weight: Weight, shares: Sequence[int]) -> tuple[int, list[int]]:
    """The damage, and each target's part of it."""
    pieces, damage = rolled_damage(weight, moment.dice)
    parts, note = _split(damage, shares) if shares else [], _("rounded up") if weight == "light" else ""
    shared = _("Shared out as {parts}", parts=" + ".join(map(str, parts))) if len(parts) > 1 else ""
    moment.tell(Card(_("Damage"), pieces, damage, shared, target=note), attacker, _("Dice not shown"))
    return damage, parts


def _split(damage: int, shares: Sequence[int]) -> list[int]:
    """Divide damage in the ratio of `shares`. The remainder goes to the first target who has a share."""
    parts = [damage * share // sum(shares) for share in shares]
    parts[next(index for index, share in enumerate(shares) if share)] += damage - sum(parts)
    return parts


def resistances(target: Character) -> list[tuple[str, int]]:
    return [(_ARMOUR, ARMOUR[target.sheet.armour]), (_SHIELD, target.sheet.shield)]


def _wound(moment: Moment, target: Character, damage: int, attacker: Character) -> None:
    before = target.sheet.hp
    pieces, loss = resisted(damage, resistances(target))
    target.sheet = target.sheet.with_meter(before, before.value - max(0, loss))
    if loss > 0:
        card = Card(target.name, pieces, loss, meter_change(before, target.sheet.hp), "harm")
        tell_wound(moment, target, card, target.sheet.tags(), attacker)
    else:
        card = Card(target.name, pieces, 0, _("No harm"), target=_("never below 0") if loss else "")
        moment.tell(card, target, by=attacker)
