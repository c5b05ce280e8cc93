"""Trying a definition's formulas before it is stored, to refuse those that can never work or are too much work."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from app.dice import DiceError, TooMuchForOdds, parse_notation, roll_notation
from app.rules import _, join
from app.systems.custom import buttons
from app.systems.custom.buttons import Button, Plan
from app.systems.custom.definition import BoxesField, ChoiceAsk, ListField, NumberField, RollButton
from app.systems.custom.mistakes import Location, Mistake, refusal_at
from app.systems.custom.rules import Bound, Rules
from app.systems.custom.sheet import CustomSheet
from app.systems.custom.symbols import rollable
from app.systems.custom.values import Subject, Values

_NUMBERS_ONLY = ("maximum", "move", "cost", "at_least", "at_most")
_NEW_ROW = "…"
_MAX_STEPS = 15_000_000
"""For the odds of all of a game's buttons: a few seconds, or 30 of the costliest rolls."""


def check_change(old: Rules, sheet: type[CustomSheet], edited_id: str | None) -> None:
    """Refuse a change to one part, which has led from the `old` rules to those of `sheet`."""
    try_out(sheet)
    _require_same_meanings(old, sheet.rules, edited_id)


def _require_same_meanings(old: Rules, new: Rules, edited_id: str | None) -> None:
    """Refuse a name that takes the place of another in a formula, as a list's column does in that list's rolls."""
    for key, now in new.formulas.items():
        if key[0] != edited_id and (was := old.formulas.get(key)) and was.bound.symbols != now.bound.symbols:
            cause = _("With that change, a name in this formula would stand for another value. Pick another name.")
            raise refusal_at(join(" › ", now.place.names), cause, field="name")


def try_out(sheet: type[CustomSheet]) -> None:
    """A formula passes if it works on any trial sheet, since `10 / @Level` may fail only on a blank one."""
    rules, trials = sheet.rules, [Values(each) for each in _trial_sheets(sheet)]
    for (part, key), written in rules.formulas.items():
        if key == "formula" and part in rules.rolls and rules.rolls[part].if_no_dice:
            # Its pool may be below 0 on every trial sheet. Working out its odds, below, checks it.
            continue
        subjects = _subjects(rules, rules.rolls[part]) if part in rules.rolls else [Subject()]
        is_number = key.rpartition(".")[2] in _NUMBERS_ONLY
        _require_any(
            written.place, [partial(_evaluate, v, written.bound, s, is_number) for v in trials for s in subjects[:1]]
        )
    steps: dict[Plan, int] = {}
    for roll in rules.rolls.values():
        place = rules.places[roll.id].at("formula")
        for subject in _subjects(rules, roll):
            _require_any(place, [partial(_odds, values, roll, subject, place, steps) for values in trials])
            if sum(steps.values()) > _MAX_STEPS:
                cause = _("With this roll, the game’s odds are too much work in all. Try fewer dice, rolls or rows.")
                raise Mistake(place, cause)


def _trial_sheets(sheet: type[CustomSheet]) -> Iterator[CustomSheet]:
    """A blank sheet, and one with every box ticked and each number at its maximum, or else at 3 or more."""
    fields = sheet.rules.fields.values()
    numbers = {
        f.id: max(f.default, 3) if f.maximum is None else f.maximum for f in fields if isinstance(f, NumberField)
    }
    lists = [field for field in fields if isinstance(field, ListField)]
    yield sheet.model_construct(rows={field.id: {_NEW_ROW: {}} for field in lists})
    ticked = {field.id: field.count for field in fields if isinstance(field, BoxesField)}
    rows: Any = {f.id: {_NEW_ROW: {c.id: c.default or 3 for c in f.columns if c.kind == "number"}} for f in lists}
    yield sheet.model_construct(numbers=numbers, rows=rows, ticked=ticked)


def _subjects(rules: Rules, roll: RollButton) -> list[Subject]:
    """Each of the roll's buttons, and for the first of them each option that it asks for."""
    each = rules.each(roll)
    if isinstance(each, ListField):
        items = [_NEW_ROW, *(row.name for row in each.rows)]
    else:
        items = [field.id for field in rollable(each)] if each else [""]
    choices = [ask for ask in rules.asked_by[roll.id] if isinstance(ask, ChoiceAsk)]
    options = [
        Subject(item, {ask.id: option.id}) for item in items[:1] for ask in choices for option in ask.options[1:]
    ]
    return [*map(Subject, items), *options]


def _evaluate(values: Values, bound: Bound, subject: Subject, is_number: bool) -> None:
    if is_number:
        values.number(bound, subject)
    else:
        roll_notation(values.notation(bound, subject), _alternating())


def _alternating() -> Callable[[int], int]:
    """Dice that show every face in turn, so that rerolls and explosions end."""
    throws = iter(range(10**9))
    return lambda sides: next(throws) % sides + 1


def _odds(values: Values, roll: RollButton, subject: Subject, place: Location, steps: dict[Plan, int]) -> None:
    """Notes the work in `steps`."""
    planned = buttons.plan(values, Button(roll, subject.item), subject.picks)
    if any(outcome.test for outcome in roll.outcomes) and not parse_notation(planned.notation).test:
        raise Mistake(place, _("An outcome depends on a test, so the formula must be one, such as 1d100 <= @Skill."))
    steps[planned] = (found := buttons.chances_of(planned)).steps
    if found.problem:
        # Only the words of a problem are cached, and its kind matters here.
        buttons.exact_chances(planned)


def _require_any(place: Location, attempts: list[partial[None]]) -> None:
    errors = []
    for attempt in attempts:
        try:
            attempt()
        except TooMuchForOdds as error:
            raise Mistake(place, error.detail) from error
        except DiceError as error:
            errors.append(error)
    if errors and len(errors) == len(attempts):
        raise Mistake(place, errors[-1].detail) from errors[-1]
