"""An opponent's notes as its stat block shows them."""

import re

from app.dice import NAMED_SUM_IN_PROSE, SUM_IN_PROSE, as_notation

# Every save of a note pushes the stat block's copy too.
MAX_SHOWN, MAX_DICE = 2_000, 40
_DICE = re.compile(f"({NAMED_SUM_IN_PROSE}|{SUM_IN_PROSE})")


def with_dice(text: str) -> list[tuple[str, str | None]]:
    """The start of a text in pieces, each with its notation if it can be rolled."""
    if len(text := text.strip()) > MAX_SHOWN:
        # Cut between words, or 2d10 could become 2d1.
        text = re.sub(r"(?<=\s)\S*$", "", text[:MAX_SHOWN]) + "…"
    return [
        (piece, as_notation(piece) if index % 2 and "@" not in piece and "＠" not in piece else None)
        for index, piece in enumerate(_DICE.split(text, MAX_DICE))
    ]
