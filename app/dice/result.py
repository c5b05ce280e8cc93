"""The result of a roll: its total, and every die that was rolled."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.dice.arithmetic import Exact
from app.i18n import Text, join

Visibility = Literal["public", "gm", "blind"]


class Face(NamedTuple):
    """One die as it fell, before any `min` or `max`. A Fate die has 3 sides and shows -1, 0 or 1."""

    value: int
    sides: int
    kept: bool = True


class Piece(NamedTuple):
    """A dice term with its faces, or the text between dice terms."""

    text: str
    faces: tuple[Face, ...] = ()


class Test(NamedTuple):
    """The two sides of a roll such as 2d6+1>=8, each with its exact value."""

    pieces: tuple[Piece, ...]
    value: Exact
    comparison: str
    target_pieces: tuple[Piece, ...]
    target: Exact


@dataclass(frozen=True)
class Roll:
    reading: str
    comment: str
    total: int
    success: bool | None
    visibility: Visibility
    pieces: tuple[Piece, ...]
    test: Test | None = None
    has_names: bool = False
    """Whether it shows a value that was typed as @name."""
    has_dice: bool = False
    """Whether it has a dice term, even a pool of none."""

    @property
    def working(self) -> str:
        return working(self.pieces)


def working(pieces: Iterable[Piece]) -> str:
    """The pieces on one line, such as `4d6kh3 (6, 5, ~1~, 3) + 2`, where the 1 was dropped."""
    parts: list[str] = []
    for text, faces in pieces:
        if parts and not parts[-1].endswith(("(", "{")) and not text.startswith((")", "}", ",")):
            parts.append(" ")
        if text:
            parts.append(text)
        if faces:
            parts.append(f" ({', '.join([str(face.value) if face.kept else f'~{face.value}~' for face in faces])})")
    return join("", parts) if Text in map(type, parts) else "".join(parts)
