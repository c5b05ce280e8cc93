"""The campaign's settings, its pause, its clock and its seats."""

from app.engine import Table
from app.engine.views.viewer import View, ViewerRole
from app.features.characters.views import choices_view


def campaign_view(table: Table, key: str, role: ViewerRole) -> View:
    campaign, system = table.campaign, table.system
    picked = campaign.house_rules
    return {
        "id": campaign.id,
        "name": campaign.name,
        "system": system.id,
        "system_name": system.name,
        "examples": list(system.examples),
        "example_stories": {name: getattr(ready.sheet, "description", "") for name, ready in system.examples.items()},
        "house_rules": [
            rule | {"option": picked.get(rule["id"], rule["default"])} for rule in choices_view(system.house_rules)
        ],
        "call_link": campaign.call_link if role.own else "",
        "archived": campaign.archived,
        "turn_seconds": campaign.turn_seconds,
        "invite": campaign.invite if role.gm else None,
        "joining": campaign.joining if role.gm else None,
    }
