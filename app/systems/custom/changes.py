"""The changes that a GM makes to a definition. Each returns a new one, or raises a `Refusal`."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any

from app.dice import DiceError
from app.rules import Missing, Refusal, _, join
from app.systems.custom import symbols
from app.systems.custom.definition import MAX_REMOVED, Game, ListField, RemovedField, RollButton, Section, ValueField
from app.systems.custom.game_file import as_data
from app.systems.custom.ids import Data, completed
from app.systems.custom.mistakes import Place, validated
from app.systems.custom.rules import Rules, Scope, formulas_in
from app.systems.custom.symbols import Symbol

_FIXED = ("id", "kind", "fields", "sections", "asks", "removed", "turns", "distances")


def added(game: Game, to: str, part: Mapping[str, Any], before: str | None = None) -> Game:
    """`to` is `sections`, `asks`, or the id of a section."""
    data = _data(game)
    siblings = data[to] if to in ("sections", "asks") else _section(data, to).setdefault("fields", [])
    _insert(siblings, _without_blanks(part), before)
    return _finished(data)


def edited(rules: Rules, part_id: str, changes: Mapping[str, Any]) -> Game:
    """`part_id` can also be `game`, `turns` or `distances`. None puts a key back to its default.

    Formulas follow a change of name, except those that this same change rewrites.
    """
    data = _data(rules.game)
    part = _part(data, part_id)
    for key, value in changes.items():
        if key in _FIXED and value != part.get(key):
            raise Refusal(_("“{key}” cannot be changed. Add a new part and remove this one.", key=key), field=key)
    merged = _without_blanks(part | dict(changes))
    part.clear()
    part.update(merged)
    if "columns" in changes and "rows" not in changes:
        _drop_cells_of_lost_columns(part)
    return _following_names(rules, _finished(data))


def moved(game: Game, part_id: str, to: str | None, before: str | None) -> Game:
    """Put a part before another, or last. A field can also go `to` another section."""
    data = _data(game)
    if before != part_id:
        siblings, part = _siblings(data, part_id), _part(data, part_id)
        siblings.remove(part)
        is_field = any(field.id == part_id for _section, field in game.placed())
        _insert(_section(data, to).setdefault("fields", []) if to and is_field else siblings, part, before)
    return _finished(data)


def removed(rules: Rules, part_id: str) -> Game:
    """A section takes its fields with it. Fields go on the list of those that can be brought back."""
    data, game = _data(rules.game), rules.game
    _siblings(data, part_id).remove(part := _part(data, part_id))
    going = [(section, field) for section, field in game.placed() if part_id in (section.id, field.id)]
    _require_unused(rules, part["name"], {part_id, *(field.id for _section, field in going)})
    gone = [_as_removed(section, field) for section, field in going]
    return _with_removed(_finished(data), [*gone, *game.removed])


def restored(game: Game, field_id: str) -> Game:
    """Bring a field back, to its old place or a section like its old one. If its name is taken, it gets a number."""
    data = _data(game)
    if (entry := next((each for each in data["removed"] if each["field"]["id"] == field_id), None)) is None:
        raise Missing(_("That field is no longer among the removed ones."))
    data["removed"].remove(entry)
    field = entry["field"]
    field["name"] = free_name(game, field["name"], field["kind"] == "roll")
    homes = [each for each in data["sections"] if each["id"] == entry.get("section_id")]
    homes += [each for each in data["sections"] if each["name"] == entry["section"]]
    if not homes:
        homes.append({"name": entry["section"], "sheets": entry.get("sheets", "all")})
        data["sections"] += homes
    _insert(homes[0].setdefault("fields", []), field, entry.get("before"))
    return _finished(data)


def free_name(game: Game, name: str, is_roll: bool) -> str:
    """The name for a further field or roll, with a number if it is taken."""
    taken = {other.name.casefold() for _section, other in game.placed() if isinstance(other, RollButton) == is_roll}
    taken |= set() if is_roll else {ask.name.casefold() for ask in game.asks}
    names = (f"{name[:35]} {n}" if n > 1 else name for n in range(1, len(taken) + 2))
    return next(each for each in names if each.casefold() not in taken)


def replaced(old: Game, new: Game, filled: Collection[str]) -> Game:
    """Take another definition. `filled` are the ids under which any sheet has a value: those fields can come back."""
    gone = [_as_removed(section, field) for section, field in old.placed() if field.id in filled]
    return _with_removed(new, [*gone, *old.removed])


def _as_removed(section: Section, field: ValueField | RollButton) -> RemovedField:
    before = next((after.id for each, after in pairwise(section.fields) if each is field), "")
    return RemovedField(section=section.name, field=field, section_id=section.id, sheets=section.sheets, before=before)


def _with_removed(game: Game, candidates: list[RemovedField]) -> Game:
    in_use = {part.id for part in (*game.sections, *game.asks, *(field for _section, field in game.placed()))}
    kept = {each.field.id: each for each in reversed(candidates) if each.field.id not in in_use}
    return game.model_copy(update={"removed": tuple(reversed(kept.values()))[:MAX_REMOVED]})


def _require_unused(rules: Rules, name: str, going: set[str]) -> None:
    users = [each.place for each in rules.formulas.values() if any(s.part in going for s in each.bound.symbols)]
    users += [rules.places[r.id] for r in rules.rolls.values() if not going.isdisjoint((r.each, r.spend, r.damage))]
    if places := list(dict.fromkeys(join(" › ", place.names) for place in users if place.part not in going)):
        raise Refusal(
            _("{name} is still used by: {places}. Change those first.", name=name, places=join("; ", places[:8]))
        )


def require_same_meanings(old: Rules, new: Rules, edited_id: str | None) -> None:
    """Refuse a name that takes the place of another in a formula, as a list's column does in that list's rolls."""
    for key, now in new.formulas.items():
        if key[0] != edited_id and (was := old.formulas.get(key)) and was.bound.symbols != now.bound.symbols:
            cause = _("With that change, a name in this formula would stand for another value. Pick another name.")
            raise Refusal(_("{place}: {cause}", place=join(" › ", now.place.names), cause=cause), field="name")


def _following_names(old: Rules, game: Game) -> Game:
    """Rewrite each formula that names something whose name has changed."""
    was, now = dict(_names(old.game)), dict(_names(game))
    new_names = {symbol: name for symbol, name in now.items() if was.get(symbol, name) != name}
    if not new_names:
        return game
    data = _data(game)
    for part_id, key, text, scope in _formulas(old, game):
        # A formula that is new may use the new name already, which the old scope does not know.
        with suppress(DiceError):
            formula, named = scope.bind(text)
            if renames := {n: new_names[s] for n, s in zip(formula.names, named, strict=True) if s in new_names}:
                *path, last = key.split(".")
                holder: Any = _part(data, part_id, removed_too=True)
                for step in path:
                    holder = holder[int(step)] if isinstance(holder, list) else holder[step]
                holder[last] = formula.renamed(renames)
    return _finished(data)


def _names(game: Game) -> Iterator[tuple[Symbol, str]]:
    yield from ((each.symbol, each.name) for each in (*symbols.on_the_sheet(game), *symbols.asked(game)))
    for _section, field in game.placed():
        if isinstance(field, ListField):
            yield from ((symbol, name) for name, symbol in symbols.of_each(field).items())


def _formulas(old: Rules, game: Game) -> Iterator[tuple[str, str, str, Scope]]:
    """Each formula of `game`, with its part's id, its key, and the names that it had under the old rules."""
    gone = [each.field for each in game.removed]
    of_the_gone = {
        n.name: n.symbol for f in gone if not isinstance(f, RollButton) for n in symbols.of_field(f, Place(()))
    }
    for part in (*(field for _section, field in game.placed()), *game.asks, *gone):
        scope = old.roll_scope(part) if isinstance(part, RollButton) else old.sheet_scope
        if part in gone:
            scope = Scope(of_the_gone | dict(scope.by_name))
        yield from ((part.id, place.key, text, scope) for place, text in formulas_in(part, Place(())))
    yield "turns", "formula", game.turns.formula, old.sheet_scope
    yield "distances", "move", game.distances.move or "0", old.sheet_scope


