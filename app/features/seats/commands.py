"""Inviting, renaming, promoting and removing seats, and their languages."""

from dataclasses import replace
from typing import Literal

from app.engine import Command, LanguageTag, Seat, Transaction, seated
from app.engine.seating import add_seat, free_name
from app.features.seats.returning import drop_requests, replace_tokens
from app.features.seats.views import DISPLAY_NAME, shown_name
from app.rules import Event, Forbidden, Id, Line, _

RENAMED = Event("seat.renamed", "{old} is now called {name}.")
REMOVED = Event("seat.removed", "{name} is no longer at the table.")
MADE_GM = Event("seat.made_gm", "{name} is now a co-GM.")
MADE_PLAYER = Event("seat.made_player", "{name} is now a player.")
LINK_REISSUED = Event("seat.link_reissued", "{gm} issued a new personal link for {name}.")
DISPLAY_ADDED = Event("seat.display_added", "{gm} made a display link. It shows what is public at this table.")


class ResetInvite(Command):
    """Make a new invite. The old link stops working; seats are kept."""

    gm_only = _("Only the GM can reset the invite.")
    allowed_when_archived = True
    type: Literal["reset_invite"]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(replace(tx.table.campaign, invite=tx.world.new_token()))
        drop_requests(tx)
        tx.answer["invite"] = tx.table.campaign.invite


class SetJoining(Command):
    """Open or close the table to new players. Those who have a seat can come back either way."""

    gm_only = _("Only the GM can open or close joining.")
    type: Literal["set_joining"]
    open: bool

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(replace(tx.table.campaign, joining=self.open))


class RenameSeat(Command):
    """Change your own name."""

    type: Literal["rename_seat"]
    name: Line

    def apply(self, tx: Transaction, actor: Seat) -> None:
        name = free_name(tx, self.name, actor.id)
        if name != actor.name:
            tx.put(replace(actor, name=name))
            tx.notice(RENAMED(old=actor.name, name=name))


class SetLanguage(Command):
    """Pick the language of your own pages, or with null leave it to each browser. No other seat is told."""

    allowed_when_archived = True
    type: Literal["set_language"]
    language: LanguageTag | None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(replace(actor, language=self.language))


class RemoveSeat(Command):
    """Remove a seat and close its sockets. Its characters stay, marked away, for the GM to give out."""

    gm_only = _("Only the GM can remove a seat.")
    allowed_when_archived = True
    type: Literal["remove_seat"]
    seat: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        seat = tx.table.seats.get(self.seat) or seated(tx.table, self.seat)
        if seat.founder:
            raise Forbidden(_("{name} founded this table, and cannot be removed.", name=seat.name))
        tx.drop(seat)
        tx.notice(REMOVED(name=shown_name(seat)))


class SetGm(Command):
    """Appoint a co-GM, or make one a player again."""

    gm_only = _("Only the GM can appoint a co-GM.")
    type: Literal["set_gm"]
    seat: Id
    gm: bool

    def apply(self, tx: Transaction, actor: Seat) -> None:
        seat = seated(tx.table, self.seat)
        if seat.gm == self.gm:
            return
        if seat.founder:
            raise Forbidden(_("{name} founded this table, and stays its GM.", name=seat.name))
        tx.put(replace(seat, gm=self.gm))
        tx.notice((MADE_GM if self.gm else MADE_PLAYER)(name=seat.name))


class ReissueLink(Command):
    """Sign a seat's devices out, and remove its passphrase. Only the first answer has its new `token`."""

    gm_only = _("Only the GM can reissue a personal link.")
    allowed_when_archived = True
    type: Literal["reissue_link"]
    seat: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        seat = seated(tx.table, self.seat)
        if seat.founder:
            raise Forbidden(_("{name} founded this table, so only the host can recover that seat.", name=seat.name))
        if seat.id == actor.id:
            raise Forbidden(_("Another GM, or the host, can reissue your own link."))
        replace_tokens(tx, seat)
        # Logged publicly, because whoever holds the link can read that seat's whispers.
        tx.notice(LINK_REISSUED(gm=actor.name, name=seat.name))


class AddDisplay(Command):
    """Make a seat that only watches what is public. Only the first answer has its `token`; `remove_seat` revokes it."""

    gm_only = _("Only the GM can make a display link.")
    type: Literal["add_display"]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        seat = add_seat(tx, str(DISPLAY_NAME), display=True)
        tx.answer["seat_id"] = seat.id
        tx.notice(DISPLAY_ADDED(gm=actor.name))
