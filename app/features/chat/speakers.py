"""Who a message is said as: its author, a character, a name with no sheet, or the narrator."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from app.engine import Seat, Transaction
from app.engine.log import Audience, Style, Voice
from app.engine.search import folded
from app.features.characters.faces import face_view
from app.features.characters.model import Character, playable
from app.features.chat.model import MAX_PORTRAITS, SpeakerPortrait
from app.features.chat.names import (
    CLOSING_QUOTES,
    OPENING_QUOTES,
    Named,
    known_characters,
    leading_names,
    leading_parts,
)
from app.features.rolls.unnamed import who_knows
from app.rules import Forbidden, Missing, Refusal, _

_NARRATOR_NAMES = ("narrator", "narrador", "narradora", "narrateur", "narratrice", "erzähler", "erzählerin")
_QUOTED = re.compile(rf"[{OPENING_QUOTES}]([^{CLOSING_QUOTES}\n]+)[{CLOSING_QUOTES}][:：,]?\s*")
_BEFORE_A_COLON = re.compile(r"([\w'’.-]+(?: [\w'’.-]+){0,3})(?::(?:\s+|$)|：\s*)")
_WORD = re.compile(r"\w+")
_TWO_WORDS = re.compile(r"(\w{2,}) (\w)")
_ONE_WORD = re.compile(rf"(?![{OPENING_QUOTES}])@?(\S+?)[:,]?(?:\s+|$)")


class Speaker(NamedTuple):
    style: Style = "speech"
    name: str | None = None
    character: Character | None = None

    def styled(self, emote: bool, ooc: bool) -> "Speaker":
        if ooc:
            return Speaker("ooc")
        return self._replace(style="emote") if emote and self is not NARRATOR else self


AUTHOR, NARRATOR = Speaker(), Speaker("narration")


def picked_speaker(tx: Transaction, actor: Seat, character_id: str | None, name: str | None, narrator: bool) -> Speaker:
    """The speaker that a command's fields ask for."""
    if character_id is None and name is None and not narrator:
        return AUTHOR
    if (character_id is not None) + (name is not None) + narrator > 1:
        raise Refusal(_("Speak as a character, under a name or as the narrator, but only as one of them."))
    if character_id is not None:
        return _as(playable(tx.table, actor, character_id))
    if not actor.gm:
        raise Forbidden(_("Only the GM can narrate, or speak under a name that has no sheet."))
    return NARRATOR if narrator else Speaker(name=tx.world.limits.name(name))


def named_speaker(
    tx: Transaction, actor: Seat, line: str, recent: Sequence[str], confirm: bool | None
) -> tuple[Speaker, str]:
    """Split what follows `/as` into a speaker and a message. `recent` and `confirm` are the command's."""
    # Of two with one name, the one that everyone knows.
    own = sorted((c for c in known_characters(tx.table, actor) if c.playable_by(actor)), key=lambda c: not c.shown)
    match = _leading_character(own, line)
    if not actor.gm:
        if match is None:
            raise Missing(_("You play nobody of that name. Write /as, your character’s name, and then the message."))
        return _as(match.meant), match.rest
    used = leading_names(((name, None) for name in (*recent, *_NARRATOR_NAMES)), line)
    typed, rest = (used[0].name, used[0].rest) if used else _typed_name(line)
    is_narrator = typed.casefold() in _NARRATOR_NAMES
    if match and len(match.rest) <= len(rest) and (match.whole or not is_narrator):
        if confirm is False and not match.whole and _may_go_on(line, match.rest):
            raise _unsure_of(match.name)
        return _as(match.meant), match.rest
    if is_narrator:
        return NARRATOR, rest
    if not typed:
        raise Refusal(_('Write /as, a name, and then the message: /as "Old Tom" Good evening.'))
    if not confirm and (secret := _named_in_part(own, typed) or (None if used else _secret_in(match))):
        question = _(
            "The players would read “{typed}”, but have not all met {name}. To keep that secret, put the whole name "
            "in quotes.",
            typed=typed,
            name=secret.name,
        )
        raise Refusal(question, "confirm")
    may_end_sooner = " " in typed and line[0] not in OPENING_QUOTES and (match or rest[:1].islower())
    if confirm is False and not used and (may_end_sooner or _may_go_on(line, rest)):
        raise _unsure_of(typed)
    tx.answer["name"] = name = tx.world.limits.name(typed)
    return Speaker(name=name), rest


