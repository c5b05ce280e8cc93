"""The changes that a GM makes to a definition. Each returns a new one, or raises a `Refusal`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any

from app.dice import DiceError, Names
from app.rules import Missing, Refusal, Sheet, Stale, _, join
from app.systems.custom import symbols
from app.systems.custom.definition import (
    MAX_NAME,
    MAX_REMOVED,
    Game,
    ListField,
    RemovedField,
    RollButton,
    Section,
    ValueField,
)
from app.systems.custom.game_file import as_data
from app.systems.custom.ids import Data, completed
from app.systems.custom.mistakes import Location, validated
from app.systems.custom.rules import Rules, Scope, formulas_in
from app.systems.custom.stores import STORES
from app.systems.custom.symbols import Symbol

_FIXED = ("id", "kind", "fields", "sections", "asks", "removed", "turns", "distances")


def added(game: Game, to: str, part: Mapping[str, Any], before: str | None = None) -> Game:
    """`to` is `sections`, `asks`, or the id of a section."""
    data = _data(game)
    siblings = data[to] if to in ("sections", "asks") else _section(data, to).setdefault("fields", [])
    _insert(siblings, _without_blanks(part), before)
    return finished(data)


def edited(rules: Rules, part_id: str, changes: Mapping[str, Any]) -> Game:
    """`part_id` can also be `game`, `turns` or `distances`. None puts a key back to its default.

    Formulas follow a change of name, except those that this same change rewrites.
    """
    return following_names(rules, _with_values(rules.game, part_id, changes))


def values_of(game: Game, part_id: str) -> Data:
    """The keys of a part that an edit can change, apart from those that have their default."""
    return {key: value for key, value in _part(_data(game), part_id).items() if key not in _FIXED}


def require_unchanged(game: Game, part_id: str, changes: Mapping[str, Any], was: Mapping[str, Any]) -> None:
    """Refuse changes to a key that holds neither what it `was` nor what it is to become."""
    now = values_of(game, part_id)
    # A misspelt key would guard nothing.
    if was.keys() - changes.keys() - now.keys():
        raise Refusal(_("“was” has a key that is neither being changed nor set on this part."), field="was")

    def holds(key: str, value: object) -> bool:
        # Writing it back is the test, so that 3 and "3", or an option with and without its id, count as the same.
        with suppress(Refusal):
            return value == now.get(key) or _with_values(game, part_id, {key: value}) == game
        return False

    for key, value in changes.items():
        if key in was and not holds(key, was[key]) and not holds(key, value):
            cause = _("This has been changed elsewhere since you began, so your change is not saved.")
            raise Stale(cause, field=key if key in now else None)


def _with_values(game: Game, part_id: str, changes: Mapping[str, Any]) -> Game:
    data = _data(game)
    part = _part(data, part_id)
    for key, value in changes.items():
        if key in _FIXED and value != part.get(key):
            raise Refusal(_("“{key}” cannot be changed. Add a new part and remove this one.", key=key), field=key)
    merged = _without_blanks(part | dict(changes))
    part.clear()
    part.update(merged)
    if "columns" in changes and "rows" not in changes:
        _drop_cells_of_lost_columns(part)
    return finished(data)


def moved(game: Game, part_id: str, to: str | None, before: str | None) -> Game:
    """Put a part before another, or last. A field can also go `to` another section."""
    data = _data(game)
    if before != part_id:
        siblings, part = _siblings(data, part_id), _part(data, part_id)
        siblings.remove(part)
        is_field = any(field.id == part_id for _section, field in game.placed())
        _insert(_section(data, to).setdefault("fields", []) if to and is_field else siblings, part, before)
    return finished(data)


def removed(rules: Rules, part_id: str) -> Game:
    """A section takes its fields with it. Fields go on the list of those that can be brought back."""
    data, game = _data(rules.game), rules.game
    _siblings(data, part_id).remove(part := _part(data, part_id))
    going = [(section, field) for section, field in game.placed() if part_id in (section.id, field.id)]
    _require_unused(rules, part["name"], {part_id, *(field.id for _section, field in going)})
    gone = [_as_removed(section, field) for section, field in going]
    return _with_removed(finished(data), [*gone, *game.removed])


def restored(game: Game, field_id: str, kind: str | None = None) -> Game:
    """Bring a field back, to its old place or a section like its old one. If its name is taken, it gets a number."""
    data = _data(game)
    entries = (e for e in data["removed"] if e["field"]["id"] == field_id and kind in (None, e["field"]["kind"]))
    if (entry := next(entries, None)) is None:
        raise Missing(_("That field is no longer among the removed ones."))
    if other := next((part for part in game.parts() if part.id == field_id), None):
        names = {"name": entry["field"]["name"], "other": other.name}
        raise Refusal(
            _("{name} cannot come back while {other} has its id. Remove that, and add it again after.", **names)
        )
    data["removed"].remove(entry)
    needed = {entry["field"].get(key) for key in ("each", "spend", "damage")} - {part.id for part in game.parts()}
    if first := next((each.field for each in game.removed if each.field.id in needed), None):
        raise Refusal(
            _("Bring back {other} first, since {name} uses it.", other=first.name, name=entry["field"]["name"])
        )
    field = entry["field"]
    field["name"] = free_name(game, field["name"], field["kind"] == "roll")
    homes = [each for each in data["sections"] if each["id"] == entry.get("section_id")]
    homes += [each for each in data["sections"] if each["name"] == entry["section"]]
    if not homes:
        homes.append({"name": entry["section"], "sheets": entry.get("sheets", "all")})
        data["sections"] += homes
    _insert(homes[0].setdefault("fields", []), field, entry.get("before"))
    return finished(data)


def free_name(game: Game, name: str, is_roll: bool) -> str:
    """The name for a further field or roll, with a number if it is taken."""
    taken = {other.name.casefold() for _section, other in game.placed() if isinstance(other, RollButton) == is_roll}
    taken |= set() if is_roll else {ask.name.casefold() for ask in game.asks}
    names = (f"{name[:35]} {n}" if n > 1 else name for n in range(1, len(taken) + 2))
    return next(each for each in names if each.casefold() not in taken)


def replaced(old: Game, new: Game, sheets: Iterable[Sheet]) -> Game:
    """Take another definition. The old fields for which any of the sheets has a value can come back."""
    filled = {key for sheet in sheets for store in STORES for key in getattr(sheet, store)}
    gone = [_as_removed(section, field) for section, field in old.placed() if field.id in filled]
    return _with_removed(_with_later_row_names(new, old), [*gone, *old.removed])


def _with_later_row_names(new: Game, old: Game) -> Game:
    """A file may be from before a starting row was renamed, and sheets may have that row under its later name."""
    data, lists = _data(new), {field.id: field for _section, field in old.placed() if isinstance(field, ListField)}
    for field in (field for section in data["sections"] for field in section.get("fields", ()) if field["id"] in lists):
        for row in field.get("rows", ()):
            if later := next((each for each in lists[field["id"]].rows if row["name"] in each.formerly), None):
                row["formerly"] = [*later.formerly, later.name]
    return finished(data)


def _as_removed(section: Section, field: ValueField | RollButton) -> RemovedField:
    before = next((after.id for each, after in pairwise(section.fields) if each is field), "")
    return RemovedField(section=section.name, field=field, section_id=section.id, sheets=section.sheets, before=before)


def _with_removed(game: Game, candidates: list[RemovedField]) -> Game:
    """A new game may give a removed field's id to a part of another kind, which does not take over its values."""
    in_use = {(field.id, field.kind) for _section, field in game.placed()}
    kept = {key: each for each in reversed(candidates) if (key := (each.field.id, each.field.kind)) not in in_use}
    return game.model_copy(update={"removed": tuple(reversed(kept.values()))[:MAX_REMOVED]})


