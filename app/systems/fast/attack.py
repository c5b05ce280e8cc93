"""An attack, from the choice of weapons to the hit points lost."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import Attempt, Card, Gap, Id, Moment, Move, Refusal, StatName, _, chosen, sums, units_of
from app.rules.choice import DIFFICULTY
from app.rules.harm import meter_change, resisted, tell_wound
from app.systems.fast.arms import ARMOUR, DAMAGE, FISTS, Weapon, Weight, paired
from app.systems.fast.distances import BANDS, reach_in_words, reaches
from app.systems.fast.rolls import Character, require_awake, roll_task
from app.systems.fast.tasks import d6


class Attack(Move):
    """Fast RPG: roll to hit, roll damage, share it among the targets, and apply it through their armour."""

    label = _("Attack")
    amendable = (DIFFICULTY,)
    type: Literal["fast_attack"]
    character: Id
    weapon: StatName
    second: StatName | None = Field(None, description="A weapon in the other hand. It may be the same one again.")
    targets: list[Id] = Field(max_length=50)
    shares: list[Annotated[int, Field(ge=0, le=100)]] | None = Field(
        None, title=_("Split (such as 2:1)"), description="A ratio such as [2, 1]."
    )
    distance: int | None = Field(
        None, ge=0, title=_("Distance"), description="To the farthest target, in the campaign's unit."
    )
    picks: dict[Id, Id] = Field({}, description="`difficulty`.")
    luck: bool = False

    def play(self, moment: Moment) -> None:
        attacker: Character = moment.own(self.character)
        targets: list[Character] = [moment.known(target) for target in dict.fromkeys(self.targets)]
        if not targets:
            raise Refusal(_("Pick a target first."))
        shares = self.shares or [1] * len(targets)
        if len(shares) != len(targets) or not any(shares):
            raise Refusal(_("A split needs one number for each target ({n} now), and not all 0.", n=len(targets)))
        require_awake(moment, attacker)
        names = [self.weapon, *filter(None, [self.second])]
        gaps = [moment.gap(attacker, target, self.distance) for target in targets]
        weapons = [self._wielded(moment, attacker, name, gaps) for name in names]
        for target in targets:
            moment.require_line(attacker, target, melee=any(arm.band in ("touching", "melee") for arm in weapons))
        weight = self._weight(moment, attacker, weapons)
        moment.spend_action(attacker)
        attempt = Attempt(weapons[0].aptitude, chosen(self.amendable, self.picks), self.luck)
        arms = _("{first} and {second}", first=self.weapon, second=self.second) if self.second else self.weapon
        title = _("{weapon} at {target}", weapon=arms, target=", ".join(target.name for target in targets))
        if roll_task(moment, attacker, attempt, title, (_("Hit"), _("Miss"))):
            _hit(moment, attacker, weight, targets, shares)

    def _wielded(self, moment: Moment, attacker: Character, name: str, gaps: list[Gap]) -> Weapon:
        if (weapon := attacker.sheet.arms.get(name)) is None:
            raise Refusal(_("{name} has no weapon called “{weapon}”.", name=attacker.name, weapon=name))
        units = units_of(moment.house_rules)
        if not all(reaches(weapon.band, gap, units) for gap in gaps):
            band, reach = BANDS[weapon.band].phrase, reach_in_words(weapon.band, units)
            rule = _("{weapon}: the target is beyond {range} ({reach}).", weapon=name, range=band, reach=reach)
            moment.require(False, rule)
        return weapon

    def _weight(self, moment: Moment, attacker: Character, weapons: list[Weapon]) -> Weight:
        heavy, shield = any(weapon.weight == "heavy" for weapon in weapons), attacker.sheet.shield
        if len(weapons) == 1:
            moment.require(not (heavy and shield), _("A heavy weapon needs both hands, so put the shield down first."))
            return weapons[0].weight
        moment.require(FISTS not in (self.weapon, self.second), _("Fists do not count as one of two weapons."))
        moment.require(not heavy, _("A heavy weapon needs both hands, so it cannot be one of two weapons."))
        moment.require(not shield, _("Two weapons need both hands, so put the shield down first."))
        return paired(weapons[0].weight, weapons[1].weight)


def _hit(moment: Moment, attacker: Character, weight: Weight, targets: list[Character], shares: list[int]) -> None:
    pieces, rolled = sums(DAMAGE[weight], d6(2 if weight == "heavy" else 1, moment.dice))
    damage, note = ((rolled + 1) // 2, _("rounded up")) if weight == "light" else (rolled, "")
    parts = _split(damage, shares)
    shared = _("Shared out as {parts}", parts=" + ".join(map(str, parts))) if len(parts) > 1 else ""
    moment.tell(Card(_("Damage"), pieces, damage, shared, target=note), attacker, _("Dice not shown"))
    for target, part in zip(targets, parts, strict=True):
        _wound(moment, attacker, target, part)


def _split(damage: int, shares: list[int]) -> list[int]:
    """Divide damage in the ratio of `shares`. The remainder goes to the first target who has a share."""
    parts = [damage * share // sum(shares) for share in shares]
    parts[next(index for index, share in enumerate(shares) if share)] += damage - sum(parts)
    return parts


def _wound(moment: Moment, attacker: Character, target: Character, damage: int) -> None:
    sheet = target.sheet
    pieces, loss = resisted(damage, [(_("armour"), ARMOUR[sheet.armour]), (_("shield"), sheet.shield)])
    target.sheet = sheet.with_meter(sheet.hp, sheet.hp.value - max(0, loss))
    if loss > 0:
        card = Card(target.name, pieces, loss, meter_change(sheet.hp, target.sheet.hp), "harm")
        tell_wound(moment, target, card, target.sheet.tags(), attacker)
    else:
        card = Card(target.name, pieces, 0, _("No harm"), target=_("never below 0") if loss else "")
        moment.tell(card, target, by=attacker)
