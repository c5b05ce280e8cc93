"""Finding the installed games, and loading each so that a broken one cannot stop the server."""

import inspect
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from app.i18n import LANGUAGES, Event, _
from app.rules import Armoury, Move, OddsQuery, Referee, Sheet, System, TurnOrder
from app.rules.package import GamePackage, Unfit

GROUP = "storytable.systems"
# Entry points have no order of their own.
_FIRST = ("fast", "percentile", "custom")
_ID = re.compile(r"[a-z][a-z0-9_-]{0,29}")
_SUBCLASSES = {"sheet": Sheet, "odds": OddsQuery}
_INSTANCES = {"name": str, "blurb": str, "turns": TurnOrder, "referee": Referee, "armoury": Armoury}


def find_packages() -> tuple[GamePackage, ...]:
    """The built-in games, and then the others by id."""
    entries = sorted(entry_points(group=GROUP), key=_order)
    return tuple(
        GamePackage(entry.name, _source(entry), entry.load()) if _is_built_in(entry) else _installed(entry, entries)
        for entry in entries
    )


def _order(entry: EntryPoint) -> tuple[bool, int, str]:
    return not _is_built_in(entry), _FIRST.index(entry.name) if entry.name in _FIRST else len(_FIRST), entry.name


def _is_built_in(entry: EntryPoint) -> bool:
    return entry.dist is not None and entry.dist.name == "storytable"


def _source(entry: EntryPoint) -> str:
    return f"{entry.dist.name} {entry.dist.version}" if entry.dist else entry.value


def _installed(entry: EntryPoint, entries: Sequence[EntryPoint]) -> GamePackage:
    source = _source(entry)
    try:
        _check_id(entry, entries)
        with _own_events([other.name for other in entries if _source(other) == source]):
            system = entry.load()
            _check_system(system, entry)
            _check_moves(system)
            folder = _folder(entry)
            for language in LANGUAGES.values():
                language.add_package(folder)
            return GamePackage(entry.name, source, system, folder)
    except (Exception, SystemExit) as error:
        return GamePackage(entry.name, source).broken_by(error)


def _check_id(entry: EntryPoint, entries: Sequence[EntryPoint]) -> None:
    if not _ID.fullmatch(entry.name):
        raise Unfit(_("A game’s id is a small letter, and then up to 29 small letters, digits, - and _."))
    # Neither of two packages gets the id, since the wrong one might misread the other's campaigns.
    if rival := next((other for other in entries if other.name == entry.name and other is not entry), None):
        raise Unfit(_("{package} has a game with the same id.", package=_source(rival)))


@contextmanager
def _own_events(ids: Sequence[str]) -> Iterator[None]:
    """Checks the keys of the events that a block declares. If it fails, they are free again."""
    before, prefixes = dict(Event.by_key), tuple(f"{game}." for game in ids)
    try:
        yield
        if stray := [key for key in Event.by_key.keys() - before.keys() if not key.startswith(prefixes)]:
            raise Unfit(_("The key of its event “{key}” does not start with the game’s id and a dot.", key=min(stray)))
    except BaseException:
        Event.by_key = before
        raise
    for key, event in Event.by_key.items():
        event.stores_wording |= key.startswith(prefixes)


def _check_system(system: object, entry: EntryPoint) -> None:
    if not isinstance(system, System):
        raise Unfit(_("Its entry point, {value}, is not a System.", value=entry.value))
    if system.id != entry.name:
        raise Unfit(_("Its System has the id “{id}”, which is not the name of its entry point.", id=system.id))
    for name, kind in _INSTANCES.items():
        if not isinstance(getattr(system, name), kind):
            raise Unfit(_("Its `{part}` is not an instance of {kind}.", part=name, kind=kind.__name__))
    for name, base in _SUBCLASSES.items():
        _require_subclass(name, getattr(system, name), base)
    if type(version := getattr(system.sheet, "version", None)) is not int or version < 1:
        raise Unfit(_("Its sheet needs a `version` of 1 or more."))
    if required := [name for name, field in system.sheet.model_fields.items() if field.is_required()]:
        raise Unfit(_("Its sheet’s field `{field}` needs a default.", field=required[0]))
    # A new character gets the defaults, and they must come back from storage.
    system.sheet.model_validate(system.sheet().model_dump(mode="json"))


def _check_moves(system: System) -> None:
    for move in system.moves:
        _require_subclass("moves", move, Move)
        hint: Any = move.model_fields["type"].annotation if "type" in move.model_fields else None
        if get_origin(hint) is not Literal or len(get_args(hint)) != 1 or not move.type_name().startswith(system.id):
            raise Unfit(
                _("Its move {move} needs one literal `type` that starts with the game’s id.", move=move.__name__)
            )
    for name, count in Counter(move.type_name() for move in system.moves).items():
        if count > 1:
            raise Unfit(_("Two of its moves have the type “{type}”.", type=name))


def _require_subclass(part: str, given: object, base: type) -> None:
    if not (isinstance(given, type) and issubclass(given, base)) or inspect.isabstract(given):
        raise Unfit(
            _("Its `{part}` needs a subclass of {kind} with no abstract method.", part=part, kind=base.__name__)
        )


def _folder(entry: EntryPoint) -> Path:
    module = sys.modules[entry.module]
    if not (module.__package__ and module.__file__):
        raise Unfit(_("{module} is a lone module. A game needs a package, to hold its templates.", module=entry.module))
    return Path(module.__file__).parent
