"""The folders and pictures of items. A row's id is an `item_id`.

A folder holds the thing's id alone, which follows from its name, so an item stays in its folder as it changes hands.
A picture is on the stack itself, or a player could find a secret item's picture by typing its name.
"""

from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from typing import Annotated

from app.engine import Key, Seat, Table, Transaction
from app.features.folders.model import MEMBERS, Folder, FoldersAndPictures, Picture, folder_record
from app.features.loot.contents import Contents
from app.features.loot.model import Container, Holding, Thing
from app.features.loot.places import find_place, kept_place
from app.rules import Missing


@folder_record("item_folders")
class ItemFolder(Folder):
    members: Annotated[Mapping[Key, bool], MEMBERS] = field(default_factory=dict)


def item_id(place_id: str, key: str) -> str:
    """`PLACE-THING`, which names one stack among all the campaign's."""
    return f"{place_id}-{key}"


def _place_and_key(row_id: str) -> tuple[str, str]:
    place_id, _dash, key = row_id.rpartition("-")
    return place_id, key


def items_of(holding: Holding) -> Iterator[tuple[str, Thing]]:
    """Money is no item."""
    return ((key, thing) for key, thing in (*holding.things.items(), *holding.equipment.items()) if not thing.money)


def _names(table: Table) -> dict[str, str]:
    return {key: thing.name for holding in table.all(Holding).values() for key, thing in items_of(holding)}


def _picture(table: Table, seat: Seat, row_id: str) -> str | None:
    place_id, key = _place_and_key(row_id)
    place = find_place(table, place_id)
    thing = Contents(table, place).things.get(key) if place and place.is_read_by(seat) else None
    if thing is None:
        raise Missing(Container.spec.missing)
    return thing.picture.file if thing.picture else None


def _set_picture(tx: Transaction, gm: Seat, row_id: str, picture: Picture | None) -> None:
    place_id, key = _place_and_key(row_id)
    contents = Contents(tx.table, kept_place(tx.table, gm, place_id))
    contents.things[key] = replace(contents.get(key), picture=picture)
    contents.save(tx)


ITEM_FOLDERS = FoldersAndPictures(
    "item",
    ItemFolder,
    _names,
    member=lambda row_id: _place_and_key(row_id)[1],
    picture=_picture,
    set_picture=_set_picture,
)
