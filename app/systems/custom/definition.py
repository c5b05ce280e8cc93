"""A game's definition: the sections and fields of its sheet, its rolls, its turn order and its distances.

These models are also the format of a game file. They check each part alone, and `rules.py` checks how the parts fit.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from app.dice import Among
from app.rules import Line, Prose, Units, _

MAX_SECTIONS, MAX_FIELDS, MAX_ROLLS, MAX_METERS, MAX_ASKS, MAX_REMOVED = 50, 400, 100, 30, 12, 200
MAX_ROWS, MAX_CELL, MAX_FORMER_NAMES = 100, 200, 10
MAX_NUMBER, MAX_NAME = 1_000_000, 40


def _nameable(name: str) -> str:
    if any(mark in name for mark in "@{}"):
        raise ValueError(_("A name cannot contain @ or curly brackets, which formulas use to mark names."))
    return name


def _as_text(given: object) -> object:
    return str(given) if type(given) in (int, float) else given


def _as_lines(given: object) -> object:
    return given.splitlines() if isinstance(given, str) else given


PartId = Annotated[str, StringConstraints(pattern=r"^[a-z0-9_]{0,50}$")]
"""Sheets store their values under it, so it stays when the name changes. Left blank, it is made from the name."""
Label = Annotated[Line, Field(max_length=MAX_NAME, title=_("The name")), AfterValidator(_nameable)]
Reference = Annotated[Line, Field(max_length=50)]
"""The id of another part. A file may give its name instead."""
FormulaText = Annotated[Line, Field(max_length=300), BeforeValidator(_as_text)]
Number = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Cell = Number | Annotated[Prose, Field(max_length=MAX_CELL)]
Sheets = Literal["all", "heroes", "opponents"]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Part(Model):
    id: PartId = ""
    name: Label


class Option(Part):
    value: FormulaText | None = Field(None, title=_("The value"))
    """What the choice's name stands for in a formula. Without one it is 0."""


Options = Annotated[tuple[Option, ...], Field(min_length=1, max_length=60, title=_("The options"), fail_fast=True)]
"""The first is the usual one."""


class SheetPart(Part):
    hint: Annotated[Line, Field(max_length=200)] | None = Field(None, title=_("The hint"))
    sheets: Sheets = "all"


class NumberField(SheetPart):
    kind: Literal["number"]
    default: Number = Field(0, title=_("The usual value"))
    minimum: Number | None = Field(None, title=_("The minimum"))
    maximum: Number | None = Field(None, title=_("The maximum"))


class MeterField(SheetPart):
    """It starts full and runs down. A sheet can have a maximum of its own."""

    kind: Literal["meter"]
    maximum: FormulaText = Field("10", title=_("The maximum"))
    minimum: Annotated[Number, Field(le=0)] = Field(0, title=_("The minimum"))
    on_token: bool = False
    vital: bool = False
    """Whether a character is down when it runs out."""
    rests: bool = False
    """Whether a rest refills it."""


class BoxesField(SheetPart):
    """A row of boxes that start empty and are ticked in order. Its value is the number that are ticked."""

    kind: Literal["boxes"]
    count: int = Field(4, ge=1, le=40, title=_("The number of boxes"))
    rests: bool = False
    """Whether a rest clears it."""


class ChoiceField(SheetPart):
    kind: Literal["choice"]
    options: Options


class TextField(SheetPart):
    kind: Literal["text"]
    long: bool = False


class DiceField(SheetPart):
    """Dice that each sheet has its own of, such as a d8 in Fighting."""

    kind: Literal["dice"]
    default: FormulaText = Field("1d6", title=_("The usual dice"))


class FormulaField(SheetPart):
    """A value that is worked out from others. A sheet can have a number in its place."""

    kind: Literal["formula"]
    formula: FormulaText = Field(title=_("The formula"))


class Column(Part):
    kind: Literal["number", "text", "dice"] = "number"
    default: Cell | None = Field(None, title=_("The usual value"))


class StartingRow(Model):
    name: Label
    values: Annotated[dict[Reference, Cell], Field(max_length=8)] = {}
    """By column."""
    formerly: Annotated[tuple[Label, ...], BeforeValidator(_as_lines), Field(max_length=MAX_FORMER_NAMES + 1)] = ()
    """Its earlier names. Sheets store a row under its name, and one of these counts as this row."""


class ListField(SheetPart):
    """Named rows, such as skills or weapons, to which each sheet can add its own."""

    kind: Literal["list"]
    columns: tuple[Column, ...] = Field((), max_length=8, title=_("The columns"), fail_fast=True)
    rows: tuple[StartingRow, ...] = Field((), max_length=MAX_ROWS, title=_("The starting rows"), fail_fast=True)


