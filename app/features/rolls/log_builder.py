"""What a move says, gathered into one log entry that keeps non-player numbers from players."""

from typing import Any

from app.dice import Visibility
from app.engine import Seat, Transaction
from app.engine.log import Audience, LoggedCard, logged_card
from app.engine.transaction import Signature
from app.features.characters.model import Character
from app.i18n import join
from app.rules import Card

_LEAST_TO_MOST_SECRET: tuple[Visibility, ...] = ("public", "gm", "blind")


def stricter(first: Visibility, second: Visibility) -> Visibility:
    return max(first, second, key=_LEAST_TO_MOST_SECRET.index)


class LogBuilder:
    def __init__(self, tx: Transaction, actor: Seat | None, author: Seat | Signature | None) -> None:
        self.visibility: Visibility = "public"
        self.lines: list[str] = []
        self.cast: dict[str, Character] = {}
        """Those whom the command itself names. If players do not know of one, they get none of the entry."""
        self._tx, self._actor, self._author = tx, actor, author
        self._cards: list[LoggedCard] = []
        self._lead: Card | None = None

    def tell(self, card: Card, about: Character | None, instead: str | None) -> None:
        if about is None or not about.npc:
            self._cards.append(logged_card(card))
        else:
            theirs = self._author and about.borrower_id and about.borrower_id == self._author.id
            cover = card.without_numbers(instead) if about.shown or about.id in self.cast else None
            self._cards.append(logged_card(card, "author" if theirs else "gm", cover))
        self._lead = self._lead or card

    @property
    def audience(self) -> Audience:
        unknown = any(not character.shown for character in self.cast.values())
        silent = not self.lines and all(card["secret"] and not card["cover"] for card in self._cards)
        return stricter(self.visibility, "gm" if unknown or silent else "public")

    def publish(self, rolled: bool, **more: Any) -> None:
        if not self.lines and not self._cards:
            return
        is_roll = self._author and self._lead and (rolled or self._lead.chance is not None)
        if not is_roll:
            more["replay"] = None
        self._tx.log(
            "roll" if is_roll else "notice",
            self.audience,
            self._author,
            self.lines[0] if len(self.lines) == 1 else join("\n", self.lines) if self.lines else "",
            cards=tuple(self._cards),
            **more,
        )
        if is_roll and self._lead and self._actor and (self._actor.gm or self._cards[0]["secret"] != "gm"):
            self._tx.forecast = {"chance": self._lead.chance, "reasons": list(self._lead.reasons)}
            if self._actor.gm or self.visibility != "blind":
                self._tx.answer["total"] = self._lead.total
