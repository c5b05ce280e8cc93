"""What is pushed about loot: which containers are open, and a stamp. The things themselves are fetched."""

from hashlib import blake2s
from typing import TypedDict

from pydantic_core import to_json

from app.engine import Campaign, Panel, Seat, Table, View, ViewerRole
from app.engine.views.declarations import Changes
from app.engine.views.viewer import Owners
from app.features.characters.model import Character
from app.features.characters.views import players_of
from app.features.loot.folders import ITEM_FOLDERS, ItemFolder
from app.features.loot.model import Container, Holding
from app.features.props.model import Prop


class OpenContainer(TypedDict):
    id: str
    name: str


class Loot(TypedDict):
    campaign: str
    stamp: str
    """Changes with any holding or container that the viewer can see. No id goes into it, so an import keeps it."""
    open: list[OpenContainer]
    """For a player: the containers that they can take something from."""


class LootView(TypedDict):
    loot: Loot


def loot_view(table: Table, role: ViewerRole) -> LootView:
    seen: list[object] = []
    opened: list[OpenContainer] = []
    characters, holdings = table.all(Character), table.all(Holding)
    for container in table.all(Container).values():
        if role.gm or container.access == "party" or container.id in role.owns:
            holding = holdings.get(Holding.key(container.id))
            digest = role.cache.call(container.id, _digest, holding)
            seen.append((container.name, digest))
            if role.gm:
                prop = table.find(Prop, container.prop or "")
                seats = [table.seats[key].name for key in container.seats if key in table.seats]
                seen.append((container.access, seats, prop and prop.name))
            elif digest and not role.display:
                opened.append({"id": container.id, "name": container.name})
    for holding in holdings.values():
        owner = holding.character
        if not holding.container and (role.gm or not owner or not characters[owner].npc or owner in role.owns):
            seen.append(role.cache.call(holding.id, _digest, holding))
    if role.gm:
        seen += [(folder.name, sorted(folder.members)) for folder in ITEM_FOLDERS.folders(table)]
    return {"loot": {"campaign": table.campaign.id, "stamp": _hashed(seen), "open": opened}}


def _digest(holding: Holding | None) -> str:
    things = sorted([*holding.things.items(), *holding.equipment.items()], key=lambda item: item[0]) if holding else []
    facts = [
        (t.name, t.count, t.note, t.money, sorted((t.stats or {}).items()), t.picture and t.picture.version)
        for _key, t in things
    ]
    return _hashed(facts) if facts else ""


def _hashed(value: object) -> str:
    return blake2s(to_json(value), digest_size=8).hexdigest()


def _owners(table: Table) -> Owners:
    """By seat, the places that it sees and other players do not."""
    pairs = [(seat, each.id) for each in table.all(Container).values() for seat in each.readers or ()]
    characters = table.all(Character)
    for holding in table.all(Holding).values():
        if holding.character and (character := characters[holding.character]).npc:
            pairs += [(seat, character.id) for seat in players_of(character) if seat]
    owners: dict[str | None, tuple[str, ...]] = {}
    for seat, key in pairs:
        owners[seat] = (*owners.get(seat, ()), key)
    return owners


def _changed_hands(before: Table, after: Table, changes: Changes[Character]) -> bool:
    for old, new in changes:
        if old and new and (old.npc != new.npc or old.owner_id != new.owner_id or old.borrower_id != new.borrower_id):
            return True
    return False


def _came_or_went(before: Table, after: Table, changes: Changes[Prop]) -> bool:
    return any(old is None or new is None or old.name != new.name for old, new in changes)


LOOT = View(
    "loot",
    loot_view,
    reads=[Container, Holding, ItemFolder, Seat],
    reads_part_of={Character: _changed_hands, Prop: _came_or_went, Campaign: lambda before, after, changes: False},
    owners=_owners,
    panels=[
        Panel("loot/panel.html", "loot", region="loot"),
        Panel("loot/panel.html", "opened", region="alerts"),
    ],
)
