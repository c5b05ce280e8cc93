"""The card on which the log shows a roll or its result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from app.dice import Face, Piece
from app.i18n import Text, join

Tone = Literal["plain", "success", "failure", "critical", "fumble", "harm"]
Milestone = Literal["death", "level"]


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    pieces: tuple[Piece, ...] = ()
    total: int | None = None
    verdict: str = ""
    tone: Tone = "plain"
    target: str = ""
    """A note beside the total, such as the number that the roll needed."""
    reasons: tuple[str, ...] = ()
    """What made the roll easier or harder."""
    chance: float | None = None
    open: bool = False
    """Whether the GM still has to say if this is a failure or a success at a cost."""
    milestone: Milestone | None = None
    """Set when the card tells of a death or a new level, which a night's recap always includes."""
    is_test: bool = False
    """Whether it is a typed test such as 1d100<=45. `total` is then the sum, and the entry's own total is 1 or 0."""
    repeat: int = 0
    """For one result of a repeated roll, its number, from 1."""
    cover: "Card | None" = None
    """For a roll of notation: what `without_numbers` gives. Such a card is logged as a roll even if no die fell."""

    def without_numbers(self, verdict: str | None = None) -> "Card":
        """The card for viewers who may not see its numbers. The dice go too, since they would hint at a bonus."""
        if self.cover and verdict is None:
            return self.cover
        said = self.verdict if verdict is None else verdict
        return Card(
            self.title, verdict=said, tone=self.tone, reasons=self.reasons, open=self.open, milestone=self.milestone
        )


def sums(term: str, faces: Sequence[Face], bonuses: Iterable[tuple[str, int]] = ()) -> tuple[tuple[Piece, ...], int]:
    """The pieces and the total of a card that adds labelled bonuses to dice. With no dice, `term` is a number."""
    pieces = [Piece(term, tuple(faces))]
    total = sum([face.value for face in faces if face.kept]) if faces else int(term)
    for label, bonus in bonuses:
        if bonus:
            pieces.append(labelled(f"{'-' if bonus < 0 else '+'} {abs(bonus)}", label))
            total += bonus
    return tuple(pieces), total


def labelled(notation: str, label: str) -> Piece:
    """A piece such as `- 2 [armour]`. A marked label stays translatable."""
    parts = (f"{notation} [", label, "]")
    return Piece(join("", parts) if isinstance(label, Text) else "".join(parts))
