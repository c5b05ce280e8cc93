"""Refusing a definition, with the place of the mistake."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from pydantic import ValidationError

from app.dice import DiceError
from app.rules import Refusal, _, join, refusal_for
from app.systems.custom.definition import Game

_TITLES = {"turns": _("Turn order"), "distances": _("Distances"), "asks": _("Asked when rolling")}
_KINDS_OF_FIELD = _(
    "Its “kind” must be “number”, “meter”, “boxes”, “choice”, “text”, “dice”, “list”, “roll”, "
    "or “formula” for a value that is worked out."
)
_KINDS_OF_ASK = _("Its “kind” must be “number” or “choice”.")


class Location(NamedTuple):
    names: tuple[str, ...]
    """From the outside in, such as a section, a roll and an outcome."""
    part: str = ""
    """The id of the section, field or ask, or else `turns` or `distances`."""
    key: str = ""
    """Within that part, such as `formula` or `outcomes.0.at_least`."""

    def at(self, key: str, *names: str) -> "Location":
        return Location((*self.names, *names), self.part, f"{self.key}.{key}" if self.key else key)


TURNS, DISTANCES = (Location((_TITLES[part],), part) for part in ("turns", "distances"))


def place_of_ask(name: str, ask_id: str) -> Location:
    return Location((_TITLES["asks"], name), ask_id)


def refusal_at(place: str, cause: str, field: str | None = None) -> Refusal:
    return Refusal(_("{place}: {cause}", place=place, cause=cause), field=field)


class Mistake(Refusal):
    def __init__(self, place: Location, cause: str) -> None:
        where = join(" › ", place.names)
        super().__init__(refusal_at(where, cause).detail if where else cause, field=place.key or None)
        self.place, self.cause = place, cause


@contextmanager
def located(place: Location) -> Iterator[None]:
    """Turn a refused formula into a `Mistake`."""
    try:
        yield
    except DiceError as error:
        raise Mistake(place, error.detail) from error


def validated(given: Mapping[str, Any]) -> Game:
    try:
        return Game.model_validate(given)
    except ValidationError as error:
        errors = error.errors()
        place = _place_in(given, errors[0]["loc"])
        if errors[0]["type"] in ("union_tag_invalid", "union_tag_not_found"):
            kinds = _KINDS_OF_ASK if errors[0]["loc"][0] == "asks" else _KINDS_OF_FIELD
            tag = _shown(errors[0].get("ctx", {}).get("tag", ""), 40)
            cause = join(" ", (_("There is no kind called “{kind}”.", kind=tag), kinds)) if tag else kinds
            raise Mistake(place, cause) from error
        raise Mistake(place, refusal_for(errors, Game).detail) from error


def _place_in(given: Any, path: Sequence[str | int]) -> Location:
    """Follows pydantic's path through the input. The path also has each `kind`, which leads nowhere."""
    place, parent = Location(()), None
    for step in path:
        if isinstance(given, dict) and step == given.get("kind") and step not in given:
            continue
        given = _child(given, step)
        name = _shown(given.get("name") or "", 40) if isinstance(given, dict) else ""
        if isinstance(step, int):
            names = (*place.names, name or _("number {number}", number=step + 1))
            is_part = parent in ("sections", "fields", "asks")
            part_id = _shown(given.get("id", ""), 50) if isinstance(given, dict) else ""
            place = Location(names, part_id) if is_part else place.at(str(step))._replace(names=names)
        elif parent is None and step in _TITLES:
            place = Location((_TITLES[step],), step)
        else:
            place = place.at(_shown(step, 40))
        if (parent := step) and not isinstance(given, dict | list | tuple):
            break
    return place


def _shown(given: object, length: int) -> str:
    """Refused input may hold half of a character, which no answer can be sent with."""
    return str(given)[:length].encode(errors="replace").decode()


def _child(given: Any, step: str | int) -> Any:
    if isinstance(given, dict):
        return given.get(step)
    return given[step] if isinstance(given, list | tuple) and isinstance(step, int) else None
