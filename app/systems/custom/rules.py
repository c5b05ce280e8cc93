"""A definition made ready for play: its parts by id, and its formulas with their names looked up."""

from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, TypeVar

from app.dice import DiceError, Formula, Names
from app.rules import _, join
from app.systems.custom import symbols
from app.systems.custom.definition import (
    MAX_FIELDS,
    MAX_METERS,
    MAX_ROLLS,
    BoxesField,
    ChoiceAsk,
    ChoiceField,
    DiceField,
    FormulaField,
    Game,
    ListField,
    MeterField,
    NumberAsk,
    NumberField,
    Part,
    RollButton,
    Section,
    StartingRow,
    ValueField,
)
from app.systems.custom.mistakes import DISTANCES, TURNS, Location, Mistake, located, place_of_ask
from app.systems.custom.symbols import Named, Symbol, place_of

MAX_DEPTH = 25
"""How many formulas can lead one to the next."""
MAX_ROLLS_FOR_EACH = 8

F = TypeVar("F")


class Bound(NamedTuple):
    """A formula, and what each of its names stands for."""

    formula: Formula
    symbols: tuple[Symbol, ...]

    @property
    def stored(self) -> str:
        """The formula as a sheet stores it, with ids for its names."""
        keys = {name: each.key for name, each in zip(self.formula.names, self.symbols, strict=True)}
        return self.formula.renamed(keys)


class Scope:
    """The names that some formulas can use."""

    def __init__(self, by_name: Mapping[str, Symbol]) -> None:
        self.by_name = by_name
        self.names = Names(dict.fromkeys(by_name, 0), owner=_("The sheet"))

    def bind(self, text: str) -> Bound:
        formula = Formula.read(text, self.names)
        return Bound(formula, tuple(self.by_name[name] for name in formula.names))


class Written(NamedTuple):
    """A formula of the definition, where it is written."""

    place: Location
    bound: Bound
    scope: Scope


