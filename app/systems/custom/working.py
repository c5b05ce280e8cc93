"""The working on a button's card, without the marks that filling in its formula left."""

import re
from collections.abc import Collection, Sequence

from app.dice import Piece
from app.i18n import Text
from app.systems.custom.symbols import THIS

# Stands for a piece that is kept whole while the working is one text. No name can have a control character.
_DICE = "\x00"
_LABEL = r"\[[^\]]*\]"
_THIS = re.compile(rf"\[{THIS}\]", re.IGNORECASE)
_BRACKET = re.compile(rf"{_LABEL}|(\()|(\))(?: ({_LABEL}))?")
_STARTS_A_TERM = re.compile(r"(?:^|[(,+]) ?$")
_ENDS_A_TERM = re.compile(r"$|[),]| [+-] ")
_PLAIN_SUM = re.compile(rf"(?!-)(?:{_LABEL}|[^<>=\[])*")
_ZERO = re.compile(rf" [+-] 0 \[([^\]]*)\](?={_ENDS_A_TERM.pattern})")


def tidied(pieces: Sequence[Piece], item_name: str, asks: Collection[str]) -> tuple[Piece, ...]:
    """`(2d6) [Edge] + 1 [This] + 0 [Modifier]` becomes `2d6 [Edge] + 1 [Might]`, which is still the same roll."""
    label = "[{}]".format(re.sub(r"[\[\]]", "", item_name))

    def plainer(piece: Piece) -> Piece:
        if isinstance(piece.text, Text):
            return piece
        text = _without_zeros(piece.text, asks) if piece.faces else piece.text
        return piece._replace(text=_THIS.sub(lambda _found: label, text) if item_name else text)

    line = " ".join(_DICE if _is_whole(piece) else piece.text for piece in pieces)
    line = line.replace(f"( {_DICE}", f"({_DICE}").replace(f"{_DICE} )", f"{_DICE})").replace(f"{_DICE} ,", f"{_DICE},")
    first, *rest = _unbracketed(_without_zeros(line, asks)).split(_DICE)
    shown = [Piece(first.strip())]
    for dice, after in zip((piece for piece in pieces if _is_whole(piece)), rest, strict=True):
        shown += (dice, Piece(after.strip()))
    return tuple(plainer(piece) for piece in shown if piece.text)


def _is_whole(piece: Piece) -> bool:
    """Dice must keep their faces, and a word such as "against" its mark for translation."""
    return bool(piece.faces) or isinstance(piece.text, Text)


def _without_zeros(text: str, asks: Collection[str]) -> str:
    return _ZERO.sub(lambda zero: "" if zero[1] in asks else zero[0], text)


def _unbracketed(line: str) -> str:
    """Without the brackets round a name's value, where they change nothing. A value keeps its innermost names."""
    shown, openings, end = "", [], 0
    for found in _BRACKET.finditer(line):
        shown, end = shown + line[end : found.start()], found.end()
        if found[1]:
            openings.append(len(shown))
        elif found[2] and openings:
            start = openings.pop()
            before, inside, label = shown[:start], shown[start + 1 :], found[3]
            is_added = _STARTS_A_TERM.search(before[-2:]) and _ENDS_A_TERM.match(line, end)
            is_spare = inside == _DICE or (is_added and _PLAIN_SUM.fullmatch(inside))
            if label and is_spare and not before[-1:].isalpha():
                shown = before + (inside if "[" in inside else f"{inside} {label}")
                continue
        shown += found[0]
    return shown + line[end:]
