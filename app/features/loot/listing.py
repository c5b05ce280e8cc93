"""Places and their things as one seat may see them, for the API, the page's fragments and the journal's links."""

import re
from collections.abc import Iterator, Sequence
from typing import TypedDict

from app.dice import DICE_IN_PROSE, FACTOR_IN_PROSE, NAMED_SUM_IN_PROSE, as_notation
from app.engine import Seat, Table, slow_work
from app.engine.search import NameSearch
from app.features.characters.model import Character
from app.features.journal.links import LinkKind, LinkTarget
from app.features.loot.contents import Contents
from app.features.loot.folders import item_id, items_of
from app.features.loot.icons import icon_for
from app.features.loot.model import Container, Holding, Thing
from app.features.loot.names import is_consumable
from app.features.loot.on_the_map import players_near
from app.features.loot.places import (
    Place,
    kept_place,
    place_of,
    played_by,
    readable_holdings,
    sharers,
    stash,
)
from app.features.loot.telling import label_of
from app.features.props.model import Prop
from app.i18n import translated
from app.rules import Missing, _

_SUM = rf"{DICE_IN_PROSE}(?: ?[+−-] ?(?:{DICE_IN_PROSE}|\d{{1,6}})){{0,9}}(?:{FACTOR_IN_PROSE})?"
_ROLL = re.compile(rf"{NAMED_SUM_IN_PROSE}|(?<!\w)((?>{_SUM}))(?!\w)")
_MANY = 50
_MOST_OTHERS = 40


class Named(TypedDict):
    id: str
    name: str


class ThingView(TypedDict):
    id: str
    name: str
    label: str
    """The name in the reader's language, if the game defines it."""
    count: int
    note: str
    money: bool
    summary: str | None
    """What it does on a sheet, if anything."""
    in_use: bool
    dice: str | None
    """The dice in its note, which say what it does."""
    consumable: bool
    """Whether it is likely to be used up."""
    picture: str | None
    """The version of its picture."""
    icon: str


class Opening(TypedDict):
    """What a GM knows of a container besides its things."""

    secret: bool
    seats: list[Named]
    """If it is open to only some players."""
    near: list[Named]
    """If it is secret, and only some players are by its prop."""
    prop: Named | None


class PlaceView(Named):
    kind: str
    things: list[ThingView]
    public: bool
    """Whether everyone sees it."""
    can_take: bool
    can_add: bool
    opening: Opening | None


class Overview(TypedDict):
    containers: list[PlaceView]
    stash: PlaceView
    characters: list[PlaceView]
    """The seat's own first, then the other heroes, and for a GM the allies."""
    fallen: list[PlaceView]
    """For a GM: opponents who are down and still carry something."""
    taker: Named | None
    kinds: Sequence[str]


def _named(record: Seat | Character | Container | Prop | Place) -> Named:
    return {"id": record.id, "name": record.name}


def thing_view(contents: Contents, key: str, thing: Thing) -> ThingView:
    fit, dice = contents.fit(thing), None if thing.money else next(filter(None, _ROLL.findall(thing.note)), None)
    return {
        "id": key,
        "name": thing.name,
        "label": label_of(contents.table, thing),
        "count": thing.count,
        "note": thing.note,
        "money": thing.money,
        "summary": fit.summary if fit else None,
        "in_use": fit is not None and contents.in_use.get(fit.slot) == key,
        "dice": as_notation(dice) if dice else None,
        "consumable": not thing.money and (thing.count > 1 or bool(dice) or is_consumable(thing.name)),
        "picture": thing.picture.version if thing.picture else None,
        "icon": icon_for(thing.name, thing.money, fit is not None),
    }


def place_view(table: Table, seat: Seat, place: Place) -> PlaceView:
    """The caller has checked that the seat reads the place."""
    contents, container = Contents(table, place), table.find(Container, place.id)
    can_take = place.is_kept_by(seat) and not table.campaign.archived
    return {
        "id": place.id,
        "name": place.name,
        "kind": place.kind,
        "things": [thing_view(contents, key, thing) for key, thing in contents.listed()],
        "public": place.readers is None,
        "can_take": can_take,
        "can_add": can_take and (seat.gm or container is None),
        "opening": _opening(table, container) if container and seat.gm else None,
    }


def _opening(table: Table, container: Container) -> Opening:
    prop, secret = table.find(Prop, container.prop or ""), container.access == "secret"
    return {
        "secret": secret,
        "seats": [_named(table.seats[key]) for key in container.seats if key in table.seats],
        "near": list(map(_named, players_near(table, container))) if secret else [],
        "prop": _named(prop) if prop else None,
    }


def overview(table: Table, seat: Seat) -> Overview:
    characters = table.all(Character).values()
    if len(characters) + len(table.all(Container)) > _MANY:
        slow_work()
    containers = (place for place in map(place_of, table.all(Container).values()) if place.is_read_by(seat))
    own = played_by(table, seat)
    others = [c for c in characters if (not c.npc or (seat.gm and c.ally)) and not c.played_by(seat)]
    down = (c for c in characters if seat.gm and c.is_opponent and c.is_met and (c.sheet.is_dead or c.sheet.depleted))
    fallen = (place_view(table, seat, place_of(character)) for character in down)
    return {
        "containers": [place_view(table, seat, place) for place in containers],
        "stash": place_view(table, seat, stash(table)),
        "characters": [place_view(table, seat, place_of(character)) for character in (*own, *others)],
        "fallen": [place for place in fallen if place["things"]],
        "taker": _named(own[0]) if own else None,
        "kinds": table.system.armoury.kinds,
    }


