"""The command that makes a roll of the log again, for one seat.

It is an ordinary `roll` or `check`, so every rule for those holds. Of any other move only the dice are offered, since
an attack that was played again would wound again.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypedDict

from app import dice
from app.dice import Visibility
from app.engine import Entry, Limits, Seat, Table
from app.engine.log import StoredCard, in_words
from app.engine.views.log import seen
from app.features.characters.model import Character
from app.features.rolls import typed
from app.features.rolls.commands.rulings import stored_move
from app.features.saved_rolls.views import RollCommand
from app.rules import Missing, Refusal, Text, _

_WITH_ROLLS = ("roll", "chat", "whisper")


class AgainView(TypedDict):
    name: str
    """A name for it as a button."""
    command: RollCommand
    dice_only: bool
    """Whether the roll was a move of the game, of which the command rolls only the dice."""


def again(table: Table, seat: Seat, entry: Entry | None, limits: Limits, card: int = 0) -> AgainView:
    """`card` says which of a message's rolls."""
    if entry is None or entry.kind not in _WITH_ROLLS or card >= len(entry.cards) or seen(entry, seat) is None:
        raise Missing(_("There is no such roll in the log."))
    if entry.kind != "roll":
        # Of a repeated roll, the first card has what was typed.
        place = entry.cards[card]["card"].get("place")
        entry = replace(entry, cards=(next(each for each in entry.cards if each["card"].get("place") == place),))
    if not _knows_the_dice(seat, entry):
        raise Refusal(_("The dice of that roll are not shown, so you cannot make it again from the log."))
    if check := _check(table, seat, entry):
        label = table.system.game_terms.label(check["stat"])
        name = label if isinstance(label, Text) else label[: limits.max_name_length]
        return {"name": name, "command": check, "dice_only": False}
    logged, is_typed = entry.cards[0], _is_typed(entry)
    title = in_words(logged["card"]["title"]) if is_typed else ""
    notation = logged.get("typed") or _notation(logged["card"], limits)
    expression = f"{notation} # {title}" if title and "typed" not in logged else notation
    speaker = next(
        (c for c in table.all(Character).values() if c.name == entry.character and c.playable_by(seat)), None
    )
    if typed.has_at_sign(notation):
        typed.check(table, seat, expression, speaker, limits)
    command: RollCommand = {"type": "roll", "expression": expression, "visibility": _visibility(entry, speaker)}
    if speaker:
        command["character"] = speaker.id
    name = " ".join((title or notation.removeprefix("/r ")).split())[: limits.max_name_length]
    return {"name": name, "command": command, "dice_only": not is_typed}


def _is_typed(entry: Entry) -> bool:
    """Whether it came from notation. A move's entry has more to it than one card with a plain comment."""
    card = entry.cards[0]["card"]
    is_plain = len(entry.cards) == 1 and not (entry.replay or card["verdict"]) and isinstance(card["title"], str)
    return is_plain or "typed" in entry.cards[0]


def _knows_the_dice(seat: Seat, entry: Entry) -> bool:
    """Whoever typed a blind roll knows what it was. A blind check may hold a difficulty that the GM has changed."""
    secret = entry.cards[0]["secret"]
    if seat.gm:
        return True
    if entry.audience == "blind":
        return _is_typed(entry)
    return secret is None or (secret == "author" and entry.author_id == seat.id)


def _visibility(entry: Entry, speaker: Character | None) -> Visibility:
    if entry.audience == "witnesses":
        # A public roll as the same character reaches only those who have met it.
        return "public" if speaker and not speaker.shown else "gm"
    return "gm" if entry.audience == "private" else entry.audience


def _check(table: Table, seat: Seat, entry: Entry) -> RollCommand | None:
    """The same check, without Luck, which would be spent again. A save that the rules called for has effects."""
    if entry.replay is None:
        return None
    played = entry.replay["command"]
    character = table.all(Character).get(played.get("character"))
    if not character or not character.playable_by(seat):
        return None
    if played["type"] in ("check", "answer_ask"):
        stat, picks = played["stat"], played["picks"]
    elif stat := _as_check(table, played, character):
        picks = {key: str(pick) for key, pick in played["picks"].items()}
    else:
        return None
    if played["type"] == "answer_ask":
        edits = entry.replay.get("edits", ())
        request = next((edit.get("before") for edit in edits if edit["id"] == played["ask"]), None)
        if not request or request.get("purpose"):
            return None
        stat, picks = stat or character.sheet.rollable(request["stat"]), request["picks"] | picks
    visibility = _visibility(entry, character)
    return {"type": "check", "character": character.id, "stat": stat, "picks": picks, "visibility": visibility}


def _as_check(table: Table, played: Mapping[str, Any], character: Character) -> str | None:
    try:
        return stored_move(table.system, played).as_check(character.sheet)
    except Refusal:
        # The game has changed the move since, and its dice can still be offered.
        return None


def _notation(card: StoredCard, limits: Limits) -> str:
    """A card's pieces are its roll in clean notation, apart from those that a game words in its own way."""
    notation = dice.working(dice.Piece(str(in_words(piece["text"]))) for piece in card["pieces"])
    try:
        dice.check(notation, limits.dice)
    except dice.DiceError as error:
        raise Refusal(_("That roll belongs to a move or a table. Make it again from the sheet or the page.")) from error
    return notation