def _require_unused(rules: Rules, name: str, going: set[str]) -> None:
    users = [each.place for each in rules.formulas.values() if any(s.part in going for s in each.bound.symbols)]
    users += [rules.places[r.id] for r in rules.rolls.values() if not going.isdisjoint((r.each, r.spend, r.damage))]
    if places := list(dict.fromkeys(join(" › ", place.names) for place in users if place.part not in going)):
        raise Refusal(
            _("{name} is still used by: {places}. Change those first.", name=name, places=join("; ", places[:8]))
        )


def following_names(old: Rules, game: Game) -> Game:
    """Rewrite each formula that names something whose name has changed."""
    was, now = dict(_names(old.game)), dict(_names(game))
    new_names = {symbol: name for symbol, name in now.items() if was.get(symbol, name) != name}
    if not new_names:
        return game
    data = _data(game)
    for part, key, text, scope in _formulas(old, game, data):
        # A formula that is new may use the new name already, which the old scope does not know.
        with suppress(DiceError):
            formula, named = scope.bind(text)
            if renames := {n: new_names[s] for n, s in zip(formula.names, named, strict=True) if s in new_names}:
                *path, last = key.split(".")
                holder: Any = part
                for step in path:
                    holder = holder[int(step)] if isinstance(holder, list) else holder[step]
                holder[last] = formula.renamed(renames)
                if path[:1] == ["options"] and len(named) == 1 and not "".join(formula.between).strip():
                    _rename_option(holder, part["options"], *renames.popitem(), scope.names)
    return finished(data)