class Rules:
    """Raises `Mistake` for a name that is unknown or used twice, a reference that leads nowhere, or a loop."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.sections = {section.id: section for section in game.sections}
        self.places = {field.id: place_of(section, field) for section, field in game.placed()}
        self.fields = {field.id: field for _section, field in game.placed() if not isinstance(field, RollButton)}
        self.rolls = {field.id: field for _section, field in game.placed() if isinstance(field, RollButton)}
        self.rolls_for: dict[str, list[RollButton]] = {}
        """By the id of a list or a section, the rolls that are made for each of its rows or values."""
        for roll in self.rolls.values():
            self.rolls_for.setdefault(roll.each or "", []).append(roll)
        self.meters = [field for field in self.fields.values() if isinstance(field, MeterField)]
        self.resting = [f for f in self.fields.values() if isinstance(f, MeterField | BoxesField) and f.rests]
        self.asks = {ask.id: ask for ask in game.asks}
        self.on_sheet = {
            short: frozenset(f.id for s, f in game.placed() if other not in (s.sheets, f.sheets))
            for short, other in ((False, "opponents"), (True, "heroes"))
        }
        """The ids of the fields and rolls on the full sheet, and under True those on the short one."""
        self._check_parts()

        named = list(symbols.on_the_sheet(game))
        _require_distinct([*named, *symbols.asked(game)])
        self.sheet_scope = Scope({each.name: each.symbol for each in named})
        self.stored_scope = Scope({each.symbol.key: each.symbol for each in named})
        """For the formulas that sheets store."""
        self.name_of = {each.symbol: each.name for each in named}
        self._roll_scopes: dict[str | None, Scope] = {}
        self.formulas = {(each.place.part, each.place.key): each for each in self._read_formulas()}
        """By the `part` and `key` of their place."""
        self._check_loops()
        self.asked_by = {key: self._asks_of(key) for key in self.rolls}
        """By a roll's id, what it asks for."""

    def bound(self, part: str, key: str) -> Bound:
        return self.formulas[part, key].bound

    def field(self, field_id: str, kind: type[F]) -> F:
        field = self.fields[field_id]
        assert isinstance(field, kind)
        return field

    def each(self, roll: RollButton) -> Section | ListField | None:
        """What the roll has a button for each part of."""
        found = self.sections.get(roll.each or "") or self.fields.get(roll.each or "")
        return found if isinstance(found, Section | ListField) else None

    def _check_parts(self) -> None:
        for parts, limit, cause in (
            (self.fields, MAX_FIELDS, _("A game can have at most {limit} fields.", limit=MAX_FIELDS)),
            (self.rolls, MAX_ROLLS, _("A game can have at most {limit} rolls.", limit=MAX_ROLLS)),
            (self.meters, MAX_METERS, _("A game can have at most {limit} meters.", limit=MAX_METERS)),
        ):
            if len(parts) > limit:
                raise Mistake(Location(()), cause)
        for named in (self.fields, self.rolls):
            _require_distinct(Named(part.name, Symbol("field"), self.places[key]) for key, part in named.items())
        for field in self.fields.values():
            _check_field(field, self.places[field.id])
        for ask in self.asks.values():
            _check_field(ask, place_of_ask(ask.name, ask.id))
        for roll in self.rolls.values():
            self._check_references(roll, self.places[roll.id])

    def _check_references(self, roll: RollButton, place: Location) -> None:
        if roll.each and self.each(roll) is None:
            raise Mistake(place.at("each"), _("There is no list or section called “{name}”.", name=roll.each))
        if roll.each and roll in self.rolls_for[roll.each][MAX_ROLLS_FOR_EACH:]:
            cause = _(
                "A list or a section can have at most {limit} rolls for each of its parts.", limit=MAX_ROLLS_FOR_EACH
            )
            raise Mistake(place.at("each"), cause)
        if roll.spend and not isinstance(self.fields.get(roll.spend), MeterField | NumberField | BoxesField):
            cause = _("There is no meter, number or row of boxes called “{name}” to spend.", name=roll.spend)
            raise Mistake(place.at("spend"), cause)
        if roll.damage and not isinstance(self.fields.get(roll.damage), MeterField):
            raise Mistake(place.at("damage"), _("There is no meter called “{name}” to damage.", name=roll.damage))

    def _read_formulas(self) -> Iterator[Written]:
        for place, text, scope in self._texts():
            with located(place):
                yield Written(place, scope.bind(text), scope)

    def _texts(self) -> Iterator[tuple[Location, str, Scope]]:
        game = self.game
        on_sheet = [each for key, field in self.fields.items() for each in formulas_in(field, self.places[key])]
        on_sheet += [each for ask in game.asks for each in formulas_in(ask, place_of_ask(ask.name, ask.id))]
        if game.turns.order == "rolled":
            on_sheet.append((TURNS.at("formula"), game.turns.formula))
        if game.distances.move:
            on_sheet.append((DISTANCES.at("move"), game.distances.move))
        yield from ((place, text, self.sheet_scope) for place, text in on_sheet)
        for key, roll in self.rolls.items():
            yield from ((place, text, self.roll_scope(roll)) for place, text in formulas_in(roll, self.places[key]))

    def roll_scope(self, roll: RollButton) -> Scope:
        if roll.each not in self._roll_scopes:
            own = symbols.of_each(each) if (each := self.each(roll)) else {}
            others = {**self.sheet_scope.by_name, **{each.name: each.symbol for each in symbols.asked(self.game)}}
            hidden = set(map(self.sheet_scope.names.key, own))
            visible = {name: each for name, each in others.items() if self.sheet_scope.names.key(name) not in hidden}
            self._roll_scopes[roll.each] = Scope(own | visible)
        return self._roll_scopes[roll.each]

    def _check_loops(self) -> None:
        """A list's rows and totals are typed numbers, so its formulas lead back to nothing."""
        needs: dict[str, set[str]] = {key: set() for key in self.fields}
        for (part, _key), written in self.formulas.items():
            if part in self.fields and not isinstance(self.fields[part], ListField):
                needs[part].update(symbol.part for symbol in written.bound.symbols)
        depths: dict[str, int] = {}
        try:
            for key in TopologicalSorter(needs).static_order():
                depths[key] = 1 + max((depths[other] for other in needs[key]), default=0)
                if depths[key] > MAX_DEPTH:
                    raise Mistake(self._first_formula(key), too_deep().detail)
        except CycleError as error:
            loop = error.args[1][::-1]
            cause = in_a_loop([self.fields[key].name for key in loop]).detail
            raise Mistake(self._first_formula(loop[0]), cause) from error

    def _first_formula(self, part: str) -> Location:
        return next(each.place for each in self.formulas.values() if each.place.part == part and each.bound.symbols)

    def _asks_of(self, roll_id: str) -> tuple[NumberAsk | ChoiceAsk, ...]:
        places = formulas_in(self.rolls[roll_id], self.places[roll_id])
        named = {symbol for place, _text in places for symbol in self.bound(roll_id, place.key).symbols}
        return tuple(ask for key, ask in self.asks.items() if Symbol("ask", key) in named)


