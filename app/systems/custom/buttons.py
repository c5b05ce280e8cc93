"""The roll buttons of one sheet: what each would roll now, and its exact chances."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import chain, count
from math import nextafter
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from app.dice import MAX_STEPS_FOR_A_ROLL, Condition, DiceError, NegativePool, TooMuchForOdds, parse_notation
from app.rules import Tone, _, number, percent, slow_work
from app.systems.custom.definition import ListField, Outcome, RollButton
from app.systems.custom.symbols import rollable
from app.systems.custom.values import MAX_STEPS, Subject, Values

_LONGEST_LABEL = 60
SUCCESSES: tuple[Tone, ...] = ("success", "critical")


class Button(NamedTuple):
    roll: RollButton
    item: str = ""
    """As in `Subject`."""
    item_name: str = ""

    @property
    def key(self) -> str:
        """Names the button in one text, for a menu or an address. `custom_roll` takes it as `roll`."""
        return f"{self.roll.id}/{self.item}" if self.item else self.roll.id

    @property
    def title(self) -> str:
        return _("{name}: {text}", name=self.item_name, text=self.roll.name) if self.item else self.roll.name


class Result(NamedTuple):
    """An outcome, with its formulas worked out."""

    name: str
    tone: Tone
    condition: Condition


class Plan(NamedTuple):
    """All that rolling a button and working out its chances depend on."""

    notation: str
    results: tuple[Result, ...]


class Chances(NamedTuple):
    outcomes: tuple[tuple[str, Tone, float], ...] = ()
    """Each outcome's name, tone and chance. Outcomes with one name count as one."""
    success: float | None = None
    """None if no outcome is a success."""
    low: int | None = None
    high: int | None = None
    mean: float | None = None
    problem: str = ""
    """Why there are no chances to show."""
    steps: int = 0
    """The work that they took."""


_TEST_RESULTS = (
    Result(_("Success"), "success", Condition(success=True)),
    Result(_("Failure"), "failure", Condition(success=False)),
)


def of_roll(values: Values, roll: RollButton) -> list[Button]:
    each, shown = values.rules.each(roll), values.sheet.shown
    if roll.id not in shown:
        return []
    if each is None:
        return [Button(roll)]
    if isinstance(each, ListField):
        return [Button(roll, row, row) for row in values.rows(each)] if each.id in shown else []
    return [Button(roll, field.id, field.name) for field in rollable(each) if field.id in shown]


def on_sheet(values: Values) -> Iterator[Button]:
    return (button for roll in values.rules.rolls.values() for button in of_roll(values, roll))


def by_label(values: Values) -> dict[str, Button]:
    """The buttons as the GM asks for them. A row or a value with one roll goes by its own name, if that is free.

    The game's own buttons are named first, so that a row which a player adds changes no other label.
    """
    rules, every = values.rules, list(on_sheet(values))
    starting = {(key, row.name) for key, f in rules.fields.items() if isinstance(f, ListField) for row in f.rows}

    def priority(button: Button) -> int:
        each = button.roll.each
        return 0 if not each else 1 if each in rules.sections or (each, button.item) in starting else 2

    labels: dict[str, str] = {}
    for button in sorted(every, key=priority):
        is_alone = button.item and len(rules.rolls_for[button.roll.each or ""]) == 1
        long = (f"{button.title[: _LONGEST_LABEL - 6].rstrip()} {n}" for n in count(2))
        candidates = chain([button.item_name] if is_alone else [], [str(button.title)], long)
        labels[next(each for each in candidates if each not in labels and len(each) <= _LONGEST_LABEL)] = button.key
    by_key = {key: label for label, key in labels.items()}
    return {by_key[button.key]: button for button in every}


def plan(values: Values, button: Button, picks: Mapping[str, str]) -> Plan:
    roll, subject = button.roll, Subject(button.item, picks)
    notation = values.notation(values.rules.bound(roll.id, "formula"), subject)
    if roll.if_no_dice and _has_no_dice(notation):
        return plan_for_no_dice(values, button, picks)
    return Plan(notation, _results(values, roll, subject))


