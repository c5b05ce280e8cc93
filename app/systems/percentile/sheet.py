"""A Percentile character."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from app.rules import Choice, Meter, Prose, Sheet, StatName, Units, _, distinct, units_of
from app.rules.attacks import stats_without_attack, weapon_named_after
from app.rules.choice import DIFFICULTY
from app.systems.percentile.benchmarks import COVER, MOVE, level_label, size, status
from app.systems.percentile.checks import EDGE, KIND, Die
from app.systems.percentile.conditions import CONDITIONS, FADING, Condition, all_odds, hindrance, odds
from app.systems.percentile.skills import NEEDS_SPECIALITY
from app.systems.percentile.stats import ABILITIES, modifier, rating
from app.systems.percentile.terms import TERMS
from app.systems.percentile.weapons import ARMOUR, UNARMED, Armour, Pool, Weapon, attack_with, listed

POOL_NAMES: dict[Pool, str] = {
    "body": TERMS.label("Body"),
    "mind": TERMS.label("Mind"),
    "spirit": TERMS.label("Spirit"),
}
# The two abilities that each pool's maximum comes from.
POOLS: dict[Pool, tuple[str, str]] = {
    "body": ("Constitution", "Size"),
    "mind": ("Intelligence", "Wisdom"),
    "spirit": ("Power", "Charisma"),
}
SHOCKS: dict[Pool, str] = {"body": _("Unconscious"), "mind": _("Insane"), "spirit": _("Demoralised")}
ORDINARY = 50
_UNARMED = listed(UNARMED)
# 55 is the one value with a modifier of 0 and the same chance on both dice.
NO_BONUS, NO_BONUS_VALUE = "No bonus", 55
Stat = Annotated[int, Field(ge=0, le=9999)]
Points = Annotated[int, Field(ge=0, le=1_000_000)]


class PercentileSheet(Sheet):
    version = 1
    passing = ("wounds", "conditions", "saves_called", "shock", "evading", "stable", "dead")
    harm = ("wounds", "shock", "stable", "dead")
    story = ("description", "gear", "notes")
    extra_stats = "skills"
    untrained = NO_BONUS
    game_terms = TERMS

    level: int = Field(1, title=_("Level"), ge=-1, le=999)
    die: Die = "d100"
    abilities: dict[str, Stat] = Field(dict.fromkeys(ABILITIES, ORDINARY), title=_("Abilities"))
    skills: dict[StatName, Stat] = Field({}, title=_("Skills"), max_length=100)
    # Storing what is lost, and not what is left, lets a pool follow its abilities while a hero is being made.
    wounds: dict[Pool, Points] = dict.fromkeys(POOLS, 0)
    maximums: dict[Pool, Annotated[int, Field(ge=1, le=1_000_000)]] = Field({}, title=_("Maximums"))
    conditions: dict[Condition, bool] = Field({}, description="False once Stunned has begun to cost its turn.")
    saves_called: dict[Condition, int] = Field({}, description="The last round with a save against each.")
    shock: dict[Pool, bool] = {}
    evading: bool = False
    stable: bool = False
    dead: bool = False
    weapons: dict[StatName, Weapon] = Field({}, title=_("Weapons"), max_length=50)
    armour: Armour = "none"
    resistances: dict[Pool, Points] = Field({}, title=_("Resistances"))
    luck_items: dict[StatName, Points] = Field({}, title=_("Items with Luck Points"), max_length=20)
    description: Prose = ""
    gear: Prose = ""
    notes: Prose = ""

    @model_validator(mode="after")
    def _names_are_sound(self) -> Self:
        if self.abilities.keys() != ABILITIES.keys():
            raise ValueError(_("Each of the abilities takes a number. They are {names}.", names=", ".join(ABILITIES)))
        distinct(self.abilities, self.skills, terms=TERMS)
        distinct(self.weapons, terms=TERMS)
        distinct(POOLS, self.luck_items, terms=TERMS)
        for name in NEEDS_SPECIALITY.intersection(self.skills):
            raise ValueError(
                _("{skill} takes a speciality, written like “{skill} (its name)”.", skill=TERMS.label(name))
            )
        for name, weapon in self.weapons.items():
            if weapon.stat not in self.stats:
                name, stat = TERMS.label(name), TERMS.label(weapon.stat)
                raise ValueError(_("{name} would use {stat}, so that must be on the sheet.", name=name, stat=stat))
        return self

    @property
    def stats(self) -> dict[str, int]:
        return self.abilities | self.skills

    def stat(self, name: str) -> int:
        value = self.skills.get(name, self.abilities.get(name, NO_BONUS_VALUE if name == NO_BONUS else None))
        return super().stat(name) if value is None else value

    @property
    def arms(self) -> dict[str, Weapon]:
        return self.weapons | {UNARMED: self.weapons.get(UNARMED) or _UNARMED}

    @property
    def incapacitated(self) -> bool:
        for pool, wounds in self.wounds.items():  # noqa: SIM110 - every roll asks, and `any` takes twice as long
            if wounds and wounds >= self._maximum(pool):
                return True
        return False

    @property
    def dying(self) -> bool:
        return not self.dead and not self.stable and self.incapacitated

    @property
    def is_dead(self) -> bool:
        return self.dead

    @property
    def is_blank(self) -> bool:
        """Skills do not count, since the campaign can put some on every new sheet."""
        return not self.weapons and set(self.abilities.values()) == {ORDINARY}

    @property
    def takes_turns(self) -> bool:
        return not self.dead

    @property
    def in_peril(self) -> bool:
        return self.dying or (bool(self.shock) and not self.dead)

    @property
    def may_die(self) -> bool:
        return self.dying or ("Ablaze" in self.conditions and not self.dead)

    @property
    def wearing_off(self) -> bool:
        """Whether the character is evading, or has a condition that a turn could end."""
        return not self.dead and (self.evading or any(name in self.conditions for name in (*FADING, "Stunned")))

    @property
    def minds_time(self) -> bool:
        return self.in_peril or self.wearing_off

    def imported(self, clock: int) -> Self:
        # These belong to the rounds of a fight in the other campaign.
        return self.model_copy(update={"saves_called": {}, "evading": False})

    def suggested(self, pool: Pool) -> int:
        first, second = POOLS[pool]
        return max(1, math.ceil((self.abilities[first] + self.abilities[second]) / 10))

    def _maximum(self, pool: Pool) -> int:
        return self.maximums.get(pool) or self.suggested(pool)

    def pool(self, pool: Pool) -> Meter:
        maximum = self._maximum(pool)
        return Meter(pool, POOL_NAMES[pool], max(0, maximum - self.wounds.get(pool, 0)), maximum)

    def meters(self) -> tuple[Meter, ...]:
        return tuple(map(self.pool, POOLS))

    def meter(self, meter_id: str) -> Meter | None:
        return next((self.pool(pool) for pool in POOLS if pool == meter_id), None)

    def with_meter(self, meter: Meter, value: int) -> Self:
        if value == meter.value:
            return self
        wounds: dict[Any, int] = {**self.wounds, meter.id: min(meter.maximum, max(0, meter.maximum - value))}
        sheet = self.model_copy(update={"wounds": wounds})
        stays_stable = self.stable and value > meter.value and sheet.incapacitated
        return sheet if stays_stable == self.stable else sheet.model_copy(update={"stable": False})

    def revived(self) -> Self:
        return self.model_copy(update={"dead": False})

    def tags(self) -> list[str]:
        if self.dead:
            return [_("Dead")]
        down = [_("Incapacitated"), _("Stable") if self.stable else _("Dying")] if self.incapacitated else []
        shocks = [_("{state} (shock)", state=name) for pool, name in SHOCKS.items() if pool in self.shock]
        evading = [_("Evading")] if self.evading else []
        return [*down, *shocks, *(CONDITIONS[name] for name in sorted(self.conditions)), *evading]

    def starting_value(self, field: str, key: str) -> object:
        if field != "weapons":
            return 60 if field == "skills" else 1
        stat = next((name for name in self.stats if name.casefold() == key.casefold()), None)
        return attack_with(stat, key) if stat else listed(key)

    def fields_with(self, field: str, key: str | None, value: object, part: str | None) -> dict[str, Any]:
        fields = super().fields_with(field, key, value, part)
        name = weapon_named_after(key, self.weapons) if field == "skills" and key and value is None else None
        # The skill's own attack goes with it. A real weapon stays, and so the removal is refused.
        if name and self.weapons[name].stat == key and not self.weapons[name].wielded:
            del fields["weapons"][name]
        return fields

    @property
    def luck_from(self) -> Choice:
        items = {name: TERMS.label(name) for name in self.luck_items}
        options = {"spirit": POOL_NAMES["spirit"], **items, "body": _("Body (strain)"), "mind": _("Mind (strain)")}
        return Choice("luck_from", _("Luck is paid from"), options, "spirit")

    def choices(self) -> tuple[Choice, ...]:
        return (DIFFICULTY, EDGE, KIND, self.luck_from)

    def chance(self, stat: str, picks: Mapping[str, str], luck: bool = False) -> float | None:
        value = self.stat(stat) if stat == NO_BONUS else self.stats.get(stat)
        return None if value is None else odds(value, self.die, hindrance(self.conditions, stat), picks, luck)

    def readings(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        units, stats = units_of(house_rules), self.stats
        hindered = [(name, value, hindrance(self.conditions, name)) for name, value in stats.items()]
        return {
            "chances": {name: all_odds(value, self.die, by, False) for name, value, by in hindered},
            "with_luck": {name: all_odds(value, self.die, by, True) for name, value, by in hindered},
            "modifiers": {name: modifier(value) for name, value in stats.items()},
            "ratings": {name: rating(value) for name, value in stats.items()},
            "names": list(stats),
            "hints": ABILITIES,
            "size": size(stats["Size"], units),
            "status": status(stats["Status"]),
            "level": level_label(self.level),
            "suggested": {pool: self.suggested(pool) for pool in POOLS},
            "armours": ARMOUR,
            "units": units,
            "damage": self._damage(),
            "bare_hands": {} if self.weapons else {UNARMED: _UNARMED.model_dump()},
            "areas": self._areas(units),
            "listed_ranges": {name: listed(name).ranges(name, units) for name in self.weapons},
            "without_attack": stats_without_attack(["Power", *self.skills], self.weapons),
            "conditions": tuple(CONDITIONS),
            "shocks": SHOCKS,
        }

    def actions(self, house_rules: Mapping[str, str]) -> dict[str, Any]:
        units = units_of(house_rules)
        return {
            "weapons": self._damage(),
            "areas": self._areas(units),
            "stats": list(self.stats),
            "abilities": list(ABILITIES),
            "medical": max(filter(self.skills.get, ("First Aid", "Surgery")), key=self.stat, default="Education"),
            "conditions": sorted(self.conditions),
            "specials": tuple(CONDITIONS),
            "covers": COVER,
            "luck_from": self.luck_from.options,
            "move": MOVE[units],
            "units": units,
        }

    def _areas(self, units: Units) -> dict[str, dict[str, object]]:
        extents = {name: weapon.extent(name, units) for name, weapon in self.weapons.items()}
        return {name: extent.view(units) for name, extent in extents.items() if extent}

    def _damage(self) -> dict[str, str]:
        rows = ((name, *weapon.damage, modifier(self.stat(weapon.stat))) for name, weapon in self.arms.items())
        return {name: f"1d{sides}" + (f"{flat + bonus:+}" if flat + bonus else "") for name, sides, flat, bonus in rows}