def formulas_in(
    part: ValueField | RollButton | NumberAsk | ChoiceAsk, place: Location
) -> Iterator[tuple[Location, str]]:
    match part:
        case MeterField():
            yield place.at("maximum"), part.maximum
        case DiceField():
            yield place.at("default"), part.default
        case FormulaField():
            yield place.at("formula"), part.formula
        case ChoiceField() | ChoiceAsk():
            for index, option in enumerate(part.options):
                yield place.at(f"options.{index}.value", option.name), option.value or "0"
        case ListField():
            yield from _formulas_in_list(part, place)
        case RollButton():
            texts = {"formula": part.formula, "if_no_dice": part.if_no_dice, "cost": part.spend and part.cost}
            yield from ((place.at(key), text) for key, text in texts.items() if text)
            for index, outcome in enumerate(part.outcomes):
                for key, text in (("at_least", outcome.at_least), ("at_most", outcome.at_most)):
                    if text:
                        yield place.at(f"outcomes.{index}.{key}", outcome.name), text


def _formulas_in_list(field: ListField, place: Location) -> Iterator[tuple[Location, str]]:
    for index, column in enumerate(field.columns):
        if column.kind == "dice":
            yield place.at(f"columns.{index}.default", column.name), str(column.default or 0)
            for number, row in enumerate(field.rows):
                if column.id in row.values:
                    yield place.at(f"rows.{number}.values.{column.id}", row.name), str(row.values[column.id] or 0)


def in_a_loop(names: Iterable[str]) -> DiceError:
    return DiceError(_("This goes round in a loop: {names}.", names=join(" → ", names)))


def too_deep() -> DiceError:
    return DiceError(_("At most {limit} formulas can lead one to the next.", limit=MAX_DEPTH))


def _check_field(field: ValueField | NumberAsk | ChoiceAsk, place: Location) -> None:
    match field:
        case NumberField() | NumberAsk():
            if field.minimum is not None and field.maximum is not None and field.minimum > field.maximum:
                raise Mistake(place.at("minimum"), _("The minimum cannot be more than the maximum."))
            if not is_within(field, field.default):
                raise Mistake(place.at("default"), _("The usual value must be between the minimum and the maximum."))
        case ChoiceField() | ChoiceAsk():
            _require_distinct_within(field.options, place, "options")
        case ListField():
            _require_distinct_within(field.columns, place, "columns")
            _require_distinct_within(field.rows, place, "rows")
            _check_cells(field, place)


def is_within(field: NumberField | NumberAsk, value: int) -> bool:
    return (field.minimum is None or value >= field.minimum) and (field.maximum is None or value <= field.maximum)


def _check_cells(field: ListField, place: Location) -> None:
    columns = {column.id: column for column in field.columns}
    cells = [(place.at(f"columns.{n}.default", c.name), c.id, c.default) for n, c in enumerate(field.columns)]
    for number, row in enumerate(field.rows):
        cells += [(place.at(f"rows.{number}.values.{key}", row.name), key, value) for key, value in row.values.items()]
    for where, key, value in cells:
        if key not in columns:
            raise Mistake(where, _("The list has no column called “{name}”.", name=key))
        if columns[key].kind == "number" and isinstance(value, str):
            raise Mistake(where, _("{field} must be a whole number.", field=columns[key].name))


def _require_distinct_within(parts: Iterable[Part | StartingRow], place: Location, key: str) -> None:
    _require_distinct(Named(part.name, Symbol("field"), place.at(f"{key}.{n}")) for n, part in enumerate(parts))


def _require_distinct(named: Iterable[Named]) -> None:
    """Formulas ignore case, spaces and underscores, so names must differ by more than those."""
    spelling, seen = Names({}, owner=""), set()
    for name, _symbol, place in named:
        if (key := spelling.key(name)) in seen:
            raise Mistake(place.at("name"), _("The name “{name}” is taken.", name=name))
        seen.add(key)
