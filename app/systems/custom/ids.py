"""Giving the parts of a definition their ids, and making each reference an id."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from app.rules import _
from app.systems.custom.definition import MAX_FORMER_NAMES, Game
from app.systems.custom.mistakes import Location, Mistake, validated

Data = dict[str, Any]

# Commands use these for the character's name, the sheet's own fields, and the parts that every game has.
_RESERVED = frozenset({"name", "notes", "full", "game", "turns", "distances", "sections", "asks"})


def completed(game: Game) -> Game:
    data = game.model_dump(mode="json")
    fields = [field for section in data["sections"] for field in section["fields"]]
    removed = [each["field"] for each in data["removed"]]
    # Fields come first, so that a field gets the plain id and a section or a roll of the same name does not.
    values, rolls = ([field for field in fields if (field["kind"] == "roll") == wanted] for wanted in (False, True))
    _give_ids([*values, *data["asks"], *rolls, *data["sections"]], avoid={field["id"] for field in removed})
    for part in (*fields, *data["asks"]):
        _give_ids(part.get("options") or part.get("columns") or [])
        present = {row["name"] for row in part.get("rows", ())}
        for row in part.get("rows", ()):
            row["formerly"] = [name for name in row["formerly"] if name not in present][-MAX_FORMER_NAMES:]
            row["values"] = {_finder(part["columns"])(key): value for key, value in row["values"].items()}
    lists = [field for field in values if field["kind"] == "list"]
    for key, among in (("each", [*lists, *data["sections"]]), ("spend", values), ("damage", values)):
        id_of = _finder(among)
        for roll in rolls:
            roll[key] = roll[key] and id_of(roll[key])
    return validated(data)


def _give_ids(parts: Sequence[Data], avoid: Iterable[str] = ()) -> None:
    taken = set(_RESERVED)
    for part in (part for part in parts if part["id"]):
        if part["id"] in taken:
            cause = _("The id “{id}” is taken. Give this another, or none.", id=part["id"])
            raise Mistake(Location((part["name"],), part["id"], "id"), cause)
        taken.add(part["id"])
    taken.update(avoid)
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
    for part in (part for part in parts if not part["id"]):
        stem = id_from(part["name"])
        candidates = (f"{stem}_{number}" if number > 1 else stem for number in numbers[stem])
        part["id"] = next(key for key in candidates if key not in taken)
        taken.add(part["id"])


def id_from(name: str) -> str:
    """The same name always gives the same id, so that a file without ids can be imported again."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    stem = "_".join(re.findall(r"[a-z0-9]+", unaccented))[:36]
    if stem and all(c.isascii() or not c.isalnum() for c in unaccented):
        return stem
    return f"{stem}_{hashlib.blake2s(unaccented.encode(), digest_size=4).hexdigest()}".lstrip("_")


def _finder(parts: Sequence[Data]) -> Callable[[str], str]:
    """Gives the id of the part with some id or name. An unknown reference is left for `Rules` to refuse."""
    ids, by_name = {part["id"] for part in parts}, {part["name"].casefold(): part["id"] for part in reversed(parts)}
    return lambda reference: reference if reference in ids else by_name.get(reference.casefold(), reference)
