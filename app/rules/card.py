"""A roll, or what came of one, as the log shows it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from app.dice import Face, Piece, working

Tone = Literal["plain", "success", "failure", "critical", "fumble", "harm"]


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    pieces: tuple[Piece, ...] = ()
    total: int | None = None
    verdict: str = ""
    tone: Tone = "plain"
    target: str = ""
    reasons: tuple[str, ...] = ()
    """Why the roll was as easy or as hard as it was."""
    chance: float | None = None
    open: bool = False
    """Whether the GM still has to say if this is a failure or a success at a cost."""

    def without_numbers(self, verdict: str | None = None) -> "Card":
        """The dice go too: beside the verdict, they would narrow down a secret bonus."""
        said = self.verdict if verdict is None else verdict
        return Card(self.title, verdict=said, tone=self.tone, reasons=self.reasons, open=self.open)

    def as_json(self) -> dict[str, Any]:
        pieces = [{"text": piece.text, "faces": [face._asdict() for face in piece.faces]} for piece in self.pieces]
        return {
            "title": self.title,
            "pieces": pieces,
            "working": working(self.pieces),
            "total": self.total,
            "verdict": self.verdict,
            "tone": self.tone,
            "target": self.target,
            "reasons": list(self.reasons),
            "open": self.open,
        }


def sums(term: str, faces: Sequence[Face], bonuses: Iterable[tuple[str, int]] = ()) -> tuple[tuple[Piece, ...], int]:
    """The working and the total of some dice and labelled bonuses. With no dice, `term` is a number."""
    added = [(label, bonus) for label, bonus in bonuses if bonus]
    pieces = (Piece(f"{'-' if bonus < 0 else '+'} {abs(bonus)} [{label}]") for label, bonus in added)
    start = sum(face.value for face in faces if face.kept) if faces else int(term)
    return (Piece(term, tuple(faces)), *pieces), start + sum(bonus for _, bonus in added)
