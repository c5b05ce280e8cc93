"""Percentile in brief, and its tables."""

from collections.abc import Iterator, Mapping

from app.rules import Topic, Units, _, in_units, join
from app.rules.choice import DIFFICULTY
from app.rules.reference import FIGHTS, X_CARD, prose, spans, speeds, table
from app.systems.percentile import benchmarks
from app.systems.percentile.benchmarks import MOVE, paces
from app.systems.percentile.checks import Check
from app.systems.percentile.harm import COVER_NAMES
from app.systems.percentile.sheet import POOL_NAMES, POOLS
from app.systems.percentile.skills import NEEDS_SPECIALITY, SKILLS
from app.systems.percentile.stats import ABILITIES, RATINGS, modifier
from app.systems.percentile.weapons import ARMOUR, DAMAGE, OTHER_ATTACKS, WEAPONS, Listed

_POOL_USES = {
    "body": _("Wounds, exhaustion and life itself"),
    "mind": _("Concentration, strain and staying sane"),
    "spirit": _("Fortune, uncanny power and resisting taint"),
}
_WEIGHTS = {
    "light": _("Light"),
    "basic": _("Basic"),
    "medium": _("Medium"),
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
    return (*_rolls(), *_fights(units), *_CONDITIONS, *_characters(units), *_equipment(units), *_skills())


# fmt: off
def _rolls() -> tuple[Topic, ...]:
    examples = (_("{stat} gives {modifier:+}", stat=stat, modifier=modifier(stat)) for stat in (50, 55, 75, 100))
    return (
        prose(
            _("How to play"),
            _("The game master (GM) sets the scene. Everyone else says what their character does, how they do it, and "
              "why. Leave the dice alone unless the result is in doubt and going wrong would make a better story. The "
              "GM can overrule any number or outcome."),
            _("The game borrows from D&D, Basic Role Playing, Marvel Multiverse, GURPS and Envoy."),
        ),
        X_CARD,
        prose(
            _("Checks"),
            _("A stat is an ability or a skill. Pick the best one that fits, and roll whichever die you like."),
            _("On d100, you succeed by rolling no higher than the stat, after adjusting it for difficulty. On d20, "
              "add the stat's modifier and reach the difficulty's target."),
            _("The GM may turn a failure into a success that comes at a cost."),
        ),
        prose(
            _("Stat modifiers"),
            _(
                "Add 2 to the stat, divide by 5, round down, and take away 11. So {examples}.",
                examples=join(", ", examples),
            ),
            _("Both dice then give the same odds when the stat is a multiple of 5, and are within 2 points of each "
              "other otherwise."),
        ),
        prose(
            _("Criticals"),
            _("Whatever the stat, a d100 showing 1 to 5 or a d20 showing 20 is a critical success. A d100 showing 96 "
              "to 100 or a d20 showing 1 is a critical failure. With two dice, the kept one counts."),
        ),
        prose(
            _("Advantage and disadvantage"),
            _("Either way you roll two dice. Advantage keeps the lower d100 or the higher d20; disadvantage keeps the "
              "other. Neither stacks, and any amount of one cancels any amount of the other."),
        ),
        prose(_("Saving throws"), _("A save is a check made to escape harm. It does not use up your action.")),
        prose(
            _("Opposed rolls"),
            _("Here the two dice give different odds, so the campaign chooses one for everybody. On d20, the default, "
              "the top total wins. On d100 the lowest roll among those who succeed wins, and if all fail, nobody "
              "does."),
            _("A critical success beats any other result, a critical failure never wins, and ties roll again."),
        ),
        prose(
            _("Effect"),
            _("When your check succeeds or your target fails a save, find out how much it achieves: 1d10, plus your "
              "modifier, minus the target's resistance. It is never less than 0."),
            _("In a fight, an effect on someone else takes your turn's action."),
        ),
        prose(
            _("Extended tasks"),
            _("A long job needs a total of effect, 20 unless the GM sets another, and anyone can add to it. Each "
              "attempt takes a round, a minute, an hour, a day or a week, as suits the job."),
        ),
        prose(
            _("Luck"),
            _("Before you roll, you can pay one point to cancel disadvantage, or to give a basic roll advantage. You "
              "can do so only once a roll."),
            _("Pay from Spirit or from an item's Luck Points. If you are straining body or mind, that pool can pay "
              "instead. Spending the last point in a pool incapacitates you."),
        ),
    )


def _fights(units: Units) -> tuple[Topic, ...]:
    return (
        prose(
            _("Initiative"),
            _("Whoever has the highest Dexterity opens each round, and the GM settles ties. After your turn, choose "
              "who follows from those still waiting. The GM chooses for non-player characters."),
            _("As a house rule, the last to act can choose who opens the next round."),
        ),
        prose(
            _("Turns and movement"),
            _(
                "A round is roughly 10 seconds, six to the minute. On your turn, move up to {move} and act once, or "
                "give up the action and move {double}.",
                move=in_units(MOVE[units], units),
                double=in_units(2 * MOVE[units], units),
            ),
        ),
        FIGHTS,
        prose(
            _("Attacks and damage"),
            _("An attack is a check, aimed at one pool: Body, Mind or Spirit. If it hits, roll the weapon's damage "
              "and add your modifier. A critical success doubles that sum."),
            _("Then take off the target's resistance. Whatever remains, if anything, comes out of the pool."),
        ),
        prose(
            _("Range"),
            _("Past a weapon's effective range you attack with disadvantage. Past its maximum you cannot attack at "
              "all."),
        ),
        prose(
            _("Resistance"),
            _("Armour, cover and evasion add together. Armour and cover guard only Body, but a character may have "
              "other resistances that guard Mind or Spirit."),
        ),
        prose(
            _("Evading"),
            _("Spend your action to evade, and until your next turn you have 5 more resistance against any attack "
              "that you are aware of. As a house rule, you gain your Dexterity modifier instead, or 0 if that is "
              "negative."),
        ),
        prose(
            _("Shock"),
            _("When one hit takes more than half of a pool's maximum without emptying it, make a save: Constitution "
              "for Body, Intelligence for Mind, Wisdom for Spirit, unless the GM names another. If you leave it, it "
              "is rolled for you when your turn or the fight ends, or time passes."),
            _("Fail, and you are unconscious (Body), insane (Mind) or demoralised (Spirit). The GM plays you, as "
              "unhelpfully as is plausible. As each of your turns ends, you have a 50% chance to recover."),
        ),
        prose(
            _("Dying"),
            _("A pool stops at 0, and any empty pool leaves you incapacitated. Roll 1d10 on each of your turns, and "
              "for each later hit that gets through: a 1 is death. The hit that emptied the pool calls for no roll."),
            _("Someone can stabilise you with a Hard check in first aid or other healing. That stops the rolls until "
              "you are hurt again."),
        ),
        prose(
            _("Rest and healing"),
            _("For every hour that a living character rests, each pool gets its own 1d10 back, up to its maximum."),
        ),
    )


_CONDITIONS = (
    prose(
        _("Special attacks"),
        _("Name the condition first, then attack with disadvantage. If the hit would cost the target at least 1 hit "
          "point, it takes the condition and no damage."),
        _("Besides its own way of ending, a condition ends with the encounter, or on a fitting save. The GM calls for "
          "that save, at most once a round."),
        _("Outside a fight, every 10 seconds of story time count as one of the target's turns."),
    ),
    prose(
        _("Ablaze"),
        _("The target loses 5 Body as each of its turns begins, and resistance does not help."),
        _("As each of the target's turns ends, there is a 50% chance that the fire dies. Anyone can put it out for "
          "certain by spending an action."),
    ),
    prose(
        _("Blinded"),
        _("The target cannot make ranged attacks, and its melee attacks have disadvantage."),
        _("As each of the target's turns ends, there is a 50% chance that it can see again."),
    ),
    prose(
        _("Deafened"),
        _("The target hears nothing. Spoken languages, and skills that need speech or hearing, have disadvantage. "
          "Signing and lip reading do not."),
        _("As each of the target's turns ends, there is a 50% chance that it can hear again."),
    ),
    prose(
        _("Immobilized"),
        _("The target is held where it is. It can do nothing physical, and fails every Dexterity save."),
        _("As each of the target's turns ends, there is a 50% chance that it gets loose."),
    ),
    prose(
        _("Prone"),
        _("The target is lying down, and its own melee attacks have disadvantage. Attacks on it have advantage in "
          "melee and disadvantage from range."),
        _("Standing up costs half of a move."),
    ),
    prose(_("Stunned"), _("The target loses its next turn, both move and action. Then the condition ends.")),
)
# fmt: on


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
            ABILITIES.items(),
            _("Abilities start at 50. A stat can be anything from 0 upwards."),
        ),
        table(_("Ratings"), (_("Stat"), _("Rating"), _("Means")), _spanned(RATINGS)),
        table(
            _("Hit points"),
            (_("Pool"), _("Stands for"), _("Suggested maximum")),
            ((POOL_NAMES[pool], _POOL_USES[pool], f"({a} + {b}) / 10") for pool, (a, b) in POOLS.items()),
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
            ((_WEIGHTS[name], ARMOUR[name], kind) for name, kind in _ARMOUR_KINDS.items()),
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
            ((group, "; ".join(names)) for group, names in SKILLS.items()),
            _(
                "Which skills a character has depends on the setting and on their past. A new one starts at 60. A "
                "campaign can add its own, and can give a set to everyone, as a present-day story might with driving "
                "and computers."
            ),
            _(
                "These need a speciality, as in Weapons (Firearms): {skills}.",
                skills=", ".join(sorted(NEEDS_SPECIALITY)),
            ),
            _("The Espionage group comes from the game Top Secret, and the others from Envoy."),
        ),
    )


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
    return name, _WEIGHTS[weapon.weight], _dice(*DAMAGE[weapon.weight]), *ranges
