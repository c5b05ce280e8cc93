"""An attack, from the choice of weapons to the hit points lost."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import Attempt, Card, Gap, Id, Moment, Move, Refusal, StatName, chosen, sums, units_of
from app.systems.fast.arms import ARMOUR, DAMAGE, FISTS, Weapon, Weight, paired
from app.systems.fast.ranges import BAND_NAMES, reach_in_words, reaches
from app.systems.fast.rolls import Hero, require_awake, task
from app.systems.fast.tasks import DIFFICULTY, d6


class Attack(Move):
    """Fast RPG: roll to hit, roll damage, share it among the targets, and apply it through their armour."""

    label = "Attack"
    amendable = (DIFFICULTY,)

    type: Literal["fast_attack"]
    character: Id
    weapon: StatName
    second: StatName | None = Field(None, description="A weapon in the other hand. It may be the same one again.")
    targets: list[Id] = Field(max_length=50)
    shares: list[Annotated[int, Field(ge=0, le=100)]] | None = Field(
        None, title="Split (such as 2:1)", description="A ratio such as [2, 1]."
    )
    distance: int | None = Field(None, ge=0, description="To the farthest target, in the campaign's unit.")
    picks: dict[Id, Id] = Field({}, description="`difficulty`.")
    luck: bool = False

    def play(self, moment: Moment) -> None:
        attacker: Hero = moment.own(self.character)
        targets: list[Hero] = [moment.known(target) for target in dict.fromkeys(self.targets)]
        if not targets:
            raise Refusal("Pick a target first.")
        shares = self.shares or [1] * len(targets)
        if len(shares) != len(targets) or not any(shares):
            raise Refusal(f"A split needs one number for each of the {len(targets)} targets, and not all 0.")
        require_awake(moment, attacker)
        names = [self.weapon, *filter(None, [self.second])]
        gaps = [moment.gap(attacker, target, self.distance) for target in targets]
        weapons = [self._wielded(moment, attacker, name, gaps) for name in names]
        for target in targets:
            moment.require_line(attacker, target, melee=any(arm.band in ("touching", "melee") for arm in weapons))
        weight = self._weight(moment, attacker, weapons)
        moment.spend_action(attacker)
        attempt = Attempt(weapons[0].aptitude, chosen(self.amendable, self.picks), self.luck)
        title = f"{' and '.join(names)} at {', '.join(target.name for target in targets)}"
        if task(moment, attacker, attempt, title, ("Hit", "Miss")):
            _hit(moment, attacker, weight, targets, shares)

    def _wielded(self, moment: Moment, attacker: Hero, name: str, gaps: list[Gap]) -> Weapon:
        weapon = attacker.sheet.arms.get(name)
        if weapon is None:
            raise Refusal(f"{attacker.name} has no weapon called “{name}”.")
        units = units_of(moment.house_rules)
        limit = f"{BAND_NAMES[weapon.band].lower()} range ({reach_in_words(weapon.band, units)})"
        moment.require(all(reaches(weapon.band, gap, units) for gap in gaps), f"{name}: the target is beyond {limit}.")
        return weapon

    def _weight(self, moment: Moment, attacker: Hero, weapons: list[Weapon]) -> Weight:
        heavy, shield = any(weapon.weight == "heavy" for weapon in weapons), attacker.sheet.shield
        if len(weapons) == 1:
            moment.require(not (heavy and shield), "A heavy weapon needs both hands, so put the shield down first.")
            return weapons[0].weight
        moment.require(FISTS not in (self.weapon, self.second), "Fists do not count as one of two weapons.")
        moment.require(not heavy, "A heavy weapon needs both hands, so it cannot be one of two weapons.")
        moment.require(not shield, "Two weapons need both hands, so put the shield down first.")
        return paired(weapons[0].weight, weapons[1].weight)


def _hit(moment: Moment, attacker: Hero, weight: Weight, targets: list[Hero], shares: list[int]) -> None:
    pieces, rolled = sums(DAMAGE[weight], d6(2 if weight == "heavy" else 1, moment.dice))
    damage, note = ((rolled + 1) // 2, "rounded up") if weight == "light" else (rolled, "")
    parts = _split(damage, shares)
    shared = f"Shared out as {' + '.join(map(str, parts))}" if len(parts) > 1 else ""
    moment.tell(Card("Damage", pieces, damage, shared, target=note), attacker, "Dice not shown")
    for target, part in zip(targets, parts, strict=True):
        _wound(moment, attacker, target, part)


def _split(damage: int, shares: list[int]) -> list[int]:
    """The remainder goes to the first who has a share."""
    parts = [damage * share // sum(shares) for share in shares]
    parts[next(index for index, share in enumerate(shares) if share)] += damage - sum(parts)
    return parts


def _wound(moment: Moment, attacker: Hero, target: Hero, damage: int) -> None:
    sheet = target.sheet
    pieces, through = sums(str(damage), (), [("armour", -ARMOUR[sheet.armour]), ("shield", -sheet.shield)])
    pieces = pieces if len(pieces) > 1 else ()
    loss = max(0, through)
    target.sheet = sheet.with_meter(sheet.hp, sheet.hp.value - loss)
    state = ", ".join(target.sheet.tags())
    left = ". ".join(filter(None, [f"Hit points {sheet.hp.value} → {target.sheet.hp.value}", state]))
    if loss:
        moment.tell(Card(target.name, pieces, loss, left, "harm"), target, state or target.sheet.health(), attacker)
    else:
        card = Card(target.name, pieces, 0, "No harm", target="never below 0" if through else "")
        moment.tell(card, target, by=attacker)
