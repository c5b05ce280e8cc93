"""Adding, moving, splitting, using up and editing things."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.dice import DiceError, roll
from app.engine import Command, CommandInLanguage, Seat, Transaction, require_unpaused, slow_work
from app.features.characters.model import known, playable, witnesses_of
from app.features.loot.contents import Contents
from app.features.loot.folders import ITEM_FOLDERS
from app.features.loot.model import MAX_NOTE, Count, Thing
from app.features.loot.places import (
    Place,
    in_both,
    kept_place,
    known_place,
    place_of,
    played_by,
    readable_holdings,
    sharers,
)
from app.features.loot.telling import arrival, label_of, list_of, name_step, signed, tell, tell_move
from app.features.loot.typed import Reader
from app.i18n import Language
from app.rules import Event, Forbidden, Id, Line, Prose, Refusal, Stale, Stats, _, join, pgettext

USED = Event("loot.used", "{name} used {things}.")
SPENT = Event("loot.spent", "{name} spent {things}.")
DROPPED = Event("loot.dropped", "{name} threw away {things}.")
FROM = Event("loot.from", "{things} from {source}")
WITH_NOTE = Event("loot.with_note", "{things} ({note})")
SPLIT = Event("loot.split", "{seat} split {things} from {source}: {share} each for {names}.")
SHARED = Event("loot.shared", "{names} got {share} each.")
LEFT_OVER = Event("loot.left_over", "Left over, and still there: {things}.")
EDITED = Event("loot.edited", "{seat} changed {before} to {after} ({place}).")
READIED = Event("loot.readied", "{name} now uses {thing}.")
PUT_AWAY = Event("loot.put_away", "{name} put away {thing}.")

PlaceId = Annotated[Id, Field(description="The id of a character or a container, or `party` for the stash.")]
TypedList = Annotated[Prose, Field(max_length=50_000, title=_("The list"), description="A thing on each line.")]
_LONG_TEXT = 200


def add_typed(tx: Transaction, actor: Seat, place: Place, text: str, language: Language) -> list[Thing]:
    """Read a list, and put what it names in a place."""
    if len(text) > _LONG_TEXT:
        slow_work()
    table, contents = tx.table, Contents(tx.table, place)
    held = (thing for _place, holding in readable_holdings(table, actor) for thing in holding.things.values())
    reader = Reader({thing.name for thing in held if thing.money}, lambda dice: _total(tx, dice), language)
    armoury, house_rules = table.system.armoury, table.campaign.house_rules
    things = []
    for typed in reader.read(text):
        name = tx.world.limits.name(typed.name)
        stats = None if typed.money else armoury.recognise_in(language, name, typed.note, house_rules)
        things.append(thing := replace(typed, name=name, stats=stats))
        contents.add(thing)
    contents.save(tx)
    return things


def _total(tx: Transaction, dice: str) -> int:
    try:
        return roll(dice, tx.roll, tx.world.limits.dice).total
    except DiceError as error:
        raise Refusal(error.detail) from error


class AddThings(CommandInLanguage):
    """Add items and money from a typed list, such as `3 torches, 50 gp`."""

    label = _("New things")
    type: Literal["add_things"]
    place: PlaceId
    text: TypedList

    def apply(self, tx: Transaction, actor: Seat) -> None:
        place = kept_place(tx.table, actor, self.place)
        if place.kind == "container" and not actor.gm:
            raise Forbidden(_("Only the GM can add new things to a container."))
        _require_unpaused_if_seen(tx, place)
        things = add_typed(tx, actor, place, self.text, self.typed_in)
        name_step(tx, things)
        _tell_unless_preparing(tx, place, signed(arrival(tx.table, place, things), actor))


class MoveThings(Command):
    """Take, give or put away some of a stack, or with no `thing` all that a place holds."""

    held_by_pause = True
    label = _("Giving or taking")
    type: Literal["move_things"]
    place: PlaceId
    thing: Id | None = None
    count: Count | None = Field(None, title=_("The quantity"), description="Null is the whole stack.")
    to: PlaceId | None = Field(None, description="Null is the sender's own character.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        source = Contents(tx.table, kept_place(tx.table, actor, self.place))
        target = Contents(tx.table, self._target(tx, actor))
        if source.place == target.place:
            raise Stale(_("It is there already."))
        if self.thing is None and self.count:
            raise Refusal(_("Say which thing the quantity is of."), field="thing")
        keys = [self.thing] if self.thing else [key for key, _thing in source.listed()]
        if not keys:
            raise Stale(_("Sorry, someone got there first. Nothing is left."))
        things = [source.take(key, self.count) for key in keys]
        for thing in things:
            target.add(thing, target.place.is_equipped_by(actor))
        source.save(tx)
        target.save(tx)
        name_step(tx, things)
        tell_move(tx, actor, source.place, target.place, things)

    def _target(self, tx: Transaction, actor: Seat) -> Place:
        if self.to:
            return known_place(tx.table, actor, self.to)
        if not (own := played_by(tx.table, actor)):
            raise Refusal(_("You have no character to take it. Make one under Sheets, or say who gets it."))
        return place_of(own[0])


class SplitThings(Command):
    """Share a stack evenly, or with no `thing` all the money in a place. What does not divide stays where it is."""

    held_by_pause = True
    label = pgettext("noun", "Split")
    type: Literal["split_things"]
    place: PlaceId
    thing: Id | None = None
    count: Count | None = Field(None, title=_("The quantity"), description="Null is the whole stack.")
    among: list[Id] | None = Field(None, max_length=200, description="Characters. Null is the heroes in play.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        source = Contents(tx.table, kept_place(tx.table, actor, self.place))
        named = [known(tx.table, actor, key) for key in dict.fromkeys(self.among or ())]
        characters = sharers(tx.table, source.place) if self.among is None else named
        if not characters:
            raise Refusal(_("There is nobody to split it among."), field="among")
        if self.thing is None and self.count:
            raise Refusal(_("Say which thing the quantity is of."), field="thing")
        keys = [self.thing] if self.thing else [key for key, thing in source.listed() if thing.money]
        if not keys:
            raise Stale(_("Sorry, there is no money left to split."))
        wholes = [source.require(key, self.count) for key in keys]
        wholes = [replace(whole, count=self.count or whole.count) for whole in wholes]
        ways = len(characters)
        shares = {key: replace(all_, count=all_.count // ways) for key, all_ in zip(keys, wholes, strict=True)}
        if not (shares := {key: share for key, share in shares.items() if share.count}):
            raise Refusal(
                _("{things} is too little to split {ways} ways.", things=list_of(tx.table, wholes), ways=ways)
            )
        for character in (each for each in characters if each.id != source.place.id):
            target = Contents(tx.table, place_of(character))
            for key, share in shares.items():
                target.add(source.take(key, share.count), target.place.is_equipped_by(actor))
            target.save(tx)
        source.save(tx)
        name_step(tx, wholes)
        witnesses = witnesses_of(characters)
        knowers = None if witnesses is None else frozenset(witnesses)
        facts = {
            "names": join(", ", (each.name for each in characters)),
            "share": list_of(tx.table, [*shares.values()]),
        }
        if source.place.readers == frozenset() and not any(each.npc for each in characters):
            tell(tx, knowers, SHARED(**facts))
            return
        lines = [SPLIT(seat=actor.name, things=list_of(tx.table, wholes), source=source.place.name, **facts)]
        if rest := [replace(whole, count=whole.count % ways) for whole in wholes if whole.count % ways]:
            lines.append(LEFT_OVER(things=list_of(tx.table, rest)))
        tell(tx, in_both(source.place.readers, knowers), join(" ", lines))


class UseThing(Command):
    """Use up, spend or throw away some of a stack."""

    label = _("Using up")
    type: Literal["use_thing"]
    place: PlaceId
    thing: Id
    count: Count | None = Field(1, title=_("The quantity"), description="Null is the whole stack.")
    discard: bool = Field(False, description="The log says that it was thrown away.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        contents = Contents(tx.table, place := kept_place(tx.table, actor, self.place))
        _require_unpaused_if_seen(tx, place)
        thing = contents.take(self.thing, self.count)
        contents.save(tx)
        name_step(tx, [thing])
        event, words = DROPPED if self.discard else SPENT if thing.money else USED, list_of(tx.table, [thing])
        if thing.note and event is USED:
            words = WITH_NOTE(things=words, note=thing.note)
        if place.kind == "character":
            line = event(name=place.name, things=words)
            tell(tx, place.readers, line if actor.id in (place.keepers or ()) else signed(line, actor))
        else:
            _tell_unless_preparing(tx, place, event(name=actor.name, things=FROM(things=words, source=place.name)))


class EditThing(Command):
    """Change a stack's name or note, or what it is. Fields that are left out stay as they are."""

    label = pgettext("noun", "Edit")
    type: Literal["edit_thing"]
    place: PlaceId
    thing: Id
    name: Line | None = None
    note: Annotated[Prose, Field(max_length=MAX_NOTE)] | None = Field(None, title=_("A note"))
    works_as: Id | None = Field(None, description="`item`, `money`, or one of the game's `kinds`.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        contents = Contents(tx.table, place := kept_place(tx.table, actor, self.place))
        if place.kind == "container" and not actor.gm:
            raise Forbidden(_("Only the GM can edit what is in a container."))
        _require_unpaused_if_seen(tx, place)
        before = contents.get(self.thing)
        note = before.note if self.note is None else " ".join(self.note.split())
        after = replace(before, name=tx.world.limits.name(self.name or before.name), note=note)
        if self.works_as:
            after = replace(after, money=self.works_as == "money", stats=self._stats(tx, self.works_as, after.name))
        if after == before:
            return
        was_in_use = self.thing in contents.in_use.values()
        contents.take(self.thing)
        key = contents.add(after, use=after.stats != before.stats)
        if was_in_use and after.stats is not None:
            contents.use(key)
        contents.save(tx)
        # Not for a player, whose undo would then be refused once the GM had changed the folder.
        if actor.gm:
            ITEM_FOLDERS.put_beside(tx, [self.thing], [key])
        name_step(tx, [after])
        names = {"before": before.name, "after": WITH_NOTE(things=after.name, note=note) if note else after.name}
        _tell_unless_preparing(tx, place, EDITED(seat=actor.name, place=place.name, **names))

    def _stats(self, tx: Transaction, kind: str, name: str) -> Stats | None:
        armoury = tx.table.system.armoury
        if kind in ("item", "money"):
            return None
        if kind not in armoury.kinds:
            kinds = ", ".join(("item", "money", *armoury.kinds))
            raise Refusal(_("A thing can work as one of these: {kinds}.", kinds=kinds), field="works_as")
        return armoury.recognise(name, kind, tx.table.campaign.house_rules)


class EquipThing(Command):
    """Put something that a character carries on its sheet, or take it off and keep it."""

    held_by_pause = True
    label = _("Change of equipment")
    type: Literal["equip_thing"]
    character: Id
    thing: Id
    in_use: bool = True

    def apply(self, tx: Transaction, actor: Seat) -> None:
        contents = Contents(tx.table, place := place_of(playable(tx.table, actor, self.character)))
        thing = contents.get(self.thing)
        if (self.thing in contents.in_use.values()) == self.in_use:
            return
        (contents.use if self.in_use else contents.put_away)(self.thing)
        contents.save(tx)
        tell(
            tx, place.readers, (READIED if self.in_use else PUT_AWAY)(name=place.name, thing=label_of(tx.table, thing))
        )


def _require_unpaused_if_seen(tx: Transaction, place: Place) -> None:
    if place.readers != frozenset():
        require_unpaused(tx.table)


def _tell_unless_preparing(tx: Transaction, place: Place, line: str) -> None:
    """What the GM does in a place that no player sees would only fill the GM's log."""
    if place.readers != frozenset():
        tell(tx, place.readers, line)
