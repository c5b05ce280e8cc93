"""Fast RPG in brief, and its tables."""

from collections.abc import Mapping
from typing import cast

from app.rules.reference import FIGHTS, X_CARD, Topic, Units, prose, spans, speeds, table
from app.systems.fast import benchmarks, travel
from app.systems.fast.aptitudes import APTITUDES, HARDY, QUICK
from app.systems.fast.arms import ARMOUR
from app.systems.fast.examples import EXAMPLES
from app.systems.fast.ranges import BAND_NAMES, MOVE, Band, reach_in_words
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import MODIFIERS, TARGET, chance

_WEAPONS = (
    ("Light", "Half of 1d6, rounded up", "A fist, a stone, a dagger"),
    ("Medium", "1d6", "A sword, a bow, a pistol"),
    ("Heavy", "2d6", "A polearm, an assault rifle"),
)
_ARMOUR_KINDS = {"light": "Leather", "medium": "Chainmail", "heavy": "Plate"}
_RANGE_USES: dict[Band, str] = {
    "touching": "Anything in your grip or attached to you",
    "melee": "Hand weapons, if you are free to step in",
    "throwing": "Stones and daggers",
    "short": "Bows, pistols and shotguns",
    "long": "Rifles and beam weapons",
    "distant": "Cannon and other big guns",
}
_POWERS = {
    "Divination": "Knowing, all at once, what you asked",
    "Enchantment": "Planting emotions, devotion or a false past in someone",
    "Healing": "Bringing back lost hit points and abilities, and lifting sickness",
    "Illusion": "Making any of the senses report what is not there",
    "Nature": "Feeling and commanding the weather and ordinary living things",
}
_BETWEEN_ROWS = "A bonus that falls between two rows reads as the lower one."


def topics(units: Units) -> tuple[Topic, ...]:
    return (*_rolls(), *_heroes(), *_fights(units), *_tables(units), *_benchmarks(units))


def _rolls() -> tuple[Topic, ...]:
    return (
        prose(
            "How to play",
            "The game master (GM) sets each scene, and everyone else speaks for one of the heroes. Nobody "
            "wins: heroes chase their own goals, and the tale that comes of it is the point.",
            "Dice come out only when something is at stake. First say how you go about it, and why: what you "
            "hope will happen. The GM can overrule any number or outcome.",
            "You need a sheet for each hero, a few six-sided dice, an X-Card each, somewhere to keep notes, "
            "and an outline of the adventure for the GM. Fast RPG comes from epicsavingthrow.com.",
        ),
        X_CARD,
        prose(
            "Task rolls",
            f"Roll 2d6, add the one best aptitude that fits, and adjust for difficulty. On {TARGET} or more "
            "you get what you were after.",
            f"On {TARGET - 1} or less the GM picks: you fail, or you manage it at a cost in time, equipment or injury.",
        ),
        prose("Saving throws", "To escape some harm, or soften it, roll just as you would for a task."),
        prose(
            "Restricted tasks",
            "Some things cannot be tried without training. The GM names an aptitude and a minimum, usually "
            "+1, and anyone below it gets no roll. Luck never meets that minimum.",
        ),
        prose(
            "Teamwork",
            "Everyone in the team rolls 2d6. Take the best member's pair and add the team's best bonus, "
            "whoever has it.",
        ),
        prose(
            "Opposed rolls",
            f"Each side rolls. The top total wins, provided that it reaches {TARGET}; if none does, nobody "
            f"wins. Those who share a top total of {TARGET} or more roll again.",
        ),
        prose(
            "Luck",
            "With Luck of +1 or more, you may choose to roll it when it is higher than the aptitude that fits, "
            "or when none fits. It cannot qualify you for a restricted task.",
            "Fail such a roll and your Luck is +0 until 1d6 minutes have passed in the story, at ten rounds "
            "a minute. Then it returns by itself. Your maximum hit points stay as they were.",
        ),
    )


def _heroes() -> tuple[Topic, ...]:
    return (
        prose(
            "New heroes and levels",
            "A new hero is level 5, and has five points to share among at least three aptitudes.",
            "The GM grants a level when the story turns a corner or a hero achieves a goal. Each level "
            "brings one more point to place.",
        ),
        prose(
            "Powers and custom aptitudes",
            "A power is a named bonus that rolls like an aptitude and brings no hit points. Two points of "
            "powers use up one point of level, rounded up.",
            "A campaign can add aptitudes and skills of its own. They give 2 hit points a point.",
        ),
        prose(
            "Hit points",
            f"Each point of aptitude gives 2 hit points, or 4 if it is in {_either(HARDY)}. Negative bonuses "
            "subtract, but the maximum is never less than 1. A sheet may set a different maximum.",
        ),
    )


