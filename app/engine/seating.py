"""Founding a table, and getting a seat at it."""

import hashlib
import unicodedata
from dataclasses import replace
from itertools import chain, count

from app.engine.feature import Features
from app.engine.model import Campaign, Device, Seat
from app.engine.table import Table
from app.engine.transaction import Change, Outcome, Transaction, World
from app.i18n import Event, _
from app.rules import Forbidden, Missing, System

UNKNOWN_INVITE = _("This invite does not work. The GM may have reset it: ask for the new link.")
CLOSED = _("The GM has closed this table to new players.")
JOINED = Event("seat.joined", "{name} joined the table.")


def hashed(token: str) -> str:
    """Tokens are long and random, so a fast hash leaves nothing to guess."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def seat_of(table: Table, token: str) -> Seat | None:
    token_hash = hashed(token)
    own = (seat for seat in table.seats.values() if seat.token_hash == token_hash)
    further = (table.seats[device.seat_id] for device in table.all(Device).values() if device.token_hash == token_hash)
    return next(chain(own, further), None)


def unclaimed_hash(seat_id: str) -> str:
    """The `token_hash` of an imported seat. No token matches it."""
    return f"awaited-{seat_id}"


def is_unclaimed(seat: Seat) -> bool:
    """Whether the seat was imported, and has not been given a link since."""
    return seat.token_hash == unclaimed_hash(seat.id)


def create_campaign(name: str, system: System, features: Features, gm_name: str, world: World) -> Outcome:
    campaign = Campaign(world.new_id(), world.limits.name(name), world.new_token())
    tx = Transaction(Table.from_records(system, features, [campaign]), world)
    add_seat(tx, gm_name, gm=True)
    outcome = tx.outcome()
    return replace(outcome, changes=(Change(None, campaign), *outcome.changes))


def check_invite(table: Table, invite: str) -> None:
    if invite != table.campaign.invite:
        raise Missing(UNKNOWN_INVITE)
    if table.campaign.archived:
        raise Forbidden(_("This campaign is archived. The GM can reopen it."))


def join(tx: Transaction, invite: str, name: str) -> None:
    check_invite(tx.table, invite)
    if not tx.table.campaign.joining:
        raise Forbidden(CLOSED)
    seat = add_seat(tx, name)
    tx.notice(JOINED(name=seat.name))
    for hook in tx.table.features.on_join:
        hook(tx)


def new_token(tx: Transaction) -> str:
    """Make a token for the command's answer, and return its hash."""
    tx.token = tx.world.new_token()
    return hashed(tx.token)


def free_name(tx: Transaction, name: str, seat_id: str | None = None) -> str:
    """The name, with a number added if another seat has it, so that nobody can pass for someone else."""
    limits = tx.world.limits
    name = limits.name(name)
    taken = {lookalike_key(seat.name) for seat in tx.table.seats.values() if seat.id != seat_id}
    if lookalike_key(name) not in taken:
        return name
    numbered = (f"{name[: limits.max_name_length - len(f' ({n})')]} ({n})" for n in count(2))
    return next(candidate for candidate in numbered if lookalike_key(candidate) not in taken)


def lookalike_key(name: str) -> str:
    """A key that is equal for names which look alike."""
    visible = (letter for letter in unicodedata.normalize("NFKC", name) if unicodedata.category(letter) != "Cf")
    return " ".join("".join(visible).casefold().split())


def add_seat(tx: Transaction, name: str, gm: bool = False, display: bool = False) -> Seat:
    limit = tx.world.limits.max_seats
    if len(tx.table.seats) >= limit:
        raise Forbidden(_("This table is full: it has its limit of {limit:,} seats.", limit=limit))
    seat = Seat(*tx.id_and_position(), free_name(tx, name), gm, new_token(tx), display)
    tx.put(seat)
    return tx.table.seats[seat.id]
