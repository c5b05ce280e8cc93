"""Coming back to a seat from another browser or at another address: by a GM's word, a passphrase or the host key."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Literal, TypeVar

from app.engine import Command, Device, Seat, Table, Transaction, seated, seating
from app.engine.feature import TimedTask
from app.features.seats.model import SeatRequest
from app.rules import Event, Forbidden, Id, Missing, _

Owned = TypeVar("Owned", Device, SeatRequest)

REQUEST_SECONDS = 600
REQUESTS_PER_SEAT = 3
# A new address each week makes a new device each week. Past this, the oldest is signed out.
DEVICES_PER_SEAT = 50

# All are logged publicly, because whoever has a seat can read its whispers.
LET_IN = Event("seat.let_in", "{gm} let {name} back into their seat.")
CAME_BACK = Event("seat.came_back", "{name} came back with their passphrase.")
OPENED_BY_HOST = Event("seat.opened_by_host", "The host opened {name}’s seat in another browser.")
RECOVERED = Event("seat.recovered", "The host recovered {name}’s seat.")

WRONG_PASSPHRASE = _("That is not this seat’s passphrase. Leave it empty to ask the GM instead.")


def seat_named(table: Table, name: str) -> Seat | None:
    key = seating.lookalike_key(name)
    return next((s for s in table.seats.values() if not s.display and seating.lookalike_key(s.name) == key), None)


def request_of(table: Table, token: str | None) -> SeatRequest | None:
    token_hash = token and seating.hashed(token)
    return next((request for request in table.all(SeatRequest).values() if request.token_hash == token_hash), None)


def ask(tx: Transaction, invite: str, seat_id: str, earlier_token: str | None, asker: str = "") -> None:
    """Ask the GMs for a seat. At its limit, the asker with most requests loses one: a flood pushes out only itself."""
    seating.check_invite(tx.table, invite)
    seat = seated(tx.table, seat_id)
    _withdraw(tx, earlier_token)
    if len(waiting := _of_seat(tx.table, SeatRequest, seat)) >= REQUESTS_PER_SEAT:
        counts = Counter([asker, *(request.asker for request in waiting)])
        tx.drop(max(waiting, key=lambda request: counts[request.asker]))
    token_hash, taken = seating.new_token(tx), {request.code for request in _of_seat(tx.table, SeatRequest, seat)}
    codes = (f"{number % 10_000:04}" for number in count(int(token_hash, 16)))
    code = next(code for code in codes if code not in taken)
    tx.put(SeatRequest(*tx.id_and_position(), seat.id, token_hash, code, tx.world.now() + REQUEST_SECONDS, asker))


def join_as_new(tx: Transaction, invite: str, name: str, earlier_token: str | None) -> None:
    _withdraw(tx, earlier_token)
    seating.join(tx, invite, name)


def come_back(tx: Transaction, invite: str, checked: Seat, earlier_token: str | None) -> None:
    """`checked` is the seat as it was when its passphrase was found to be right."""
    seating.check_invite(tx.table, invite)
    seat = seated(tx.table, checked.id)
    if seat.passphrase_hash != checked.passphrase_hash:
        raise Forbidden(WRONG_PASSPHRASE)
    _withdraw(tx, earlier_token)
    _add_device(tx, seat, seating.new_token(tx))
    tx.notice(CAME_BACK(name=seat.name))


def open_for_host(tx: Transaction, seat_id: str) -> None:
    seat = _gm(tx.table, seat_id)
    _add_device(tx, seat, seating.new_token(tx))
    tx.notice(OPENED_BY_HOST(name=seat.name))


def recover(tx: Transaction, seat_id: str) -> None:
    """Give the host the only token for a GM's seat."""
    seat = _gm(tx.table, seat_id)
    replace_tokens(tx, seat)
    tx.notice(RECOVERED(name=seat.name))


def replace_tokens(tx: Transaction, seat: Seat) -> None:
    """Leave a new token as the only way into a seat. The passphrase goes too, since an intruder may have set it."""
    drop_devices_and_requests(tx, seat)
    tx.put(replace(seat, token_hash=seating.new_token(tx), passphrase_hash=None))


def drop_devices_and_requests(tx: Transaction, seat: Seat) -> None:
    _drop(tx, [*_of_seat(tx.table, Device, seat), *_of_seat(tx.table, SeatRequest, seat)])


def drop_requests(tx: Transaction) -> None:
    _drop(tx, tx.table.all(SeatRequest).values())


class LetIn(Command):
    """Give a seat to the browser that has asked for it. The seat's other devices stay signed in."""

    gm_only = _("Only the GM can let someone into a seat.")
    type: Literal["let_in"]
    request: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        request, seat = _answerable(tx, actor, self.request)
        # Any other request for the seat is stale, or a stranger's.
        _drop(tx, _of_seat(tx.table, SeatRequest, seat))
        _add_device(tx, seat, request.token_hash)
        tx.notice(LET_IN(gm=actor.name, name=seat.name))


class TurnAway(Command):
    """Refuse a request for a seat. To whoever asked, it looks as if it had expired."""

    gm_only = _("Only the GM can turn a request away.")
    type: Literal["turn_away"]
    request: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.drop(_answerable(tx, actor, self.request)[0])


class SetPassphrase(Command):
    """It has no `type`, so only the server can send it, with a hash that it made."""

    allowed_when_archived = True
    passphrase_hash: str | None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(replace(actor, passphrase_hash=self.passphrase_hash))


def _answerable(tx: Transaction, gm: Seat, request_id: str) -> tuple[SeatRequest, Seat]:
    request = tx.table.get(SeatRequest, request_id)
    seat = tx.table.seats[request.seat_id]
    # A co-GM must not be able to take the founder's seat.
    if request.expires <= tx.world.now() or (seat.founder and seat.id != gm.id):
        raise Missing(SeatRequest.spec.missing)
    return request, seat


def _add_device(tx: Transaction, seat: Seat, token_hash: str) -> None:
    if seating.is_unclaimed(seat):
        tx.put(replace(seat, token_hash=token_hash))
    else:
        tx.put(Device(*tx.id_and_position(), seat.id, token_hash))
        _drop(tx, _of_seat(tx.table, Device, seat)[:-DEVICES_PER_SEAT])


def _gm(table: Table, seat_id: str) -> Seat:
    seat = table.seats.get(seat_id)
    if seat is None or not seat.gm:
        raise Missing(_("There is no such GM at this table."))
    return seat


def _withdraw(tx: Transaction, token: str | None) -> None:
    """A browser holds one token for a table, so its earlier request could let nobody in."""
    if request := request_of(tx.table, token):
        tx.drop(request)


def _of_seat(table: Table, kind: type[Owned], seat: Seat) -> list[Owned]:
    return [record for record in table.all(kind).values() if record.seat_id == seat.id]


def _drop(tx: Transaction, records: Iterable[Device | SeatRequest]) -> None:
    for record in records:
        tx.drop(record)


def _expired(table: Table, now: int) -> list[SeatRequest]:
    return [request for request in table.all(SeatRequest).values() if request.expires <= now]


EXPIRE_REQUESTS = TimedTask(
    is_due=lambda table, now: bool(_expired(table, now)), run=lambda tx: _drop(tx, _expired(tx.table, tx.world.now()))
)