def surroundings(table: Table, seat: Seat) -> dict[str, object]:
    """What the page needs around any place."""
    own = played_by(table, seat)
    players = list(map(_named, table.players)) if seat.gm else []
    return {"taker": _named(own[0]) if own else None, "gm": seat.gm, "players": players, "campaign": table.campaign.id}


def choices(table: Table, seat: Seat, place_id: str, key: str) -> dict[str, object]:
    """What a seat can do with one thing."""
    contents = Contents(table, place := kept_place(table, seat, place_id))
    if (thing := contents.things.get(key)) is None:
        raise Missing(_("That has just been taken or changed."))
    known = [c for c in table.all(Character).values() if c.id != place.id and c.known_to(seat)]
    near = [c for c in known if (not c.npc or c.ally or c.played_by(seat)) and not c.away]
    ids = {c.id for c in near}
    containers = [c for c in table.all(Container).values() if c.id != place.id and place_of(c).is_read_by(seat)]
    strangers = [c for c in known if c.id not in ids and c.is_met]
    return {
        "place": {**_named(place), "kind": place.kind, "public": place.readers is None},
        "thing": thing_view(contents, key, thing),
        "receivers": [_named(c) for c in sorted(near, key=lambda c: not c.played_by(seat))],
        "elsewhere": [*map(_named, containers[-_MOST_OTHERS:]), *map(_named, strangers[-_MOST_OTHERS:])],
        "sharers": [c.id for c in sharers(table, place)],
        "heroes": [_named(c) for c in table.all(Character).values() if c.id in ids or (c.id == place.id and not c.npc)],
        "gm": seat.gm,
        "can_edit": seat.gm or place.kind != "container",
        "system": table.system.id,
        "kinds": table.system.armoury.kinds,
    }


def prop_choices(table: Table, seat: Seat, prop_id: str) -> dict[str, object]:
    """For a GM: the container that a prop stands for, or else those that it could."""
    prop, containers = table.get(Prop, prop_id), table.all(Container).values()
    linked = next((container for container in containers if container.prop == prop.id), None)
    return {
        "prop": _named(prop),
        "place": place_view(table, seat, place_of(linked)) if linked else None,
        "free": [_named(container) for container in containers if container.prop not in table.all(Prop)],
    }


def _container_targets(table: Table, seat: Seat) -> Iterator[LinkTarget]:
    for container in table.all(Container).values():
        if (place := place_of(container)).is_read_by(seat):
            holding = table.find(Holding, place.holding_id)
            count = len(holding.things) + len(holding.equipment) if holding else 0
            opening = _opening(table, container) if seat.gm else None
            yield LinkTarget(container.id, container.name, {"count": count, "opening": opening})


def _item_targets(table: Table, seat: Seat) -> Iterator[LinkTarget]:
    """One for each name: the first that the seat can see. What a character has counts only if no container has it."""
    taker, names = bool(played_by(table, seat)), set()
    for place, holding in sorted(readable_holdings(table, seat), key=lambda pair: (pair[0].kind, pair[0].name))[::-1]:
        for key, thing in sorted([*holding.things.items(), *holding.equipment.items()], key=lambda item: item[0]):
            if not thing.money and (name := thing.name.casefold()) not in names:
                names.add(name)
                can_take = taker and place.kind != "character" and place.is_kept_by(seat)
                facts = {"thing": key, "count": thing.count, "note": thing.note, "can_take": can_take}
                yield LinkTarget(item_id(place.id, key), thing.name, {"place": _named(place), **facts})


def _is_unlisted(seat: Seat, place: Place) -> bool:
    """Whether a GM's Loot tab may have the place's things only under All items, which leaves out money."""
    return seat.gm and place.kind == "character" and place.readers is not None


def _found_items(table: Table, seat: Seat, search: NameSearch) -> Iterator[LinkTarget]:
    """Every stack counts, and so do the weapons and armour that only a hero's sheet lists."""
    heroes = [place_of(character) for character in table.all(Character).values() if not character.npc]
    held = {place: Contents(table, place).things for place in heroes[:_MANY]}
    for place, holding in readable_holdings(table, seat):
        held.setdefault(
            place, dict(items_of(holding)) if _is_unlisted(seat, place) else {**holding.things, **holding.equipment}
        )
    places, keys, names = list[Place](), list[str](), list[str]()
    for place in sorted(held, key=lambda place: (place.kind, place.name, place.id)):
        places += [place] * len(held[place])
        keys += held[place]
        names += [translated(label_of(table, thing)) if thing.stats else thing.name for thing in held[place].values()]
    for index in search.best_indexes(names, keys):
        place, key = places[index], keys[index]
        thing = held[place][key]
        icon = icon_for(thing.name, thing.money, thing.stats is not None)
        picture = thing.picture.version if thing.picture else None
        details = {"place": _named(place), "count": thing.count, "picture": picture, "icon": icon}
        yield LinkTarget(item_id(place.id, key), names[index], details | {"unlisted": _is_unlisted(seat, place)})


LINKS = [
    LinkKind("container", _container_targets, "loot/container_link.html"),
    LinkKind("item", _item_targets, "loot/item_link.html", _found_items),
]