def _fights(units: Units) -> tuple[Topic, ...]:
    return (
        prose(
            "Initiative",
            f"As every round begins, each hero rolls 2d6 and adds {_either(QUICK)}, whichever is best, "
            f"unless the sheet names another. On {TARGET} or more they go ahead of the non-player "
            "characters; otherwise they go after them.",
            "Within either group the higher total goes first, then the higher bonus. Non-player characters "
            "do not roll: the GM puts them in order.",
        ),
        prose(
            "Turns and movement",
            f"A round is roughly 6 seconds. On your turn, move up to {MOVE[units]} {units} and act once, or "
            f"give up the action and move {2 * MOVE[units]} {units}.",
            "You go half as far if you crawl, climb or swim, and half as far over hindering ground such as "
            "ice, bog, debris or a crowd. With both, you go a quarter as far.",
        ),
        FIGHTS,
        prose(
            "Attacks",
            f"An attack is one action and one task roll, however many blows it stands for. On {TARGET} or "
            "more, roll damage. Anything lower just misses: there is no hit at a cost.",
            "The target's armour comes off the damage, and what is left comes off its hit points.",
            "A heavy weapon takes both hands, which rules out a shield or a second weapon.",
        ),
        prose(
            "Two weapons",
            "With a weapon in each hand you still attack once. The damage is one step above the lighter "
            "weapon's, and never below the heavier's: a pair of daggers deals 1d6, a pair of swords 2d6.",
            "You cannot use a shield as well, and fists do not count.",
        ),
        prose(
            "Several targets",
            "Roll once to hit and once for damage. Unless the attacker shares it out differently, the damage "
            "is split evenly, with the remainder going to the first target named. Each target's armour "
            "applies to its own share.",
        ),
        prose(
            "Dying",
            "Hit points can go negative. Anyone on 0 or fewer is unconscious, and rolls 1d6 as each of their "
            "own turns ends: a 1 is death.",
            "A successful Medical task stops those rolls until they next lose hit points. They wake once "
            "they have at least 1.",
        ),
        prose(
            "Rest and healing",
            "An hour's rest gives the living 1 hit point back, up to their maximum. If others look after "
            "them, each hour also gives the best Medical bonus among those carers, if it is positive.",
        ),
        prose(
            "Objects and repairs",
            "A device or vehicle on 0 or fewer hit points stops working, or goes out of control. Damage it "
            "again in that state and it is ruined for good.",
            "An hour of mending gives back 1 hit point, plus the best Tech bonus among those at work, if it "
            "is positive.",
        ),
    )


def _tables(units: Units) -> tuple[Topic, ...]:
    armour = [(name.title(), ARMOUR[name], kind) for name, kind in _ARMOUR_KINDS.items()]
    return (
        table(
            "Difficulty",
            ("Difficulty", "Added to the roll"),
            ((name.title(), f"{modifier:+}") for name, modifier in MODIFIERS.items()),
        ),
        table(
            "Chances",
            ("Bonus and difficulty together", "In 36", f"Chance of {TARGET} or more"),
            ((f"{n:+}", chance(n) * 36, f"{float(chance(n)):.0%}") for n in range(-5, 7)),
        ),
        table("Aptitudes", ("Aptitude", "Good for"), APTITUDES.items()),
        table("Example powers", ("Power", "Good for"), _POWERS.items()),
        table("Weapon damage", ("Weapon", "Damage", "Such as"), _WEAPONS),
        table(
            "Armour",
            ("Armour", "Stops", "Such as"),
            (*armour, ("Shield", "1 more", "Any, with or without armour")),
            "Armour comes off the damage of every hit, which never goes below 0.",
        ),
        table(
            "Ranges",
            ("Range", "Up to", "For"),
            ((name, reach_in_words(band, units).capitalize(), _RANGE_USES[band]) for band, name in BAND_NAMES.items()),
        ),
        speeds("Travel speeds", travel.slower_than_light(units)),
        speeds("Faster-than-light travel", travel.FTL),
        speeds("Hyperdrive", travel.HYPERDRIVE, "For stories that cross a whole galaxy."),
        table(
            "Level bands",
            ("Level", "Who that is"),
            zip(spans(list(benchmarks.LEVELS)), benchmarks.LEVELS.values(), strict=True),
        ),
        table(
            "Example characters",
            ("Character", "Level", "Hit points", "Armour", "Aptitudes and powers"),
            (_example(name, cast(FastSheet, example.sheet)) for name, example in EXAMPLES.items()),
        ),
    )


def _benchmarks(units: Units) -> tuple[Topic, ...]:
    return (
        _benchmark("General benchmarks", benchmarks.GENERAL),
        _benchmark("Lore benchmarks", benchmarks.LORE),
        *(_benchmark(f"Privilege benchmarks ({era.lower()})", rows) for era, rows in benchmarks.PRIVILEGE.items()),
        table(
            "Strength benchmarks",
            ("Bonus", "Carries", "Lifts"),
            ((f"{bonus:+}", *benchmarks.carry_and_lift(bonus, units)) for bonus in benchmarks.STRENGTH),
            f"No human is stronger than {benchmarks.STRONGEST_HUMAN:+}.",
        ),
    )


def _benchmark(title: str, rows: Mapping[int, str]) -> Topic:
    return table(title, ("Bonus", "Means"), ((f"{n:+}", text) for n, text in rows.items()), _BETWEEN_ROWS)


def _example(name: str, sheet: FastSheet) -> tuple[object, ...]:
    hit_points = f"{sheet.max_hp} ({sheet.formula_hp} by the formula)" if sheet.max_hp else sheet.formula_hp
    bonuses = ", ".join(f"{stat} {bonus:+}" for stat, bonus in sheet.stats.items() if bonus)
    return name, sheet.level, hit_points, sheet.armour.title(), bonuses


def _either(names: tuple[str, ...]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}"
