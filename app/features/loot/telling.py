"""The log's lines about things. Each goes only to those who may know all that it names."""

from collections.abc import Sequence

from app.engine import Seat, Table, Transaction
from app.features.loot.model import Thing
from app.features.loot.names import is_plural
from app.features.loot.places import Place, Seats, in_both, in_either
from app.rules import Event, Text, _, join, ngettext

TOOK = Event("loot.took", "{to} took {things} from {source}.")
GAVE = Event("loot.gave", "{source} gave {things} to {to}.")
PUT = Event("loot.put", "{source} put {things} in {to}.")
MOVED = Event("loot.moved", "{seat} moved {things} from {source} to {to}.")
ARRIVED = Event("loot.arrived", "Added to {to}: {things}.")
RECEIVED = Event("loot.received", "{to} got {things}.")
LEFT = Event("loot.left", "Gone from {source}: {things}.")
BY = Event("loot.by", "{line} ({seat})")
_MOST_NAMED = 12


def list_of(table: Table, things: Sequence[Thing]) -> Text:
    parts = [_counted(thing, label_of(table, thing)) for thing in things[:_MOST_NAMED]]
    if more := len(things) - len(parts):
        parts.append(ngettext("{count} more thing", "{count} more things", more))
    return join(", ", parts)


def label_of(table: Table, thing: Thing) -> str:
    """A weapon or armour that the game defines is shown in the reader's language."""
    return thing.name if thing.stats is None else table.system.game_terms.label(thing.name)


def _counted(thing: Thing, name: str) -> str:
    if thing.money:
        return _("{count:,} {currency}", count=thing.count, currency=thing.name)
    if thing.count > 1 or is_plural(thing.name):
        return _("{count:,} × {name}", count=thing.count, name=name)
    return name


def tell(tx: Transaction, seats: Seats, line: str) -> None:
    tx.log_for(seats, "notice", None, line)


def signed(line: str, actor: Seat) -> Text:
    return BY(line=line, seat=actor.name)


def name_step(tx: Transaction, things: Sequence[Thing]) -> None:
    tx.undo_subject = things[0].name if len(things) == 1 else ""


def arrival(table: Table, to: Place, things: Sequence[Thing]) -> Text:
    return (RECEIVED if to.kind == "character" else ARRIVED)(to=to.name, things=list_of(table, things))


def tell_move(tx: Transaction, actor: Seat, source: Place, to: Place, things: Sequence[Thing]) -> None:
    """If no player may know both places, those who see one of them are told only of that one."""
    seats = in_both(in_either(source.readers, to.readers), in_both(source.knowers, to.knowers))
    if seats == frozenset() and to.readers != seats:
        tell(tx, to.readers, arrival(tx.table, to, things))
    elif seats == frozenset() and source.readers != seats:
        tell(tx, source.readers, LEFT(source=source.name, things=list_of(tx.table, things)))
    else:
        tell(tx, seats, _move_line(actor, source, to, list_of(tx.table, things)))


def _move_line(actor: Seat, source: Place, to: Place, things: str) -> Text:
    names = {"source": source.name, "to": to.name, "things": things}
    if source.kind != "character" and to.kind != "character":
        return MOVED(seat=actor.name, **names)
    acting = source if source.kind == "character" else to
    line = (TOOK if acting is to else GAVE if to.kind == "character" else PUT)(**names)
    return line if actor.id in (acting.keepers or ()) else signed(line, actor)
