"""Who may sit at the table, and as what."""

from dataclasses import replace
from typing import Literal

from app.rules import Forbidden, Line, chosen
from app.table.access import seated
from app.table.action import Action
from app.table.commands.base import Command, Id
from app.table.journal.leaving import hand_on_pages
from app.table.records import Seat
from app.table.seating import add_seat, free_name, new_token


class ResetInvite(Command):
    """Make a new invite. The old link stops working; seats are kept."""

    gm_only = "reset the invite"

    type: Literal["reset_invite"]

    def apply(self, action: Action, actor: Seat) -> None:
        action.put(replace(action.table.campaign, invite=action.world.new_token()))
        action.answer["invite"] = action.table.campaign.invite


class SetJoining(Command):
    """Open or close the table to new players."""

    gm_only = "open or close joining"

    type: Literal["set_joining"]
    open: bool

    def apply(self, action: Action, actor: Seat) -> None:
        action.put(replace(action.table.campaign, joining=self.open))


class SetHouseRule(Command):
    """Pick an option of one of the `house_rules` in the view."""

    gm_only = "change a house rule"
    label = "House rule"

    type: Literal["set_house_rule"]
    rule: Id
    option: Id

    def apply(self, action: Action, actor: Seat) -> None:
        campaign = action.table.campaign
        rules = chosen(action.table.system.house_rules, {**campaign.house_rules, self.rule: self.option})
        action.put(replace(campaign, house_rules=rules))


class RenameSeat(Command):
    """Change your own name."""

    type: Literal["rename_seat"]
    name: Line

    def apply(self, action: Action, actor: Seat) -> None:
        name = free_name(action, self.name, actor.id)
        if name != actor.name:
            action.put(replace(actor, name=name))
            action.notice(f"{actor.name} is now called {name}.")


class RemoveSeat(Command):
    """Remove a seat and close its sockets. Its characters stay, marked away, for the GM to give out."""

    gm_only = "remove a seat"

    type: Literal["remove_seat"]
    seat: Id

    def apply(self, action: Action, actor: Seat) -> None:
        seat = action.table.seats.get(self.seat) or seated(action.table, self.seat)
        if seat.founder:
            raise Forbidden(f"{seat.name} founded this table, and cannot be removed.")
        for character in action.table.characters.values():
            if character.borrower_id == seat.id:
                character = replace(character, borrower_id=None)
                action.put(character)
            if character.owner_id == seat.id:
                action.put(replace(character, owner_id=None, away=character.away or character.borrower_id is None))
        # This seat's actions stay for the GM to undo. Those of seats removed earlier have had their chance.
        for act in action.table.acts.values():
            if act.undone_by == seat.id or act.seat_id not in action.table.seats:
                action.drop(act)
        hand_on_pages(action, seat)
        action.drop(seat)
        action.notice(f"{seat.name} is no longer at the table.")


class SetGm(Command):
    """Appoint a co-GM, or make one a player again."""

    gm_only = "appoint a co-GM"

    type: Literal["set_gm"]
    seat: Id
    gm: bool

    def apply(self, action: Action, actor: Seat) -> None:
        seat = seated(action.table, self.seat)
        if seat.gm == self.gm:
            return
        if seat.founder:
            raise Forbidden(f"{seat.name} founded this table, and stays its GM.")
        action.put(replace(seat, gm=self.gm))
        action.notice(f"{seat.name} is now {'a co-GM' if self.gm else 'a player'}.")


class ReissueLink(Command):
    """Give a player or a co-GM a new token and sign their devices out. Only the first answer has the `token`."""

    gm_only = "reissue a personal link"

    type: Literal["reissue_link"]
    seat: Id

    def apply(self, action: Action, actor: Seat) -> None:
        seat = seated(action.table, self.seat)
        if seat.founder:
            raise Forbidden(f"{seat.name} founded this table, so only the host can recover that seat.")
        if seat.id == actor.id:
            raise Forbidden("Another GM, or the host, can reissue your own link.")
        action.put(replace(seat, token_hash=new_token(action)))
        # Said aloud, because whoever holds the link can read that seat's whispers.
        action.notice(f"{actor.name} issued a new personal link for {seat.name}.")


class AddDisplay(Command):
    """Make a seat that only watches what is public. Only the first answer has its `token`; `remove_seat` revokes it."""

    gm_only = "make a display link"

    type: Literal["add_display"]

    def apply(self, action: Action, actor: Seat) -> None:
        seat = add_seat(action, "Display", display=True)
        action.answer["seat_id"] = seat.id
        action.notice(f"{actor.name} made a display link. It shows what is public at this table.")
