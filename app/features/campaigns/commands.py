"""Changing a campaign's settings."""

from dataclasses import replace
from typing import Literal

from app.engine import Command, Seat, Transaction
from app.engine.call_link import CallLink
from app.rules import Event, Id, Line, _, chosen

RENAMED = Event("campaign.renamed", "The campaign is now called {name}.")
ARCHIVED = Event("campaign.archived", "{gm} archived the campaign.")
REOPENED = Event("campaign.reopened", "{gm} reopened the campaign.")


class SetCallLink(Command):
    """Pin the `http` or `https` link to the group's voice call, or with null, unpin it. `https://` may be left out."""

    gm_only = _("Only the GM can pin the call's link.")
    type: Literal["set_call_link"]
    link: CallLink | None

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.put(replace(tx.table.campaign, call_link=str(self.link or "")))


class RenameCampaign(Command):
    """Change the campaign's name. Its links stay as they are."""

    gm_only = _("Only the GM can rename the campaign.")
    type: Literal["rename_campaign"]
    name: Line

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if self.name != tx.table.campaign.name:
            tx.put(replace(tx.table.campaign, name=self.name))
            tx.notice(RENAMED(name=self.name))


class SetArchived(Command):
    """Put the campaign away, so that it can only be read, or reopen it. The X-Card works either way."""

    gm_only = _("Only the GM can archive or reopen the campaign.")
    allowed_when_archived = True
    type: Literal["set_archived"]
    archived: bool

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if self.archived != tx.table.campaign.archived:
            tx.put(replace(tx.table.campaign, archived=self.archived))
            tx.notice((ARCHIVED if self.archived else REOPENED)(gm=actor.name))


class SetHouseRule(Command):
    """Pick an option of one of the `house_rules` in the view."""

    gm_only = _("Only the GM can change a house rule.")
    label = _("House rule")
    type: Literal["set_house_rule"]
    rule: Id
    option: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        campaign = tx.table.campaign
        rules = chosen(tx.table.system.house_rules, {**campaign.house_rules, self.rule: self.option})
        tx.put(replace(campaign, house_rules=rules))
