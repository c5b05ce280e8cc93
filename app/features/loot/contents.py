"""What is in a place, and changing it. For a character this keeps the sheet in step with what is carried.

A sheet's own weapons and armour count as things, though no holding lists them, and the sheet has the last word on the
stats of whatever is in use. Something that a holding lists stays carried if it is taken off the sheet.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from app.engine import Table, Transaction, slow_work
from app.features.characters.model import Character
from app.features.loot.model import MAX_COUNT, MAX_THINGS, Holding, Thing
from app.features.loot.names import free_key, key_of
from app.features.loot.places import Place
from app.features.loot.telling import list_of
from app.rules import Equipment, Refusal, Stale, _

_QUICK_TAKES = 20


class Contents:
    """A working copy. Nothing changes until `save`."""

    def __init__(self, table: Table, place: Place) -> None:
        self.place, self._armoury, self._rules = place, table.system.armoury, table.campaign.house_rules
        self.table = table
        holding, character = table.find(Holding, place.holding_id), table.find(Character, place.id)
        self.things: dict[str, Thing] = {**holding.things, **holding.equipment} if holding else {}
        self._sheet: Any = character.sheet if character else None
        self.in_use: dict[str, str] = {}
        """By slot, the key of the thing that is in use."""
        self._unlisted: dict[str, Thing] = {}
        self._takes = 0
        if character:
            self._read_sheet()

    def _read_sheet(self) -> None:
        fits = sorted(self._fits().items(), key=lambda item: (self.things[item[0]].preferred, item[0]))
        carried = {_listed_as(fit): key for key, fit in fits}
        self.things |= {key: replace(self.things[key], preferred=False) for key, _fit in fits}
        for name, stats in self._armoury.equipped(self._sheet).items():
            slot = self._armoury.read(name, stats).slot
            if key := carried.get((slot, name.casefold())):
                self.things[key] = replace(self.things[key], stats=stats)
            elif self._armoury.is_innate(self._sheet, name):
                continue
            else:
                thing = Thing(name, stats=stats)
                key = free_key(thing, self.things)
                self.things[key] = self._unlisted[key] = thing
            self.in_use[slot] = key

    def fit(self, thing: Thing) -> Equipment | None:
        return None if thing.stats is None else self._armoury.read(thing.name, thing.stats)

    def _fits(self) -> dict[str, Equipment]:
        return {key: fit for key, thing in self.things.items() if (fit := self.fit(thing))}

    def listed(self) -> list[tuple[str, Thing]]:
        """Money first, and then by name."""
        return sorted(self.things.items(), key=lambda item: (not item[1].money, item[1].name.casefold(), item[0]))

    def get(self, key: str) -> Thing:
        if key not in self.things:
            raise Stale(_("Sorry, someone got there first. That has just been taken or changed."))
        return self.things[key]

    def require(self, key: str, number: int | None) -> Thing:
        """The whole stack, if it has at least this many."""
        thing = self.get(key)
        if number and number > thing.count:
            raise Stale(
                _("That is more than there is: only {things}.", things=list_of(self.table, [thing])), field="count"
            )
        return thing

    def take(self, key: str, number: int | None = None) -> Thing:
        """Remove some of a stack, or with no number all of it. If it was in use, the next best thing then is."""
        thing, self._takes = self.require(key, number), self._takes + 1
        if self._takes > _QUICK_TAKES:
            slow_work()
        if number and number < thing.count:
            self.things[key] = replace(thing, count=thing.count - number)
            return replace(thing, count=number)
        was_in_use = self.put_away(key)
        del self.things[key]
        if was_in_use:
            spares = [(fit.rank, other) for other, fit in self._fits().items() if fit.slot == was_in_use]
            if spares:
                self._try_to_use(max(spares)[1])
        return thing

    def add(self, thing: Thing, use: bool = True) -> str:
        """Add to the stack of like things, or start one, and return its key. With `use`, an improvement is used."""
        key, thing = self._stack_for(thing)
        if stack := self.things.get(key):
            thing = replace(stack, count=stack.count + thing.count, picture=stack.picture or thing.picture)
        elif len(self.things) >= MAX_THINGS:
            raise Refusal(_("One place can hold at most {limit} different things.", limit=MAX_THINGS))
        if thing.count > MAX_COUNT:
            raise Refusal(_("One stack can have at most {limit:,}.", limit=MAX_COUNT))
        self.things[key] = thing
        if use and self._sheet and (fit := self.fit(thing)):
            rival = self.fit(self.things[self.in_use[fit.slot]]) if fit.slot in self.in_use else None
            if rival is None or rival.rank < fit.rank:
                self._try_to_use(key)
        return key

    def _stack_for(self, thing: Thing) -> tuple[str, Thing]:
        """Equipment that differs from its namesake here gets a number, as in `Sword 2`."""
        if thing.stats is None:
            return key_of(thing), thing
        names = (f"{thing.name[:55].rstrip()} {number}" if number > 1 else thing.name for number in count(1))
        while True:
            key = key_of(named := replace(thing, name=next(names)))
            stack = self.things.get(key)
            if stack is None or (stack.note, stack.stats) == (thing.note, thing.stats):
                return key, named

    def _try_to_use(self, key: str) -> None:
        """A thing for which the sheet has no room is still carried. Using it by hand then says why."""
        with suppress(Refusal):
            self.use(key)

    def use(self, key: str) -> None:
        thing = self.get(key)
        if thing.stats is None or self._sheet is None:
            raise Refusal(_("{name} does nothing on a sheet. Edit it to say what it works as.", name=thing.name))
        self._sheet = self._armoury.equip(self._sheet, thing.name, thing.stats, self._rules)
        self.in_use[self._armoury.read(thing.name, thing.stats).slot] = key

    def put_away(self, key: str) -> str | None:
        """Take a thing off the sheet. Returns its slot if it was in use."""
        thing = self.get(key)
        slot = next((slot for slot, used in self.in_use.items() if used == key), None)
        if slot and thing.stats is not None:
            self._sheet = self._armoury.unequip(self._sheet, thing.name, thing.stats)
            del self.in_use[slot]
        return slot

    def stored(self) -> dict[str, Thing]:
        """Without what the sheet alone accounts for."""
        stored, fits = dict(self.things), self._fits()
        alike = Counter(map(_listed_as, fits.values()))
        for key in self.in_use.values():
            if alike[_listed_as(fits[key])] > 1:
                stored[key] = replace(stored[key], preferred=True)
            elif self._unlisted.get(key) == stored[key]:
                del stored[key]
        return stored

    def save(self, tx: Transaction) -> None:
        place, stored = self.place, self.stored()
        if (character := tx.table.find(Character, place.id)) and character.sheet != self._sheet:
            tx.put(replace(character, sheet=self._sheet))
        holding = tx.table.find(Holding, place.holding_id)
        if holding is None and stored:
            container = place.id if place.kind == "container" else None
            holding = Holding(place.holding_id, tx.id_and_position()[1], character.id if character else None, container)
        if holding:
            things = {key: thing for key, thing in stored.items() if thing.stats is None}
            equipment = {key: thing for key, thing in stored.items() if thing.stats is not None}
            tx.put(replace(holding, things=things, equipment=equipment))


def _listed_as(fit: Equipment) -> tuple[str, str]:
    return fit.slot, fit.name.casefold()
