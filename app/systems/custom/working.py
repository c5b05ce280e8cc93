"""The working on a button's card, without the marks that filling in its formula left."""

import re
from collections.abc import Sequence

from app.dice import Piece
from app.systems.custom.symbols import THIS

_THIS = re.compile(rf"\[{THIS}\]", re.IGNORECASE)
_CLOSING = re.compile(r"\) \[[^\]]*\](?: |$)")
_OPENING = re.compile(r"(?:^|[^\w])\($")


def tidied(pieces: Sequence[Piece], item_name: str) -> tuple[Piece, ...]:
    """`( 2d6 ) [Edge] + 1 [This]` becomes `2d6 [Edge] + 1 [Might]`, which is still notation for the same roll."""
    label = "[{}]".format(re.sub(r"[\[\]]", "", item_name))
    shown: list[Piece] = []
    for piece in pieces:
        text = _THIS.sub(lambda _found: label, piece.text) if item_name and _THIS.search(piece.text) else piece.text
        if _CLOSING.match(text) and len(shown) > 1 and shown[-1].faces and _OPENING.search(shown[-2].text):
            shown[-2], text = Piece(shown[-2].text.removesuffix("(").strip()), text.removeprefix(") ")
        shown.append(Piece(text, piece.faces))
    return tuple(piece for piece in shown if piece.text)
