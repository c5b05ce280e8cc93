"""A roll as the log shows it."""

from dataclasses import dataclass
from typing import Any, Literal

from app.dice import Piece, working

Tone = Literal["plain", "success", "failure", "critical", "fumble"]


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    pieces: tuple[Piece, ...] = ()
    total: int | None = None
    verdict: str = ""
    tone: Tone = "plain"
    target: str = ""

    def without_numbers(self) -> "Card":
        """The dice go too: beside the verdict, they would narrow down a secret bonus."""
        return Card(self.title, verdict=self.verdict, tone=self.tone)

    @property
    def text(self) -> str:
        sums = "" if self.total is None else f"{working(self.pieces)} = {self.total}"
        result = ", ".join(filter(None, (sums, self.target, self.verdict)))
        return ": ".join(filter(None, (self.title, result)))

    def as_json(self) -> dict[str, Any]:
        pieces = [
            {"text": piece.text, "faces": [face._asdict() for face in piece.faces]} for piece in self.pieces
        ]
        return {
            "title": self.title,
            "pieces": pieces,
            "total": self.total,
            "verdict": self.verdict,
            "tone": self.tone,
            "target": self.target,
        }
