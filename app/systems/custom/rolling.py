"""Pressing a roll button: paying its cost, rolling, naming the outcome and offering damage."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from app.dice import DiceError, Visibility, roll_outcome, sum_of
from app.rules import (
    Card,
    Choice,
    Figure,
    Id,
    Missing,
    Moment,
    Move,
    Refusal,
    Ruling,
    Sheet,
    Tone,
    _,
    card_of,
    chosen,
    cover_of,
    pgettext,
)
from app.rules.attacks import attack_title, picked_targets
from app.rules.harm import meter_change
from app.systems.custom import buttons
from app.systems.custom.asks import answers_in_words, choices_of
from app.systems.custom.buttons import Button
from app.systems.custom.definition import MAX_NUMBER, BoxesField, MeterField, NumberField, RollButton
from app.systems.custom.mistakes import refusal_at
from app.systems.custom.sheet import CustomSheet
from app.systems.custom.symbols import Symbol
from app.systems.custom.values import Subject, Values
from app.systems.custom.working import tidied

Character = Figure[CustomSheet]
_Reference = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
# Inside a command, `type` is the field of that name.
_SheetType = type[Sheet]

_RULED: dict[Ruling, tuple[str, Tone]] = {
    "success": (_("Success"), "success"),
    "cost": (_("Success at a cost"), "success"),
    "failure": (_("Failure"), "failure"),
}


class PressButton(Move):
    """Any game: make one of the rolls on a character's sheet."""

    label = pgettext("noun", "Roll")
    is_check = True
    success_matters = True
    type: Literal["custom_roll"]
    character: Id
    roll: _Reference = Field(max_length=160, description="The roll's id in the game, or that, a slash and the `item`.")
    item: _Reference = Field(
        "", max_length=100, description="For a roll on a list, the row; on a section, the field's id."
    )
    picks: dict[Id, Id | int] = Field({}, description="By the id of what it asks for: a number, or an option's id.")
    targets: list[Id] = Field([], description="Those to whom its total is offered as damage.")
    visibility: Visibility = "public"

    @property
    def _key(self) -> str:
        return f"{self.roll}/{self.item}" if self.item else self.roll

    def _roll_in(self, sheet: _SheetType) -> RollButton | None:
        assert issubclass(sheet, CustomSheet)
        return sheet.rules.rolls.get(self.roll.partition("/")[0])

    def targets_optional(self, sheet: _SheetType) -> bool:
        return bool((roll := self._roll_in(sheet)) and roll.damage)

    def uses(self, choice: Choice, sheet: _SheetType) -> bool:
        assert issubclass(sheet, CustomSheet)
        roll = self._roll_in(sheet)
        return roll is not None and any(ask.id == choice.id for ask in sheet.rules.asked_by[roll.id])

    def as_check(self, sheet: Sheet) -> str | None:
        assert isinstance(sheet, CustomSheet)
        every = buttons.by_label(Values(sheet)).items()
        return next((label for label, b in every if b.key == self._key and not (b.roll.spend or b.roll.damage)), None)

    def play(self, moment: Moment) -> None:
        moment.set_visibility(self.visibility)
        figure: Character = moment.own(self.character)
        rules = figure.sheet.rules
        found = buttons.of_roll(Values(figure.sheet), roll) if (roll := self._roll_in(type(figure.sheet))) else ()
        if (button := next((button for button in found if button.key == self._key), None)) is None:
            raise Missing(_("{name}’s sheet has no such roll. It may have been changed.", name=figure.name))
        picks = chosen(choices_of(rules), {key: str(pick) for key, pick in self.picks.items()})
        targets = picked_targets(moment, self.targets) if self.targets and button.roll.damage else []
        press(moment, figure, button, picks, targets)


def press(
    moment: Moment, figure: Character, button: Button, picks: Mapping[str, str], targets: Sequence[Character] = ()
) -> None:
    """Formulas get the values from before the cost is paid, since those are what the chances were shown for."""
    values, roll = Values(figure.sheet), button.roll
    for target in targets:
        if target.sheet.meter(roll.damage or "") is None:
            meter = values.rules.fields[roll.damage or ""].name
            raise Refusal(_("{name} has no {meter} to lose.", name=target.name, meter=meter))
    try:
        planned = buttons.plan(values, button, picks)
        chances, results = buttons.chances_of(planned), buttons.all_results(planned)
        cost = values.number(values.rules.bound(roll.id, "cost"), Subject(button.item, picks)) if roll.spend else 0
        payment = _pay(moment, figure, roll.spend, cost) if roll.spend and cost else None
        rolled, index = roll_outcome(planned.notation, [result.condition for result in results], moment.dice)
    except DiceError as error:
        raise refusal_at(button.title, error.detail) from error
    named: tuple[str, Tone] = ("", "plain") if index is None else results[index][:2]
    verdict, tone = _RULED[moment.ruling] if moment.ruling else named
    title = attack_title(moment, button.title, targets, None)
    reasons = answers_in_words(values.rules, roll.id, picks)
    card = replace(card_of(rolled), title=title, verdict=verdict, tone=tone, reasons=reasons, is_test=False)
    pieces = tidied(card.pieces, button.item_name, [ask.name for ask in values.rules.asked_by[roll.id]])
    moment.tell(replace(card, pieces=pieces, chance=chances.success, cover=cover_of(card, rolled)), figure)
    moment.foresee(lambda: buttons.chances_in_words(chances))
    if payment:
        moment.tell(Card(figure.name, verdict=payment), figure, "")
    if tone not in ("failure", "fumble") and (points := min(sum_of(rolled), MAX_NUMBER)) > 0:
        for target in targets:
            moment.offer_damage(target, roll.damage or "", points, f"{figure.name}, {button.title}")


def _pay(moment: Moment, figure: Character, field_id: str, cost: int) -> str | None:
    """Returns the change in words. A cost below 0 gives something back. A sheet without the field pays nothing."""
    sheet, field = figure.sheet, figure.sheet.rules.fields[field_id]
    if field_id not in sheet.shown:
        return None
    too_little = _(
        "{name} has too little {field} left: that costs {cost}.", name=figure.name, field=field.name, cost=cost
    )
    if isinstance(field, MeterField) and (before := sheet.meter(field_id)):
        moment.require(before.value - cost >= field.minimum, too_little)
        figure.sheet = sheet.with_meter(before, before.value - cost)
        return meter_change(before, figure.sheet.meter(field_id) or before)
    was = int(Values(sheet).of(Symbol("field", field_id)))
    if isinstance(field, BoxesField):
        moment.require(was + cost <= field.count, too_little)
        figure.change(ticked=sheet.ticked | {field_id: (now := min(max(was + cost, 0), field.count))})
    else:
        assert isinstance(field, NumberField)
        lowest, highest = field.minimum or 0, MAX_NUMBER if field.maximum is None else field.maximum
        moment.require(cost < 0 or was - cost >= lowest, too_little)
        now = min(max(was - cost, min(was, lowest)), max(was, highest))
        figure.change(numbers=sheet.numbers | {field_id: now})
    return _("{meter} {before} → {after}", meter=field.name, before=was, after=now)
