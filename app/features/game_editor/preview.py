"""Trying an unsaved change on a copy of the game, and reading a sample sheet under it."""

from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from app.dice import DiceError
from app.i18n import translated
from app.rules import Id, Line, Refusal, _, join
from app.systems.custom import buttons, changes, game_file, readings
from app.systems.custom.definition import ListField
from app.systems.custom.mistakes import Mistake
from app.systems.custom.rules import Rules
from app.systems.custom.sheet import CustomSheet, sheet_for
from app.systems.custom.trials import check_change
from app.systems.custom.values import Values

MAX_TRIAL_VALUES = 100
_MAIN_FORMULAS = ("formula", "maximum", "default", "move")


class TrialValue(BaseModel):
    """Something typed into the sample sheet, addressed as in `edit_character`."""

    field: Id
    key: Line | None = None
    part: Id | None = None
    value: str | None = Field(None, max_length=200)


class Draft(BaseModel):
    part: Id = "game"
    values: dict[str, Any] = Field({}, description="As in `edit_game`.")
    opponent: bool = False
    typed: list[TrialValue] = Field([], max_length=MAX_TRIAL_VALUES)


class Problem(NamedTuple):
    detail: str
    key: str = ""
    """The box of the draft's form that is wrong, if it is one of them."""


def tried(saved: type[CustomSheet], draft: Draft) -> tuple[type[CustomSheet], Problem | None]:
    """The sheet that saving would give. If saving would be refused, the sheet as it is, and why."""
    if not draft.values:
        return saved, None
    try:
        game = changes.edited(saved.rules, draft.part, draft.values)
        # For its limit on length.
        game_file.stored(game)
        check_change(saved.rules, sheet := sheet_for(Rules(game)), draft.part)
    except Mistake as mistake:
        is_here = mistake.place.part in (draft.part, "")
        return saved, Problem(mistake.cause, mistake.place.key) if is_here else Problem(mistake.detail)
    except Refusal as refusal:
        return saved, Problem(refusal.detail)
    return sheet, None


def sample(kind: type[CustomSheet], draft: Draft) -> CustomSheet:
    """A new sheet with the trial values. A list with no rows gets one, so that its columns and buttons show."""
    empty = (field for field in kind.rules.fields.values() if isinstance(field, ListField) and not field.rows)
    # The page sends a row's name back with a trial value.
    example = translated(_("Example"))
    sheet = kind.model_construct(opponent=draft.opponent, rows={field.id: {example: {}} for field in empty})
    for typed in draft.typed:
        # A trial value that the game no longer allows is left out.
        with suppress(Refusal):
            sheet = sheet.edited(typed.field, typed.key, typed.value, typed.part)
    return sheet


def contents(sheet: CustomSheet) -> dict[str, Any]:
    """For preview.html."""
    return {"sections": readings.sections(Values(sheet)), "meters": sheet.meters(), "opponent": sheet.opponent}


def results(sheet: CustomSheet, part_id: str) -> dict[str, Any]:
    """For result.html: the chances of a roll's first button, or what another part's formula comes to."""
    rules = sheet.rules
    if part_id in rules.places and part_id not in sheet.shown:
        sheet = sheet.model_copy(update={"opponent": not sheet.opponent})
    values = Values(sheet)
    if roll := rules.rolls.get(part_id):
        first = buttons.of_roll(values, roll)[:1]
        return {
            "buttons": [readings.button_reading(values, button) for button in first],
            "no_dice": _with_no_dice(values, first[0]) if first and roll.if_no_dice else None,
            "value": None,
        }
    written = next(filter(None, (rules.formulas.get((part_id, key)) for key in _MAIN_FORMULAS)), None)
    try:
        value = written and values.value(written.bound)
    except DiceError as error:
        return {"buttons": None, "value": error.detail}
    if isinstance(value, str):
        value = join(" ", buttons.chances_in_words(buttons.chances_of(buttons.Plan(value, ()))))
    return {"buttons": None, "value": value}


def _with_no_dice(values: Values, button: buttons.Button) -> dict[str, Any]:
    """The chances of what is rolled in place of an empty pool, and whether the sample sheet rolls just that."""
    try:
        sampled, planned = buttons.plan(values, button, {}), buttons.plan_for_no_dice(values, button, {})
    except DiceError as error:
        return {"problem": error.detail, "is_sampled": False}
    found = buttons.chances_of(planned)
    return found._asdict() | {"spread": buttons.spread_in_words(found), "is_sampled": planned == sampled}
