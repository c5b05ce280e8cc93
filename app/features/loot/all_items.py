"""The GM's list of every item, wherever it is, by folder."""

from collections import Counter
from typing import TypedDict

from app.engine import Seat, Table
from app.engine.search import has_terms, search_terms
from app.features.folders.model import by_name
from app.features.folders.views import FolderView, folders_view
from app.features.loot.contents import Contents
from app.features.loot.folders import ITEM_FOLDERS, item_id, items_of
from app.features.loot.listing import Named, ThingView, thing_view
from app.features.loot.places import Place, readable_holdings

MOST_LISTED = 300


class Item(TypedDict):
    id: str
    place: Named
    thing: ThingView


class AllItems(TypedDict):
    items: list[Item]
    folders: list[FolderView]
    more: int
    """How many are left out."""


def all_items(table: Table, gm: Seat, words: str) -> AllItems:
    """A row for each stack whose name has the words. What a search finds is not sorted into folders."""
    terms = search_terms(words)
    stacks = [
        (by_name(thing.name), key, place)
        for place, holding in readable_holdings(table, gm)
        for key, thing in items_of(holding)
        if not terms or has_terms(thing.name, terms)
    ]
    stacks.sort(key=lambda stack: stack[:2])
    filed = {key for folder in ITEM_FOLDERS.folders(table) for key in folder.members}
    # If not all fit, one stack of each item comes before the daggers of a hundred bandits, and filed ones come first.
    seen, ranks = Counter[str](), []
    for index, (_name, key, _place) in enumerate(stacks):
        ranks.append((seen[key], key not in filed, index))
        seen[key] += 1
    contents: dict[Place, Contents] = {}
    items: list[Item] = []
    for index in sorted(rank[2] for rank in sorted(ranks)[:MOST_LISTED]):
        _name, key, place = stacks[index]
        held = contents.get(place) or contents.setdefault(place, Contents(table, place))
        thing = thing_view(held, key, held.get(key))
        items.append({"id": item_id(place.id, key), "place": {"id": place.id, "name": place.name}, "thing": thing})
    folders = [] if terms else folders_view(table, ITEM_FOLDERS, (item["id"] for item in items))
    return {"items": items, "folders": folders, "more": len(stacks) - len(items)}
