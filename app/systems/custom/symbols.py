"""What a formula can name after @."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from app.systems.custom.definition import (
    ChoiceField,
    Game,
    ListField,
    MeterField,
    RollButton,
    Section,
    TextField,
    ValueField,
)
from app.systems.custom.mistakes import Location, place_of_ask

THIS = "This"
"""In a roll for each value of a section, the name of that value."""


class Symbol(NamedTuple):
    """A value, whatever it is called now."""

    kind: Literal["field", "maximum", "total", "ask", "column", "this"]
    part: str = ""
    """The id of its field or ask."""
    column: str = ""

    @property
    def key(self) -> str:
        """What a sheet's own formulas call it, so that they outlast a change of name."""
        return ".".join(filter(None, (self.part, self.column or ("max" if self.kind == "maximum" else ""))))


class Named(NamedTuple):
    name: str
    symbol: Symbol
    place: Location


def place_of(section: Section, field: ValueField | RollButton) -> Location:
    return Location((section.name, field.name), field.id)


def on_the_sheet(game: Game) -> Iterator[Named]:
    for section, field in game.placed():
        if not isinstance(field, RollButton):
            yield from of_field(field, place_of(section, field))


def of_field(field: ValueField, place: Location) -> Iterator[Named]:
    """A list's own name stands for its number of rows, and with a column's name for that column's total."""
    if not isinstance(field, TextField):
        # The default game's name is a marked text, and what is typed after @ must not be translated.
        yield Named(str(field.name), Symbol("field", field.id), place)
    if isinstance(field, MeterField):
        yield Named(f"{field.name} max", Symbol("maximum", field.id), place)
    for column in field.columns if isinstance(field, ListField) else ():
        if column.kind == "number":
            yield Named(f"{field.name} {column.name}", Symbol("total", field.id, column.id), place)


def asked(game: Game) -> Iterator[Named]:
    return (Named(ask.name, Symbol("ask", ask.id), place_of_ask(ask.name, ask.id)) for ask in game.asks)


def of_each(each: Section | ListField) -> dict[str, Symbol]:
    """The further names in a roll that is made for each row or value. They come before the sheet's."""
    if isinstance(each, Section):
        return {THIS: Symbol("this")}
    return {column.name: Symbol("column", each.id, column.id) for column in each.columns if column.kind != "text"}


def rollable(section: Section) -> list[ValueField]:
    """The fields that get a button from a roll for each value of their section."""
    return [field for field in section.fields if not isinstance(field, RollButton) and is_rollable(field)]


def is_rollable(field: ValueField) -> bool:
    if isinstance(field, ChoiceField):
        return any(option.value for option in field.options)
    return field.kind in ("number", "formula", "dice")
