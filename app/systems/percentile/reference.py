"""The tables of the rules reference. Its prose is in templates/systems/percentile/rules.html."""

from collections.abc import Iterator, Mapping

from app.rules import Topic, Units, _, in_units, join, pgettext
from app.rules.choice import DIFFICULTY
from app.rules.reference import labelled_rows, spans, speeds, table
from app.systems.percentile import benchmarks
from app.systems.percentile.benchmarks import paces
from app.systems.percentile.checks import Check
from app.systems.percentile.harm import COVER_NAMES
from app.systems.percentile.sheet import POOL_NAMES, POOLS
from app.systems.percentile.skills import NEEDS_SPECIALITY, SKILLS
from app.systems.percentile.stats import ABILITIES, RATINGS
from app.systems.percentile.terms import TERMS
from app.systems.percentile.weapons import ARMOUR, DAMAGE, OTHER_ATTACKS, WEAPONS, Listed

_POOL_USES = {
    "body": _("Wounds, exhaustion and life itself"),
    "mind": _("Concentration, strain and staying sane"),
    "spirit": _("Fortune, uncanny power and resisting taint"),
}
_ARMOUR_NAMES = {
    "light": pgettext("armour", "Light"),
    "medium": pgettext("armour", "Medium"),
    "heavy": pgettext("armour", "Heavy"),
    "superheavy": pgettext("armour", "Superheavy"),
}
_WEIGHTS = {
    "light": _("Light"),
    "basic": _("Basic"),
    "heavy": _("Heavy"),
    "superheavy": _("Superheavy"),
}
_ARMOUR_KINDS = {
    "light": _("A hazmat suit or a coat of leather"),
    "medium": _("Mail or Kevlar"),
    "heavy": _("Full plate or bomb disposal gear"),
    "superheavy": _("A battlesuit"),
}
_COVER_KINDS = {
    "poor": _("A door or a partition"),
    "fair": _("Bulletproof glass, an inch and a half thick"),
    "good": _("A big sandbag, or an inch of steel"),
    "excellent": _("Six inches of concrete"),
    "great": _("The hull of a starship"),
}


def topics(units: Units) -> tuple[Topic, ...]:
    return (*_characters(units), *_equipment(units), *_skills())


def _characters(units: Units) -> tuple[Topic, ...]:
    return (
        table(
            _("Difficulty"),
            (_("Difficulty"), _("d100: added to the stat"), _("d20: total needed")),
            (_difficulty(name) for name in DIFFICULTY.options),
        ),
        table(
            _("Abilities"),
            (_("Ability"), _("Covers")),
            labelled_rows(ABILITIES, TERMS),
            _("Abilities start at 50. A stat can be anything from 0 upwards."),
        ),
        table(_("Ratings"), (_("Stat"), _("Rating"), _("Means")), _spanned(RATINGS)),
        table(
            _("Hit points"),
            (_("Pool"), _("Stands for"), _("Suggested maximum")),
            ((POOL_NAMES[pool], _POOL_USES[pool], _suggestion(*pair)) for pool, pair in POOLS.items()),
            _("Round the suggestion up, to at least 1. A sheet may set any other maximum."),
        ),
        table(
            _("Levels"),
            (_("Level"), _("Person"), _("On a par with")),
            _spanned(benchmarks.LEVELS),
            _("A level only describes. It changes no roll."),
        ),
        table(
            _("Size"),
            (_("Size"), _("Height"), _("Rough weight")),
            ((stat, *benchmarks.height_and_weight(stat, units)) for stat in benchmarks.SIZES),
            _("A Size that falls between two rows reads as the lower one."),
        ),
        table(
            _("Status"),
            (_("Status"), _("Place in society")),
            zip(spans(list(benchmarks.STATUSES)), benchmarks.STATUSES.values(), strict=True),
        ),
        speeds(_("Travel speeds"), paces(units)),
    )


def _equipment(units: Units) -> tuple[Topic, ...]:
    return (
        table(
            _("Damage"),
            (_("Weight"), _("A listed weapon"), _("Any other attack")),
            ((_WEIGHTS[weight], _dice(*DAMAGE[weight]), _dice(10, OTHER_ATTACKS[weight])) for weight in DAMAGE),
            _(
                "Add the modifier of Combat or of a fitting skill. In melee you may use Strength instead. With a "
                "ranged weapon or a light melee weapon, though not unarmed, you may use Dexterity."
            ),
        ),
        table(
            _("Weapons"),
            (_("Weapon"), _("Weight"), _("Damage"), _("Effective range"), _("Maximum range")),
            (_weapon(name, weapon, units) for name, weapon in WEAPONS.items()),
        ),
        table(
            _("Armour"),
            (_("Armour"), _("Stops"), _("Such as")),
            ((_ARMOUR_NAMES[name], ARMOUR[name], kind) for name, kind in _ARMOUR_KINDS.items()),
        ),
        table(
            _("Cover"),
            (_("Cover"), _("Stops"), _("Such as")),
            ((COVER_NAMES[name], benchmarks.COVER[name], kind) for name, kind in _COVER_KINDS.items()),
        ),
    )


def _skills() -> tuple[Topic, ...]:
    return (
        table(
            _("Skills"),
            (_("Group"), _("Skills")),
            # Semicolons, since some names have a comma in them.
            ((group, join("; ", map(TERMS.label, names))) for group, names in SKILLS.items()),
            _(
                "Which skills a character has depends on the setting and on their past. A new one starts at 60. A "
                "campaign can add its own, and can give a set to everyone, as a present-day story might with driving "
                "and computers."
            ),
            _(
                "These need a speciality, as in Weapons (Firearms): {skills}.",
                skills=join(", ", map(TERMS.label, sorted(NEEDS_SPECIALITY))),
            ),
            _("The Espionage group comes from the game Top Secret, and the others from Envoy."),
        ),
    )


def _suggestion(first: str, second: str) -> str:
    return join("", ("(", TERMS.label(first), " + ", TERMS.label(second), ") / 10"))


def _difficulty(name: str) -> tuple[object, ...]:
    shift, target = (Check(0, die, name, "none").target for die in ("d100", "d20"))
    return DIFFICULTY.options[name], f"{shift:+}", target


def _spanned(rows: Mapping[int, tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    return ((span, *row) for span, row in zip(spans(list(rows)), rows.values(), strict=True))


def _dice(sides: int, bonus: int) -> str:
    return f"1d{sides} {'-' if bonus < 0 else '+'} {abs(bonus)}" if bonus else f"1d{sides}"


def _weapon(name: str, weapon: Listed, units: Units) -> tuple[str, ...]:
    unlisted = _("The GM decides") if weapon.ranged else _("Melee")
    ranges = (in_units(far[units], units) if far else unlisted for far in (weapon.effective, weapon.maximum))
    return TERMS.label(name), _WEIGHTS[weapon.weight], _dice(*DAMAGE[weapon.weight]), *ranges
