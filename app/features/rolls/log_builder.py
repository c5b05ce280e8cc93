"""Gathering a move's lines and cards into one log entry, which hides non-player characters' numbers from players."""

from typing import Any

from app.dice import Visibility
from app.engine import Seat, Transaction
from app.engine.log import Kind, LoggedCard, logged_card
from app.engine.transaction import Signature
from app.features.characters.model import Character, witnesses_of
from app.rules import Card, Event, join

_LEAST_TO_MOST_SECRET: tuple[Visibility, ...] = ("public", "gm", "blind")

METER_CHANGED = Event("character.meter_changed", "{name}: {meter} {old} → {new}")
STATE_CHANGED = Event("character.state_changed", "{name}: {state}")
STATE_ENDED = Event("character.state_ended", "{name}: no longer {state}")
DIED = Event("character.died", "{name}: {state}")


def stricter(first: Visibility, second: Visibility) -> Visibility:
    return max(first, second, key=_LEAST_TO_MOST_SECRET.index)


class LogBuilder:
    def __init__(self, tx: Transaction, actor: Seat | None, author: Seat | Signature | None) -> None:
        self.visibility: Visibility = "public"
        self.lines: list[str] = []
        self.named: dict[str, Character] = {}
        """The characters that the command names, by id. Only players who have met them all get the entry."""
        self._tx, self._actor, self._author = tx, actor, author
        self._cards: list[LoggedCard] = []
        self._first_card: Card | None = None

    def tell(self, card: Card, about: Character | None, instead: str | None) -> None:
        if about is None or not about.npc:
            self._cards.append(logged_card(card))
        else:
            lent_to_author = self._author and about.borrower_id and about.borrower_id == self._author.id
            named = about.id in self.named
            cover = card.without_numbers(instead) if named or about.is_met else None
            witnesses = () if named else about.witnesses
            self._cards.append(logged_card(card, "author" if lent_to_author else "gm", cover, witnesses))
        self._first_card = self._first_card or card

    def tell_gm(self, card: Card) -> None:
        self._cards.append(logged_card(card, "gm"))

    @property
    def readers(self) -> set[str] | None:
        """The ids of the players who get the entry, beside its author. None is everyone."""
        if self.visibility != "public":
            return set()
        readers = witnesses_of(self.named.values())
        if self.lines or any(not c["secret"] or (c["cover"] and "witnesses" not in c) for c in self._cards):
            return readers
        with_a_card = {seat for card in self._cards for seat in card.get("witnesses", ())}
        return with_a_card if readers is None else readers & with_a_card

    @property
    def has_notation(self) -> bool:
        """Whether the first card is a roll of notation, which may have thrown no dice."""
        return bool(self._first_card and self._first_card.cover)

    def publish(self, rolled: bool, **more: Any) -> None:
        """Write the entry, and give the actor the chance and total of its first card if they may see them."""
        if not self.lines and not self._cards:
            return
        first = self._first_card
        is_roll = self._author and first and (rolled or first.chance is not None or self.has_notation)
        if not is_roll:
            more["replay"] = None
        kind: Kind = "roll" if is_roll else "notice"
        text = self.lines[0] if len(self.lines) == 1 else join("\n", self.lines) if self.lines else ""
        if self.visibility == "blind":
            self._tx.log(kind, "blind", self._author, text, cards=tuple(self._cards), **more)
        else:
            self._tx.log_for(self.readers, kind, self._author, text, cards=tuple(self._cards), **more)
        if is_roll and first and self._actor and (self._actor.gm or self._cards[0]["secret"] != "gm"):
            self._tx.preview = {"chance": first.chance, "reasons": list(first.reasons)}
            if self._actor.gm or self.visibility != "blind":
                self._tx.answer["total"] = first.total


def sheet_changes(before: Character, after: Character) -> list[str]:
    """A line for the log about each meter that has changed, and one if the tags have."""
    name, old_tags, tags = after.name, before.sheet.tags(), after.sheet.tags()
    was = {meter.id: meter.value for meter in before.sheet.meters()}
    lines: list[str] = [
        METER_CHANGED(name=name, meter=new.label, old=was[new.id], new=new.value)
        for new in after.sheet.meters()
        if was.get(new.id, new.value) != new.value
    ]
    if tags != old_tags:
        died = after.sheet.is_dead and not before.sheet.is_dead
        event = DIED if died else STATE_CHANGED if tags else STATE_ENDED
        lines.append(event(name=name, state=join(", ", tags or old_tags)))
    return lines
