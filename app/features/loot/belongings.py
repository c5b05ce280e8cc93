"""A character's things when the character is deleted, copied, printed or put in a file, and things in an import."""

from dataclasses import asdict, replace
from typing import Annotated

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from app.engine import Limits, Table, Transaction
from app.features.characters.attachments import Attachment
from app.features.characters.model import Character
from app.features.loot.contents import Contents
from app.features.loot.model import MAX_THINGS, Holding, Thing
from app.features.loot.names import free_key, key_of
from app.features.loot.places import place_of
from app.rules import Refusal, _, explain

_LISTED = TypeAdapter[list[Thing]](
    Annotated[list[Thing], Field(max_length=MAX_THINGS, fail_fast=True)], config=ConfigDict(str_max_length=100)
)


def drop_holding(tx: Transaction, character: Character) -> None:
    """They are in the same undo step, and so come back together."""
    if holding := tx.table.find(Holding, Holding.key(character.id)):
        tx.drop(holding)


def _read(table: Table, character: Character) -> object:
    if table.find(Holding, Holding.key(character.id)) is None:
        return None
    contents = Contents(table, place_of(character))
    stored = contents.stored()
    things = (asdict(thing) for key, thing in contents.listed() if key in stored)
    return [{name: value for name, value in thing.items() if name != "picture"} for thing in things] or None


def _attach(tx: Transaction, character: Character, listed: object) -> None:
    """The sheet already has whatever was in use, so it is left as it is."""
    try:
        things = _LISTED.validate_python(listed, context=tx.world.limits)
    except ValidationError as error:
        raise Refusal(_("That character’s `things` are damaged. {reason}", reason=explain(error.errors()))) from error
    # A file must not be able to name one of the campaign's pictures.
    things = [replace(thing, picture=None) for thing in things]
    plain = {key_of(thing): thing for thing in things if thing.stats is None}
    equipment: dict[str, Thing] = {}
    for thing in things:
        if thing.stats is not None:
            equipment[free_key(thing, equipment)] = thing
    if len(plain) + len(equipment) < len(things):
        raise Refusal(_("That character’s `things` list the same thing twice. Keep one of them."))
    holding = Holding(Holding.key(character.id), tx.id_and_position()[1], character.id, None, plain, equipment)
    _check(tx.table, holding)
    tx.put(holding)


THINGS = Attachment("things", _read, _attach, "loot/paper.html")


def check_import(table: Table, limits: Limits) -> None:
    for holding in table.all(Holding).values():
        _check(table, holding)


def _check(table: Table, holding: Holding) -> None:
    misfiled = any(thing.stats is not None for thing in holding.things.values())
    if misfiled or (holding.character and holding.container) or holding.things.keys() & holding.equipment.keys():
        raise Refusal(_("A list of things is damaged."))
    for thing in holding.equipment.values():
        if thing.stats is None or thing.money:
            raise Refusal(_("A list of things is damaged."))
        table.system.armoury.read(thing.name, thing.stats)
