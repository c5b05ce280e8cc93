"""The campaign as a whole."""

from dataclasses import replace
from typing import Literal

from app.rules import Line
from app.table.action import Action
from app.table.commands.base import Command
from app.table.records import Seat


class RenameCampaign(Command):
    """Change the campaign's name. Its links stay as they are."""

    gm_only = "rename the campaign"

    type: Literal["rename_campaign"]
    name: Line

    def apply(self, action: Action, actor: Seat) -> None:
        campaign, name = action.table.campaign, action.world.limits.name(self.name)
        if name != campaign.name:
            action.put(replace(campaign, name=name))
            action.notice(f"The campaign is now called {name}.")


class SetArchived(Command):
    """Put the campaign away, so that it can only be read, or reopen it. The X-Card works either way."""

    gm_only = "archive or reopen the campaign"

    type: Literal["set_archived"]
    archived: bool

    def apply(self, action: Action, actor: Seat) -> None:
        if self.archived != action.table.campaign.archived:
            action.put(replace(action.table.campaign, archived=self.archived))
            action.notice(f"{actor.name} {'archived' if self.archived else 'reopened'} the campaign.")
