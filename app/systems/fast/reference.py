"""The tables of the rules reference. Its prose is in templates/systems/fast/rules.html."""

from collections.abc import Mapping
from typing import cast

from app.rules import Topic, Units, _, join, number, pgettext
from app.rules.choice import DIFFICULTY
from app.rules.reference import labelled_rows, spans, speeds, table
from app.systems.fast import aptitudes, distances
from app.systems.fast.aptitudes import APTITUDES
from app.systems.fast.arms import ARMOUR
from app.systems.fast.distances import BANDS, reach_in_words
from app.systems.fast.examples import EXAMPLES
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import MODIFIERS, chance, successes
from app.systems.fast.terms import TERMS

_WEAPONS = (
    (_("Light"), _("Half of 1d6, rounded up"), _("A fist, a stone, a dagger")),
    (_("Medium"), "1d6", _("A sword, a bow, a pistol")),
    (_("Heavy"), "2d6", _("A polearm, an assault rifle")),
)
_ARMOUR_NAMES = {
    "none": pgettext("armour", "None"),
    "light": pgettext("armour", "Light"),
    "medium": pgettext("armour", "Medium"),
    "heavy": pgettext("armour", "Heavy"),
}
_ARMOUR_KINDS = {"light": _("Leather"), "medium": _("Chainmail"), "heavy": _("Plate")}
_POWERS = {
    "Divination": _("Knowing, all at once, what you asked"),
    "Enchantment": _("Planting emotions, devotion or a false past in someone"),
    "Healing": _("Bringing back lost hit points and abilities, and lifting sickness"),
    "Illusion": _("Making any of the senses report what is not there"),
    "Nature": _("Feeling and commanding the weather and ordinary living things"),
}


def topics(units: Units) -> tuple[Topic, ...]:
    armour = [(_ARMOUR_NAMES[name], ARMOUR[name], kind) for name, kind in _ARMOUR_KINDS.items()]
    return (
        table(
            _("Difficulty"),
            (_("Difficulty"), _("Added to the roll")),
            ((DIFFICULTY.options[name], f"{modifier:+}") for name, modifier in MODIFIERS.items()),
        ),
        table(
            _("Chances"),
            (_("Bonus and difficulty together"), _("In 36"), _("Chance of 8 or more")),
            ((f"{n:+}", successes(n), number(chance(n), ".0%")) for n in range(-5, 7)),
        ),
        table(_("Aptitudes"), (_("Aptitude"), _("Good for")), labelled_rows(APTITUDES, TERMS)),
        table(_("Example powers"), (_("Power"), _("Good for")), labelled_rows(_POWERS, TERMS)),
        table(_("Weapon damage"), (_("Weapon"), _("Damage"), _("Such as")), _WEAPONS),
        table(
            _("Armour"),
            (_("Armour"), _("Stops"), _("Such as")),
            (*armour, (_("Shield"), _("1 more"), _("Any, with or without armour"))),
            _("Armour comes off the damage of every hit, which never goes below 0."),
        ),
        table(
            _("Ranges"),
            (_("Range"), _("Up to"), _("For")),
            (
                (row.label, reach_in_words(band, units) if row.feet else _("Contact"), row.uses)
                for band, row in BANDS.items()
            ),
        ),
        speeds(_("Travel speeds"), distances.slower_than_light(units)),
        speeds(_("Faster-than-light travel"), distances.FTL),
        speeds(_("Hyperdrive"), distances.HYPERDRIVE, _("For stories that cross a whole galaxy.")),
        table(
            _("Level bands"),
            (_("Level"), _("Who that is")),
            zip(spans(list(aptitudes.LEVELS)), aptitudes.LEVELS.values(), strict=True),
        ),
        table(
            _("Example characters"),
            (_("Character"), _("Level"), _("Hit points"), _("Armour"), _("Aptitudes and powers")),
            (_example(name, cast(FastSheet, example.sheet)) for name, example in EXAMPLES.items()),
        ),
        _benchmark(_("General benchmarks"), aptitudes.GENERAL),
        _benchmark(_("Lore benchmarks"), aptitudes.LORE),
        _benchmark(_("Privilege benchmarks (medieval)"), aptitudes.MEDIEVAL_PRIVILEGE),
        _benchmark(_("Privilege benchmarks (modern)"), aptitudes.MODERN_PRIVILEGE),
        table(
            _("Strength benchmarks"),
            (_("Bonus"), _("Carries"), _("Lifts")),
            ((f"{bonus:+}", *aptitudes.carry_and_lift(bonus, units)) for bonus in aptitudes.STRENGTH),
            _("No human is stronger than {bonus:+}.", bonus=aptitudes.STRONGEST_HUMAN),
        ),
    )


def _benchmark(title: str, rows: Mapping[int, str]) -> Topic:
    note = _("A bonus that falls between two rows reads as the lower one.")
    return table(title, (_("Bonus"), _("Means")), ((f"{bonus:+}", text) for bonus, text in rows.items()), note)


def _example(name: str, sheet: FastSheet) -> tuple[object, ...]:
    overridden = _("{maximum} ({formula} by the formula)", maximum=sheet.max_hp, formula=sheet.formula_hp)
    bonuses = join(", ", (join(" ", (TERMS.label(stat), f"{bonus:+}")) for stat, bonus in sheet.stats.items() if bonus))
    hit_points = overridden if sheet.max_hp else sheet.formula_hp
    return TERMS.label(name), sheet.level, hit_points, _ARMOUR_NAMES[sheet.armour], bonuses
