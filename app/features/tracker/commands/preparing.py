"""Preparing for fights: batches of opponents, saved encounters, and the campaign's own stats."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal

from pydantic import Field

from app.engine import Command, CommandInLanguage, Seat, Table, Transaction, require_unpaused
from app.engine.model import MAX_STATS
from app.engine.search import folded
from app.features.characters.attachments import attach, attachments_of
from app.features.characters.commands import stored_name, with_granted, with_stat
from app.features.characters.faces import icon_for_copy, suggested_icon
from app.features.characters.folders import CHARACTER_FOLDERS
from app.features.characters.model import Character, Exposure, playable
from app.features.characters.naming import counted, free_names, renumber, stem
from app.features.characters.portraits import portrayed_namesake
from app.features.encounters.model import Encounter
from app.features.tracker import saved_encounters
from app.features.tracker.commands.fights import add_members
from app.features.tracker.model import SavedEncounter
from app.i18n import Language
from app.rules import Example, Id, Line, Missing, Refusal, Sheet, StatName, _

MAX_AT_ONCE = 50
_ALSO_ENGLISH = frozenset({"Chariot", "Garde", "Loup"})
"""Translations of ready opponents that count only in their own language."""


class AddOpponents(CommandInLanguage):
    """Make non-player characters from `Bandit` or `5 x Bandit`, copying the library's or a ready one of that name."""

    gm_only = _("Only the GM can add opponents.")
    label = _("New opponents")
    type: Literal["add_opponents"]
    name: Line
    hidden: bool = False
    ally: bool = False
    join: bool = Field(False, description="Bring them into the fight, if there is one.")
    like: Line | None = Field(None, description="Copy the sheet of the opponent with this name instead.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        own = _templates(tx.table, self.typed_in)
        templates = _in_other_languages(tx.table) | own
        count, name = counted(tx.world.limits.name(self.name), templates, self.typed_in, own)
        if not 1 <= count <= MAX_AT_ONCE:
            raise Refusal(_("Add from 1 to {limit} at a time.", limit=MAX_AT_ONCE))
        name, sheet = templates.get(name.casefold()) or (name, tx.table.system.sheet().as_opponent())
        if self.like and self.like.casefold() not in templates:
            raise Missing(_("There is no opponent called {name}.", name=self.like))
        source, sheet = templates[self.like.casefold()] if self.like else (name, sheet)
        characters = tx.table.all(Character).values()
        # One of an earlier batch lends its sheet, but what it carries is its own.
        original = next((c for c in reversed([*characters]) if c.sheet is sheet and c.name == source), None)
        attachments = attachments_of(tx.table, original) if original else {}
        ready = _ready(tx.table, source, sheet, self.typed_in)
        if sheet.depleted and ready:
            sheet = saved_encounters.rearmed(tx.table, sheet, ready.sheet)
        # A number on the only one in sight would give a hidden namesake away.
        others = (other.name for other in characters if self.hidden or other.exposure != "hidden")
        alone = count == 1 and not any(name in (other, stem(other)) for other in others)
        exposure: Exposure = "hidden" if self.hidden else "unmet"
        made = [
            Character(*tx.id_and_position(), title, sheet.fresh(), True, exposure, ally=self.ally, numbered=not alone)
            for title in ([name] if alone else islice(free_names(name, characters), count))
        ]
        model = portrayed_namesake(name, characters)
        portrait, crop = (model.portrait, model.crop) if model else (None, None)
        icon = icon_for_copy(name, characters, ready)
        for character in made:
            tx.put(replace(character, portrait=portrait, crop=crop, icon=icon))
            attach(tx, character, attachments)
        for namesake in (c for c in characters if alone and c.name == name and c.exposure == "hidden"):
            renumber(tx, namesake)
        tx.answer["character_ids"] = keys = [character.id for character in made]
        CHARACTER_FOLDERS.put_beside(tx, _originals(name, characters), keys)
        if self.join and tx.table.one(Encounter):
            require_unpaused(tx.table)
            add_members(tx, actor, keys)


def _ready(table: Table, name: str, sheet: Sheet, language: Language) -> Example | None:
    """The ready opponent that `name` stands for. Under a translated name it keeps the icon of its English one."""
    opponents, terms = table.system.opponents, table.system.game_terms
    if name in opponents:
        return opponents[name]
    # Another language's word counts only if the sheet came from it, and not from a namesake in the library.
    copied = [key for key, each in opponents.items() if each.sheet is sheet]
    if not (english := terms.meant(name, opponents, language) or terms.meant(name, copied)):
        return None
    ready, icon = opponents[english], suggested_icon(english)
    return ready if ready.icon or icon == suggested_icon(name) else ready._replace(icon=icon)


def _originals(name: str, characters: Iterable[Character]) -> Iterator[str]:
    """The ids of those whom a new `Bandit` belongs with: Bandit itself, and then Bandit 3, 2 and 1."""
    npcs = [character for character in characters if character.npc][::-1]
    yield from (character.id for character in npcs if character.name == name)
    yield from (character.id for character in npcs if stem(character.name) == name)


def _templates(table: Table, language: Language) -> dict[str, tuple[str, Sheet]]:
    """By casefolded name, the character to copy: the library's, else a ready one, else one of an earlier batch."""
    library = [(c.name, c.sheet) for c in table.all(Character).values() if c.npc]
    ready = [(name, example.sheet) for name, example in table.system.opponents.items()]
    translated = _ready_in(table, language)
    # The last counts, so those that have been looted go first.
    by_arms = sorted(library, key=lambda named: not saved_encounters.is_stripped(table, named[1]))
    batches = [(stem(name), sheet) for name, sheet in by_arms]
    found = {name.casefold(): (name, sheet) for name, sheet in (*batches, *translated, *ready, *library)}
    return {folded(name): found[name.casefold()] for name, _sheet in translated} | found


def _in_other_languages(table: Table) -> dict[str, tuple[str, Sheet]]:
    named = [(name, sheet) for name, sheet in _ready_in(table, None) if name not in _ALSO_ENGLISH]
    return {key: (name, sheet) for name, sheet in named for key in (folded(name), name.casefold())}


def _ready_in(table: Table, language: Language | None) -> list[tuple[str, Sheet]]:
    terms, opponents = table.system.game_terms, table.system.opponents
    return [(words, each.sheet) for name, each in opponents.items() for words in terms.translations(name, language)]


class SaveEncounter(Command):
    """Keep a list of characters under a name, to start a fight with later."""

    gm_only = _("Only the GM can save an encounter.")
    label = _("Saved encounter")
    type: Literal["save_encounter"]
    name: Line
    characters: list[Id]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        members = {key: playable(tx.table, actor, key) for key in self.characters}
        if not members:
            raise Refusal(_("Pick at least one character for the encounter."))
        opponents = saved_encounters.copies_of(members.values())
        encounter = tx.table.one(Encounter)
        fighting = encounter.members if encounter else ()
        fought = not opponents.keys().isdisjoint(fighting)
        tx.put(SavedEncounter(*tx.id_and_position(), self.name, tuple(members), opponents, fought))


class ForgetEncounter(Command):
    """Remove a saved encounter. Its characters stay."""

    gm_only = _("Only the GM can forget a saved encounter.")
    label = _("Forgotten encounter")
    type: Literal["forget_encounter"]
    saved: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.drop(tx.table.get(SavedEncounter, self.saved))


class SetCampaignStat(CommandInLanguage):
    """Add an aptitude or skill to the campaign's list. A granted one goes on every hero's sheet, now and later."""

    gm_only = _("Only the GM can add to the campaign's aptitudes and skills.")
    label = _("Campaign stat")
    type: Literal["set_campaign_stat"]
    name: StatName
    granted: bool | None = Field(False, description="Null takes it off the list. Sheets keep what they have.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        table, system = tx.table, tx.table.system
        stat = self.name
        if stat not in table.campaign.stats:
            stat = stored_name(system, system.sheet.extra_stats or "", stat, system.sheet(), self.typed_in)
        stats = {name: granted for name, granted in table.campaign.stats.items() if name != stat}
        if self.granted is not None:
            stats[stat] = self.granted
            if len(stats) > MAX_STATS:
                raise Refusal(_("A campaign can add {limit} of its own.", limit=MAX_STATS))
            # This refuses a list that a new hero's sheet could not hold.
            with_granted(with_stat(system.sheet(), stat), stats)
        tx.put(replace(table.campaign, stats=stats))
        for hero in (c for c in table.all(Character).values() if self.granted and not c.npc):
            tx.put(replace(hero, sheet=with_stat(hero.sheet, stat)))