def _leading_character(own: Sequence[Character], line: str) -> Named[Character] | None:
    """The one whose whole name starts the line, unless more of the line is part of only one name."""
    names = [(character.name, character) for character in own]
    parts = leading_parts(names, line)
    found = leading_names(names, line)[:1] + (parts[:1] if len({each.name for each in parts}) == 1 else [])
    return min(found, key=lambda each: len(each.rest), default=None)


def _secret_in(match: Named[Character] | None) -> Character | None:
    return match.meant if match and not match.meant.shown else None


def _may_go_on(line: str, rest: str) -> bool:
    """In `Old Tom Good evening`, two capitals follow a first word that has no quote or colon to end it."""
    found = _TWO_WORDS.match(rest)
    return bool(found and line.removesuffix(rest).rstrip()[-1].isalnum() and found[1].istitle() and found[2].isupper())


def _unsure_of(name: str) -> Refusal:
    question = _('Speak as “{name}”? If not, put the name in quotes: /as "Old Tom" Good evening.', name=name)
    return Refusal(question, "confirm")


def _named_in_part(characters: Sequence[Character], typed: str) -> Character | None:
    """A character that the typed words would give away. Of those that fit, the shown ones must come first."""
    words = set(_WORD.findall(folded(typed)))
    fitting = (each for each in characters if words and words <= set(_WORD.findall(folded(each.name))))
    return first if (first := next(fitting, None)) and not first.shown else None


def _typed_name(line: str) -> tuple[str, str]:
    """A name is in quotes, or before a colon, or else one word."""
    found = _QUOTED.match(line) or _BEFORE_A_COLON.match(line)
    # In `Tom I say: no` and `Tom Listen. Now: go`, the colon belongs to the message.
    if found and found.re is _BEFORE_A_COLON and not _looks_like_a_name(found[1].split()):
        found = None
    found = found or _ONE_WORD.match(line)
    return (found[1], line[found.end() :]) if found else ("", line)


def _looks_like_a_name(words: list[str]) -> bool:
    ends_a_sentence = any(word.endswith(".") for word in words[1:])
    return not ends_a_sentence and not (words[0][0].isupper() and words[-1][0].islower())


def _as(character: Character) -> Speaker:
    return Speaker(name=character.name, character=character)


def voice_of(tx: Transaction, actor: Seat, speaker: Speaker, audience: Audience) -> Voice:
    """What an entry keeps of its speaker. It never has the character's id."""
    voice, character = Voice(style=speaker.style), speaker.character
    if character:
        face = face_view(character)
        voice["face"] = {"npc": face["npc"], "ally": face["ally"], "icon": face["icon"], "colour": face["colour"]}
    if character and character.portrait:
        voice["portrait"] = _kept_portrait(tx, character.portrait, audience == "private" and not actor.gm)
    if character and not character.shown:
        voice["known_to"] = who_knows(tx.table, character, actor.id)
    return voice


def _kept_portrait(tx: Transaction, file: str, whispered: bool) -> str:
    portraits = tx.table.all(SpeakerPortrait).values()
    kept = next((portrait for portrait in portraits if portrait.file == file), None)
    if kept is None:
        if len(portraits) >= MAX_PORTRAITS:
            tx.drop(next(iter(portraits)))
        tx.put(kept := SpeakerPortrait(*tx.id_and_position(), file, whispered))
    elif kept.whispered and not whispered:
        tx.put(replace(kept, whispered=False))
    return kept.id
