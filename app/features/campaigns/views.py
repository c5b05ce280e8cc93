"""The campaign's name and settings."""

from typing import TypedDict

from app.engine import Campaign, Panel, Table, View, ViewerRole
from app.features.characters.faces import shown_icon
from app.features.characters.views import choices_view
from app.rules import ChoiceView, units_of


class HouseRuleView(ChoiceView):
    option: str


class CampaignView(TypedDict):
    id: str
    name: str
    system: str
    system_name: str
    system_has: dict[str, bool]
    """The page leaves out the tools that the game has no rules for."""
    examples: list[str]
    example_stories: dict[str, str]
    example_icons: dict[str, str | None]
    house_rules: list[HouseRuleView]
    call_link: str
    archived: bool
    turn_seconds: int
    invite: str | None
    joining: bool | None


def campaign_view(table: Table, role: ViewerRole) -> CampaignView:
    campaign, system = table.campaign, table.system
    picked = campaign.house_rules
    return {
        "id": campaign.id,
        "name": campaign.name,
        "system": system.id,
        "system_name": system.name,
        "system_has": {
            "opposed_rolls": system.referee.has_opposed_rolls,
            "rests": system.referee.has_rests,
            "travel": bool(system.paces(units_of(picked))),
            "ready_opponents": bool(system.opponents),
            "forecasts": system.tactics is not None,
        },
        "examples": list(system.examples),
        "example_stories": {name: getattr(ready.sheet, "description", "") for name, ready in system.examples.items()},
        "example_icons": {name: shown_icon(ready.icon, name) for name, ready in system.examples.items()},
        "house_rules": [
            {**rule, "option": picked.get(rule["id"], rule["default"])} for rule in choices_view(system.house_rules)
        ],
        "call_link": "" if role.display else campaign.call_link,
        "archived": campaign.archived,
        "turn_seconds": campaign.turn_seconds,
        "invite": campaign.invite if role.gm else None,
        "joining": campaign.joining if role.gm else None,
    }


CAMPAIGN = View(
    "campaign",
    campaign_view,
    reads=[Campaign],
    panels=[
        Panel("campaigns/settings.html", "title", region="title"),
        Panel("campaigns/settings.html", "call", region="header"),
        Panel("campaigns/settings.html", "archived", region="alerts", order=10),
        Panel("campaigns/settings.html", "campaign", region="people", order=10),
        Panel("campaigns/settings.html", "manage", region="people", order=20),
    ],
)
