"""The card for a roll of dice notation."""

import re
from collections.abc import Callable
from dataclasses import replace

from app import dice
from app.i18n import Text, _, join
from app.i18n.text import new_text
from app.rules.card import Card

_LABELLED_NUMBER = re.compile(r"-?\d+ \[[^\]]*\]")
_LABEL = re.compile(r"(?<=\[)([^\[\]]+)(?=\])")
_AFTER_D66 = ") [d66]"
_NEEDS: dict[str, Callable[[str], str]] = {
    ">=": lambda target: _("needs {target} or more", target=target),
    "<=": lambda target: _("needs {target} or less", target=target),
    "=": lambda target: _("needs exactly {target}", target=target),
}


def card_of(rolled: dice.Roll) -> Card:
    if (test := rolled.test) is None:
        return Card(rolled.comment, _with_d66(rolled.pieces), rolled.total)
    pieces, target = _with_d66(test.pieces), dice.written(test.target)
    # A test compares exact values, so a rounded sum could contradict its verdict.
    total = int(test.value) if test.value.denominator == 1 else None
    if total is None:
        pieces += (dice.Piece(f"= {dice.written(test.value)}"),)
    if any(piece.faces for piece in test.target_pieces):
        pieces += (dice.Piece(_("against")), *test.target_pieces)
    elif (reading := dice.working(test.target_pieces)) != target:
        target = reading if _LABELLED_NUMBER.fullmatch(reading) else f"{target} ({reading})"
    verdict = _("Success") if rolled.success else _("Failure")
    needs = _NEEDS[test.comparison](target)
    return Card(rolled.comment, pieces, total, verdict, "success" if rolled.success else "failure", needs, is_test=True)


def cover_of(card: Card, rolled: dice.Roll) -> Card:
    """The outcome alone: the verdict, or else the total, unless no dice stand between that and a value.

    A pool of no dice counts as dice, since a missing total would give its size away.
    """
    total = card.total if rolled.has_dice and not card.verdict else None
    return replace(card, pieces=(), total=total, reasons=(), target=_("Dice not shown"))


def with_terms(card: Card, terms: dice.Translations) -> Card:
    """The card with the game's own names marked: a comment that is one, and labels such as [Strength]."""

    def marked(text: str) -> str:
        parts = [terms.label(part) if index % 2 else part for index, part in enumerate(_LABEL.split(text))]
        return join("", parts) if any(isinstance(part, Text) for part in parts) else text

    pieces = tuple(piece._replace(text=marked(piece.text)) for piece in card.pieces)
    target = card.target
    if isinstance(target, Text):
        target = new_text(target, target.key, {"target": marked(target.params["target"])})
    return replace(card, title=terms.label(card.title), pieces=pieces, target=target)


def _with_d66(pieces: tuple[dice.Piece, ...]) -> tuple[dice.Piece, ...]:
    """Each d66 as one piece with its two dice, in place of the sum that it is read as."""
    shown: list[dice.Piece] = []
    for piece in pieces:
        if piece.text.startswith(_AFTER_D66) and [each.text for each in shown[-3:]] == ["1d6", "* 10 +", "1d6"]:
            opening, tens, _times, units = shown[-4:]
            before, after = opening.text.removesuffix("(").strip(), piece.text.removeprefix(_AFTER_D66).strip()
            parts = (dice.Piece(before), dice.Piece("d66", tens.faces + units.faces), dice.Piece(after))
            shown[-4:] = [part for part in parts if part.text]
        else:
            shown.append(piece)
    return tuple(shown)
