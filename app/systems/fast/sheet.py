"""A Fast RPG character, object or vehicle."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from app.rules import Choice, Meter, Prose, Sheet, StatName, Units, _, distinct, join, units_of
from app.rules.attacks import stats_without_attack, weapon_named_after
from app.rules.choice import DIFFICULTY
from app.systems.fast.aptitudes import APTITUDES, HARDY, QUICK, level_band, meaning
from app.systems.fast.arms import ARMOUR, COMMON_WEAPONS, DAMAGE, FISTS, Armour, Weapon, attack_with
from app.systems.fast.distances import BANDS, MOVE, reach_in_words
from app.systems.fast.tasks import KIND, MODIFIERS, chance
from app.systems.fast.terms import TERMS

UNSKILLED = "No aptitude"
_LONGEST_DRAIN = 6 * 60
_HIT_POINTS = TERMS.label("Hit points")
_BARE_HANDS = {FISTS: Weapon(weight="light")}
Bonus = Annotated[int, Field(ge=-99, le=999)]
Bonuses = Annotated[dict[StatName, Bonus], Field(max_length=50)]


class FastSheet(Sheet):
    version = 1
    passing = ("wounds", "stable", "dead", "luck_returns")
    harm = ("wounds", "stable", "dead")
    story = ("description", "goals", "gear", "notes")
    announced = ("level", "max_hp")
    extra_stats = "custom"
    untrained = UNSKILLED
    game_terms = TERMS

    kind: Literal["creature", "object"] = "creature"
    level: int = Field(5, title=_("Level"), ge=0, le=9999)
    aptitudes: dict[str, Bonus] = Field(dict.fromkeys(APTITUDES, 0), title=_("Aptitudes"))
    custom: Bonuses = Field({}, title=_("Aptitudes"))
    powers: Bonuses = Field({}, title=_("Powers"))
    # Storing what is lost, and not what is left, lets a new point in an aptitude add its hit points at once.
    wounds: int = Field(0, title=_("Lost hit points"), ge=0, le=2_000_000)
    max_hp: int | None = Field(None, title=_("Maximum hit points"), ge=1, le=1_000_000)
    stable: bool = False
    dead: bool = Field(False, description="For an object: ruined.")
    luck_returns: int | None = Field(None, ge=0, le=2**53, description="On the story clock, while Luck is drained.")
    weapons: dict[StatName, Weapon] = Field({}, title=_("Weapons"), max_length=50)
    armour: Armour = "none"
    shield: bool = False
    initiative: StatName | None = None
    description: Prose = ""
    goals: Prose = ""
    gear: Prose = ""
    notes: Prose = ""

    @model_validator(mode="after")
    def _names_are_sound(self) -> Self:
        if self.aptitudes.keys() != APTITUDES.keys():
            names = ", ".join(APTITUDES)
            raise ValueError(_("Each of the common aptitudes takes a number. They are {names}.", names=names))
        distinct([UNSKILLED], self.aptitudes, self.custom, self.powers, terms=TERMS)
        distinct([FISTS], self.weapons, terms=TERMS)
        stats = self.stats
        for user, stat in ((_("Initiative"), self.initiative), *((n, w.aptitude) for n, w in self.weapons.items())):
            if stat is not None and stat not in stats:
                name, stat = TERMS.label(user), TERMS.label(stat)
                raise ValueError(_("{name} would use {stat}, so that must be on the sheet.", name=name, stat=stat))
        return self

    @property
    def stats(self) -> dict[str, int]:
        return self.aptitudes | self.custom | self.powers | {"Luck": self.luck, UNSKILLED: 0}

    @property
    def luck(self) -> int:
        return self.aptitudes["Luck"] if self.luck_returns is None else min(self.aptitudes["Luck"], 0)

    @property
    def arms(self) -> dict[str, Weapon]:
        return self.weapons | _BARE_HANDS

    @property
    def formula_hp(self) -> int:
        return max(1, 2 * (self._aptitude_points + sum(self.aptitudes[name] for name in HARDY)))

    @property
    def points_spent(self) -> int:
        return self._aptitude_points + math.ceil(sum(self.powers.values()) / 2)

    @property
    def _aptitude_points(self) -> int:
        return sum(self.aptitudes.values()) + sum(self.custom.values())

    @property
    def initiative_aptitude(self) -> str:
        return self.initiative or max(QUICK, key=self.aptitudes.__getitem__)

    @property
    def hp(self) -> Meter:
        maximum = self.max_hp or self.formula_hp
        return Meter("hp", _HIT_POINTS, maximum - self.wounds, maximum)

    @property
    def down(self) -> bool:
        return self.dead or self.hp.value <= 0

    @property
    def is_dead(self) -> bool:
        return self.kind == "creature" and self.dead

    @property
    def is_blank(self) -> bool:
        return not (self.weapons or self.max_hp or any(self.stats.values()))

    @property
    def takes_turns(self) -> bool:
        return self.kind == "creature" and not self.dead

    @property
    def in_peril(self) -> bool:
        return self.wounds > 0 and self.takes_turns and not self.stable and self.down

    @property
    def minds_time(self) -> bool:
        return self.luck_returns is not None or self.in_peril

    def exported(self, clock: int) -> Self:
        if self.luck_returns is None:
            return self
        return self.model_copy(update={"luck_returns": max(0, self.luck_returns - clock)})

    def imported(self, clock: int) -> Self:
        if self.luck_returns is None:
            return self
        # Files from earlier versions hold a time on the other campaign's clock.
        return self.model_copy(update={"luck_returns": clock + min(self.luck_returns, _LONGEST_DRAIN)})

    def meters(self) -> tuple[Meter, ...]:
        return (self.hp,)

    def with_meter(self, meter: Meter, value: int) -> Self:
        hurt = value < meter.value
        ruined = hurt and self.kind == "object" and meter.value <= 0
        stable = self.stable and not hurt and value <= 0
        wounds = max(0, meter.maximum - value)
        return self.model_copy(update={"wounds": wounds, "stable": stable, "dead": self.dead or ruined})

    def revived(self) -> Self:
        return self.model_copy(update={"dead": False})

    def tags(self) -> list[str]:
        if not self.down:
            return []
        if self.kind == "object":
            return [_("Ruined") if self.dead else _("Inoperable")]
        return [_("Dead")] if self.dead else [_("Unconscious"), _("Stable") if self.stable else _("Dying")]

    def starting_value(self, field: str, key: str) -> object:
        if field != "weapons":
            return 0 if field == "custom" else 1
        listed = COMMON_WEAPONS.get(weapon_named_after(key, COMMON_WEAPONS) or "")
        if power := next((name for name in self.powers if name.casefold() == key.casefold()), None):
            return listed.model_copy(update={"aptitude": power}) if listed else attack_with(power)
        return listed or Weapon()

    def fields_with(self, field: str, key: str | None, value: object, part: str | None) -> dict[str, Any]:
        fields = super().fields_with(field, key, value, part)
        if field == "powers" and key and value is None and not weapon_named_after(key, COMMON_WEAPONS):
            # Only the attack as the power made it goes too. Anything else may be a real weapon, and blocks the removal.
            name = weapon_named_after(key, self.weapons)
            if name and self.weapons[name] == attack_with(key):
                del fields["weapons"][name]
        return fields

    def choices(self) -> tuple[Choice, ...]:
        return (DIFFICULTY, KIND)

    def offers_luck(self, bonus: int) -> bool:
        return self.luck > max(bonus, 0)

    def can_roll(self, picks: Mapping[str, str]) -> bool:
        """Whether the character can make this kind of roll. An unconscious one still makes saving throws."""
        return not (self.dead if picks.get(KIND.id) == "save" else self.down)

    def meets(self, stat: str, minimum: str) -> bool:
        return minimum == "none" or (stat != "Luck" and self.stat(stat) >= int(minimum))

    def chance(self, stat: str, picks: Mapping[str, str], luck: bool = False) -> float | None:
        bonus, minimum = self.stats.get(stat), picks.get("minimum", "none")
        if bonus is None or not self.can_roll(picks) or not self.meets(stat, minimum):
            return None
        if luck and not self.offers_luck(bonus):
            return None
        return chance((self.luck if luck else bonus) + MODIFIERS[picks["difficulty"]])

    def readings(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        units, stats = units_of(house_rules), self.stats
        chances = {bonus: _chances(bonus) for bonus in set(stats.values())}
        return {
            "chances": {name: chances[bonus] for name, bonus in stats.items()},
            "with_luck": {name: chances[self.luck] for name, bonus in stats.items() if self.offers_luck(bonus)},
            "names": list(stats),
            "lucky": self.offers_luck(0),
            "hints": APTITUDES,
            "meanings": {name: meaning(name, bonus, units) for name, bonus in (self.aptitudes | self.custom).items()},
            "level_band": level_band(self.level),
            "formula_hp": self.formula_hp,
            "points_spent": self.points_spent,
            "spread": sum(bonus > 0 for bonus in (*self.aptitudes.values(), *self.custom.values())),
            "armours": ARMOUR,
            "protection": ARMOUR[self.armour] + self.shield,
            "initiative_aptitude": self.initiative_aptitude,
            "damage": DAMAGE,
            "bare_hands": {} if self.weapons or self.kind == "object" else {FISTS: _BARE_HANDS[FISTS].model_dump()},
            "units": units,
            "areas": self._areas(units),
            "to_place": self.kind == "creature" and self.points_spent < self.level,
            "without_attack": stats_without_attack(self.powers, self.weapons),
            "reaches": {band: reach_in_words(band, units) for band in BANDS},
            "bands": {band: join(", ", (row.label, reach_in_words(band, units))) for band, row in BANDS.items()},
        }

    def printed(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        return self.readings(house_rules) | {"band_names": {band: row.label for band, row in BANDS.items()}}

    def actions(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        units, stats, arms = units_of(house_rules), self.stats, self.arms
        return {
            "weapons": {
                name: join(", ", (DAMAGE[w.weight], reach_in_words(w.band, units))) for name, w in arms.items()
            },
            "areas": self._areas(units),
            "lucky_attack": any(self.offers_luck(stats[weapon.aptitude]) for weapon in arms.values()),
            "lucky_aid": self.offers_luck(stats["Medical"]),
            "state": self.tags(),
            "dying": self.in_peril,
            "move": MOVE[units],
            "units": units,
        }

    def _areas(self, units: Units) -> dict[str, dict[str, object]]:
        extents = {name: weapon.extent(name, units) for name, weapon in self.weapons.items()}
        return {name: extent.view(units) for name, extent in extents.items() if extent}


def _chances(bonus: int) -> dict[str, float]:
    return {difficulty: chance(bonus + modifier) for difficulty, modifier in MODIFIERS.items()}