def plan_for_no_dice(values: Values, button: Button, picks: Mapping[str, str]) -> Plan:
    roll, subject = button.roll, Subject(button.item, picks)
    notation = values.notation(values.rules.bound(roll.id, "if_no_dice"), subject)
    # Bands that were written for a pool's total say nothing of a test in its place.
    if parse_notation(notation).test and not any(outcome.test for outcome in roll.outcomes):
        return Plan(notation, ())
    return Plan(notation, _results(values, roll, subject))


def _results(values: Values, roll: RollButton, subject: Subject) -> tuple[Result, ...]:
    return tuple(_result(values, roll, index, outcome, subject) for index, outcome in enumerate(roll.outcomes))


def _has_no_dice(notation: str) -> bool:
    try:
        return parse_notation(notation).size == 0
    except NegativePool:
        return True


def _result(values: Values, roll: RollButton, index: int, outcome: Outcome, subject: Subject) -> Result:
    at_least, at_most = (
        values.number(values.rules.bound(roll.id, f"outcomes.{index}.{key}"), subject) if text else None
        for key, text in (("at_least", outcome.at_least), ("at_most", outcome.at_most))
    )
    among = outcome.looks_among
    success = None if outcome.test is None else outcome.test == "passed"
    condition = Condition(at_least, at_most, success, outcome.alike or 0, outcome.face, outcome.times, among)
    return Result(outcome.name, outcome.tone, condition)


def all_results(planned: Plan) -> tuple[Result, ...]:
    """A test that meets none of its named outcomes is a plain success or failure."""
    return planned.results + _TEST_RESULTS if parse_notation(planned.notation).test else planned.results


def chances(values: Values, button: Button, picks: Mapping[str, str]) -> Chances:
    if values.steps >= MAX_STEPS:
        return Chances(problem=_("This sheet has too many large rolls to show all their chances. Open the options."))
    try:
        found = chances_of(plan(values, button, picks))
    except DiceError as error:
        return Chances(problem=error.detail)
    values.steps += found.steps
    return found


@cached(LRUCache(20_000), lock=Lock())
def chances_of(planned: Plan) -> Chances:
    try:
        return exact_chances(planned)
    except TooMuchForOdds as error:
        return Chances(problem=error.detail, steps=MAX_STEPS_FOR_A_ROLL)
    except DiceError as error:
        return Chances(problem=error.detail)


def exact_chances(planned: Plan) -> Chances:
    slow_work()
    # Imported here so that a server whose tables have no such rolls does not wait for icepool.
    from app.dice.odds.outcomes import outcome_odds

    results = all_results(planned)
    odds = outcome_odds(planned.notation, [result.condition for result in results])
    pairs = list(zip(results, odds.chances, strict=True))
    # A plain success or failure that the named outcomes leave no room for is not worth showing.
    listed = [(result, chance) for result, chance in pairs if chance or result in planned.results]
    by_name = {
        result.name: (result.name, result.tone, _as_float(sum(c for other, c in listed if other.name == result.name)))
        for result, _chance in listed
    }
    successes = [chance for result, chance in pairs if result.tone in SUCCESSES]
    success = _as_float(sum(successes)) if successes else None
    return Chances(tuple(by_name.values()), success, odds.low, odds.high, float(odds.mean), steps=odds.steps)


def _as_float(chance: Fraction | int) -> float:
    """Only what is certain or impossible becomes 1 or 0."""
    return min(max(float(chance), nextafter(0, 1)), nextafter(1, 0)) if 0 < chance < 1 else float(chance)


def chances_in_words(found: Chances) -> list[str]:
    if found.problem or found.mean is None:
        return [found.problem]
    if found.outcomes:
        return [_("{outcome} {chance}", outcome=name, chance=percent(chance)) for name, _tone, chance in found.outcomes]
    return [spread_in_words(found)]


def spread_in_words(found: Chances) -> str:
    """The range and average of a plain sum. Exploding dice leave an end of the range open."""
    if found.outcomes or found.mean is None:
        return ""
    decimals = len(f"{found.mean:.2f}".rstrip("0").partition(".")[2])
    low, high, mean = found.low, found.high, number(found.mean, f".{decimals}f")
    if low is not None and low == high:
        return _("Always {total}", total=low)
    if low is not None and high is not None:
        return _("{low} to {high}, average {mean}", low=low, high=high, mean=mean)
    if low is not None:
        return _("{low} or more, average {mean}", low=low, mean=mean)
    return _("Average {mean}", mean=mean)