def _drop_cells_of_lost_columns(field: Data) -> None:
    """The new columns are not validated yet, so they can be anything."""
    columns = field.get("columns")
    kept = [each.get("id") for each in columns if isinstance(each, dict)] if isinstance(columns, list) else []
    for row in field.get("rows", ()):
        row["values"] = {key: cell for key, cell in row.get("values", {}).items() if key in kept}


def _data(game: Game) -> Data:
    return {"turns": {}, "distances": {}, "asks": [], "sections": [], "removed": []} | as_data(game)


def _finished(data: Data) -> Game:
    return completed(validated(data))


def _without_blanks(given: Any, depth: int = 0) -> Any:
    """A form sends an empty box as None or "", which both mean the default. Nothing valid is deeper than this goes."""
    if isinstance(given, Mapping) and depth < 8:
        return {key: _without_blanks(value, depth + 1) for key, value in given.items() if value not in (None, "")}
    return [_without_blanks(item, depth + 1) for item in given] if isinstance(given, list) and depth < 8 else given


def _lists(data: Data) -> Iterator[list[Data]]:
    yield from (data["sections"], data["asks"])
    yield from (section.get("fields", []) for section in data["sections"])


def _siblings(data: Data, part_id: str) -> list[Data]:
    for parts in _lists(data):
        if any(part["id"] == part_id for part in parts):
            return parts
    raise Missing(_("The game has no such part. It may have been removed."))


def _part(data: Data, part_id: str, removed_too: bool = False) -> Data:
    whole: dict[str, Data] = {"game": data, "turns": data["turns"], "distances": data["distances"]}
    if removed_too:
        whole |= {each["field"]["id"]: each["field"] for each in data["removed"]}
    return whole[part_id] if part_id in whole else next(p for p in _siblings(data, part_id) if p["id"] == part_id)


def _section(data: Data, section_id: str) -> Data:
    section: Data | None = next((each for each in data["sections"] if each["id"] == section_id), None)
    if section is None:
        raise Missing(_("The game has no such section. It may have been removed."))
    return section


def _insert(parts: list[Data], part: Data, before: str | None) -> None:
    parts.insert(next((index for index, other in enumerate(parts) if other["id"] == before), len(parts)), part)
