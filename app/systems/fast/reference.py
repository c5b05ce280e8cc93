"""Fast RPG in brief, and its tables."""

from collections.abc import Mapping
from typing import cast

from app.rules import Topic, Units, _, in_units
from app.rules.choice import DIFFICULTY
from app.rules.reference import FIGHTS, X_CARD, prose, spans, speeds, table
from app.systems.fast import aptitudes, distances
from app.systems.fast.aptitudes import APTITUDES
from app.systems.fast.arms import ARMOUR
from app.systems.fast.distances import BANDS, MOVE, reach_in_words
from app.systems.fast.examples import EXAMPLES
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import MODIFIERS, chance, successes

_WEAPONS = (
    (_("Light"), _("Half of 1d6, rounded up"), _("A fist, a stone, a dagger")),
    (_("Medium"), "1d6", _("A sword, a bow, a pistol")),
    (_("Heavy"), "2d6", _("A polearm, an assault rifle")),
)
_ARMOUR_NAMES = {"none": _("None"), "light": _("Light"), "medium": _("Medium"), "heavy": _("Heavy")}
_ARMOUR_KINDS = {"light": _("Leather"), "medium": _("Chainmail"), "heavy": _("Plate")}
_POWERS = {
    "Divination": _("Knowing, all at once, what you asked"),
    "Enchantment": _("Planting emotions, devotion or a false past in someone"),
    "Healing": _("Bringing back lost hit points and abilities, and lifting sickness"),
    "Illusion": _("Making any of the senses report what is not there"),
    "Nature": _("Feeling and commanding the weather and ordinary living things"),
}


def topics(units: Units) -> tuple[Topic, ...]:
    return (*_ROLLS, *_HEROES, *_fights(units), *_tables(units), *_benchmarks(units))


# fmt: off
_ROLLS = (
    prose(
        _("How to play"),
        _("The game master (GM) sets each scene, and everyone else speaks for one of the heroes. Nobody wins: heroes "
          "chase their own goals, and the tale that comes of it is the point."),
        _("Dice come out only when something is at stake. First say how you go about it, and why: what you hope will "
          "happen. The GM can overrule any number or outcome."),
        _("You need a sheet for each hero, a few six-sided dice, an X-Card each, somewhere to keep notes, and an "
          "outline of the adventure for the GM. Fast RPG comes from epicsavingthrow.com."),
    ),
    X_CARD,
    prose(
        _("Task rolls"),
        _("Roll 2d6, add the one best aptitude that fits, and adjust for difficulty. On 8 or more you get what you "
          "were after."),
        _("On 7 or less the GM picks: you fail, or you manage it at a cost in time, equipment or injury."),
    ),
    prose(_("Saving throws"), _("To escape some harm, or soften it, roll just as you would for a task.")),
    prose(
        _("Restricted tasks"),
        _("Some things cannot be tried without training. The GM names an aptitude and a minimum, usually +1, and "
          "anyone below it gets no roll. Luck never meets that minimum."),
    ),
    prose(
        _("Teamwork"),
        _("Everyone in the team rolls 2d6. Take the best member's pair and add the team's best bonus, whoever has it."),
    ),
    prose(
        _("Opposed rolls"),
        _("Each side rolls. The top total wins, provided that it reaches 8; if none does, nobody wins. Those who "
          "share a top total of 8 or more roll again."),
    ),
    prose(
        _("Luck"),
        _("With Luck of +1 or more, you may choose to roll it when it is higher than the aptitude that fits, or when "
          "none fits. It cannot qualify you for a restricted task."),
        _("Fail such a roll and your Luck is +0 until 1d6 minutes have passed in the story, at ten rounds a minute. "
          "Then it returns by itself. Your maximum hit points stay as they were."),
    ),
)