def _rename_option(option: Data, options: list[Data], old: str, new: str, spelling: Names) -> None:
    """An option that stands for one value and is called after it follows its name, if that is free and fits."""
    taken = {spelling.key(other["name"]) for other in options if other is not option}
    if spelling.key(option["name"]) == spelling.key(old) and spelling.key(new) not in taken and len(new) <= MAX_NAME:
        option["name"] = new


def _names(game: Game) -> Iterator[tuple[Symbol, str]]:
    yield from ((each.symbol, each.name) for each in (*symbols.on_the_sheet(game), *symbols.asked(game)))
    for _section, field in game.placed():
        if isinstance(field, ListField):
            yield from ((symbol, name) for name, symbol in symbols.of_each(field).items())


def _formulas(old: Rules, game: Game, data: Data) -> Iterator[tuple[Data, str, str, Scope]]:
    """Each formula of `game`, with its part in `data`, its key, and the names that it had under the old rules."""
    gone = [each.field for each in game.removed]
    of_the_gone = {
        n.name: n.symbol for f in gone if not isinstance(f, RollButton) for n in symbols.of_field(f, Location(()))
    }
    parts = (*(field for _section, field in game.placed()), *game.asks, *gone)
    holders = [field for section in data["sections"] for field in section.get("fields", ())]
    holders += [*data["asks"], *(each["field"] for each in data["removed"])]
    for index, (part, holder) in enumerate(zip(parts, holders, strict=True)):
        scope = old.roll_scope(part) if isinstance(part, RollButton) else old.sheet_scope
        if index >= len(parts) - len(gone):
            scope = Scope(of_the_gone | dict(scope.by_name))
        yield from ((holder, place.key, text, scope) for place, text in formulas_in(part, Location(())))
    yield data["turns"], "formula", game.turns.formula, old.sheet_scope
    yield data["distances"], "move", game.distances.move or "0", old.sheet_scope


def _drop_cells_of_lost_columns(field: Data) -> None:
    """The new columns are not validated yet, so they can be anything."""
    columns = field.get("columns")
    kept = [each.get("id") for each in columns if isinstance(each, dict)] if isinstance(columns, list) else []
    for row in field.get("rows", ()):
        row["values"] = {key: cell for key, cell in row.get("values", {}).items() if key in kept}


def _data(game: Game) -> Data:
    return {"turns": {}, "distances": {}, "asks": [], "sections": [], "removed": []} | as_data(game)


def finished(data: Data) -> Game:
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


def _part(data: Data, part_id: str) -> Data:
    whole: dict[str, Data] = {"game": data, "turns": data["turns"], "distances": data["distances"]}
    return whole[part_id] if part_id in whole else next(p for p in _siblings(data, part_id) if p["id"] == part_id)


def _section(data: Data, section_id: str) -> Data:
    section: Data | None = next((each for each in data["sections"] if each["id"] == section_id), None)
    if section is None:
        raise Missing(_("The game has no such section. It may have been removed."))
    return section


def _insert(parts: list[Data], part: Data, before: str | None) -> None:
    parts.insert(next((index for index, other in enumerate(parts) if other["id"] == before), len(parts)), part)