class Outcome(Model):
    """A named result of a roll. It happens if all its conditions are met, and no earlier outcome's are."""

    name: Label
    tone: Literal["plain", "success", "critical", "failure", "fumble"] = "plain"
    at_least: FormulaText | None = Field(None, title=_("The lowest total"))
    at_most: FormulaText | None = Field(None, title=_("The highest total"))
    test: Literal["passed", "failed"] | None = None
    alike: int | None = Field(None, ge=2, le=100, title=_("The number of matching dice"))
    face: Number | None = Field(None, title=_("The face"))
    times: int = Field(1, ge=1, le=100, title=_("The number of dice with that face"))
    among: Among | None = None

    @property
    def looks_among(self) -> Among:
        """With no `among`, one face is looked for among the kept dice, and several among those dropped too."""
        return self.among or ("rolled" if self.alike or self.times > 1 else "kept")


class RollButton(SheetPart):
    kind: Literal["roll"]
    formula: FormulaText = Field(title=_("The formula"))
    if_no_dice: FormulaText | None = Field(None, title=_("The roll for no dice"))
    each: Reference | None = None
    """A list or a section. There is then a button for each of its rows, or for each of its values."""
    outcomes: tuple[Outcome, ...] = Field((), max_length=10, title=_("The outcomes"), fail_fast=True)
    spend: Reference | None = None
    """A meter or a number that the roll lowers, or boxes that it ticks."""
    cost: FormulaText = Field("1", title=_("The cost"))
    damage: Reference | None = None
    """The meter of a target that the total is offered as damage to."""


ValueField = NumberField | MeterField | BoxesField | ChoiceField | TextField | DiceField | FormulaField | ListField
AnyField = Annotated[ValueField | RollButton, Field(discriminator="kind")]


class Section(Part):
    sheets: Sheets = "all"
    fields: tuple[AnyField, ...] = Field((), max_length=MAX_FIELDS + MAX_ROLLS, fail_fast=True)


class BaseAsk(Part):
    """A value that is given when rolling, such as a modifier. A button asks for those that its formulas name."""

    always: bool = False
    """Whether a button asks before every roll. Otherwise one tap rolls with the usual value."""


class NumberAsk(BaseAsk):
    kind: Literal["number"]
    default: Number = Field(0, title=_("The usual value"))
    minimum: Number | None = Field(None, title=_("The minimum"))
    maximum: Number | None = Field(None, title=_("The maximum"))


class ChoiceAsk(BaseAsk):
    kind: Literal["choice"]
    options: Options


AnyAsk = Annotated[NumberAsk | ChoiceAsk, Field(discriminator="kind")]


class Turns(Model):
    order: Literal["typed", "rolled", "sides", "picked", "none"] = "typed"
    formula: FormulaText = Field("1d20", title=_("The formula"))
    """For a rolled order."""
    each_round: bool = False
    players_roll: bool = False
    lowest_first: bool = False
    first: Literal["heroes", "opponents", "rolled"] = "heroes"
    """For an order by sides."""


class Band(Model):
    name: Label
    up_to: float | None = Field(None, gt=0, le=MAX_NUMBER, title=_("The distance"))
    """The last band may have none."""


class Distances(Model):
    unit: Units = "feet"
    move: FormulaText | None = Field(None, title=_("One move"))
    bands: tuple[Band, ...] = Field((), max_length=12, title=_("The range bands"), fail_fast=True)


class RemovedField(Model):
    section: Label
    field: AnyField
    section_id: PartId = ""
    sheets: Sheets = "all"
    """Its section's."""
    before: PartId = ""
    """The field that came after it."""


class Game(Model):
    name: Label
    about: Annotated[Prose, Field(max_length=10_000)] = Field("", title=_("The description"))
    turns: Turns = Field(default_factory=Turns)
    distances: Distances = Field(default_factory=Distances)
    asks: tuple[AnyAsk, ...] = Field((), max_length=MAX_ASKS, title=_("What rolls ask for"), fail_fast=True)
    sections: tuple[Section, ...] = Field((), max_length=MAX_SECTIONS, title=_("The sheet"), fail_fast=True)
    removed: tuple[RemovedField, ...] = Field((), max_length=MAX_REMOVED, fail_fast=True)
    """The fields that can be brought back, newest first. A shared file has none."""

    def placed(self) -> Iterator[tuple[Section, ValueField | RollButton]]:
        """Every field and roll button, with its section."""
        return ((section, field) for section in self.sections for field in section.fields)

    def parts(self) -> list[Part]:
        """Everything that a command can name by its id: fields and rolls, then sections, then asks."""
        return [*(field for _section, field in self.placed()), *self.sections, *self.asks]