_HEROES = (
    prose(
        _("New heroes and levels"),
        _("A new hero is level 5, and has five points to share among at least three aptitudes."),
        _("The GM grants a level when the story turns a corner or a hero achieves a goal. Each level brings one more "
          "point to place."),
    ),
    prose(
        _("Powers and custom aptitudes"),
        _("A power is a named bonus that rolls like an aptitude and brings no hit points. Two points of powers use up "
          "one point of level, rounded up."),
        _("A campaign can add aptitudes and skills of its own. They give 2 hit points a point."),
    ),
    prose(
        _("Hit points"),
        _("Each point of aptitude gives 2 hit points, or 4 if it is in Constitution, Combat or Luck. Negative bonuses "
          "subtract, but the maximum is never less than 1. A sheet may set a different maximum."),
    ),
)


def _fights(units: Units) -> tuple[Topic, ...]:
    return (
        prose(
            _("Initiative"),
            _("As every round begins, each hero rolls 2d6 and adds Awareness, Dexterity or Combat, whichever is best, "
              "unless the sheet names another. On 8 or more they go ahead of the non-player characters; otherwise "
              "they go after them."),
            _("Within either group the higher total goes first, then the higher bonus. Non-player characters do not "
              "roll: the GM puts them in order."),
        ),
        prose(
            _("Turns and movement"),
            _(
                "A round is roughly 6 seconds. On your turn, move up to {move} and act once, or give up the action and "
                "move {double}.",
                move=in_units(MOVE[units], units),
                double=in_units(2 * MOVE[units], units),
            ),
            _("You go half as far if you crawl, climb or swim, and half as far over hindering ground such as ice, "
              "bog, debris or a crowd. With both, you go a quarter as far."),
        ),
        FIGHTS,
        prose(
            _("Attacks"),
            _("An attack is one action and one task roll, however many blows it stands for. On 8 or more, roll "
              "damage. Anything lower just misses: there is no hit at a cost."),
            _("The target's armour comes off the damage, and what is left comes off its hit points."),
            _("A heavy weapon takes both hands, which rules out a shield or a second weapon."),
        ),
        prose(
            _("Two weapons"),
            _("With a weapon in each hand you still attack once. The damage is one step above the lighter weapon's, "
              "and never below the heavier's: a pair of daggers deals 1d6, a pair of swords 2d6."),
            _("You cannot use a shield as well, and fists do not count."),
        ),
        prose(
            _("Several targets"),
            _("Roll once to hit and once for damage. Unless the attacker shares it out differently, the damage is "
              "split evenly, with the remainder going to the first target named. Each target's armour applies to its "
              "own share."),
        ),
        prose(
            _("Dying"),
            _("Hit points can go negative. Anyone on 0 or fewer is unconscious, and rolls 1d6 as each of their own "
              "turns ends: a 1 is death."),
            _("A successful Medical task stops those rolls until they next lose hit points. They wake once they have "
              "at least 1."),
        ),
        prose(
            _("Rest and healing"),
            _("An hour's rest gives the living 1 hit point back, up to their maximum. If others look after them, each "
              "hour also gives the best Medical bonus among those carers, if it is positive."),
        ),
        prose(
            _("Objects and repairs"),
            _("A device or vehicle on 0 or fewer hit points stops working, or goes out of control. Damage it again in "
              "that state and it is ruined for good."),
            _("An hour of mending gives back 1 hit point, plus the best Tech bonus among those at work, if it is "
              "positive."),
        ),
    )
# fmt: on


def _tables(units: Units) -> tuple[Topic, ...]:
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
            ((f"{n:+}", successes(n), f"{chance(n):.0%}") for n in range(-5, 7)),
        ),
        table(_("Aptitudes"), (_("Aptitude"), _("Good for")), APTITUDES.items()),
        table(_("Example powers"), (_("Power"), _("Good for")), _POWERS.items()),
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
    )


def _benchmarks(units: Units) -> tuple[Topic, ...]:
    return (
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
    bonuses = ", ".join(f"{stat} {bonus:+}" for stat, bonus in sheet.stats.items() if bonus)
    return name, sheet.level, overridden if sheet.max_hp else sheet.formula_hp, _ARMOUR_NAMES[sheet.armour], bonuses
