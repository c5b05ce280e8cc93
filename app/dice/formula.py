"""A formula: dice notation with names in it, which is read once and filled in with values many times."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from app.dice.command import COMMENT_START, LABEL, plain, read_command
from app.dice.limits import DiceError, HashAdvised, stray_words
from app.dice.names import Names, token
from app.dice.parser import parse_notation
from app.i18n import _

_LABEL_OR_AT = re.compile(rf"{LABEL}|@")
_LABEL_OR_WORD = re.compile(rf"{LABEL}|(?<![^\W\d])(?=\w)(?P<word>{COMMENT_START})")
_OPERATOR = re.compile(r"[-+*/(),<>=]")
_PLAIN_DICE = re.compile(r" *(\d* ?[dD] ?\d+)!* *")
_PLAIN_NAME = re.compile(r"\w+")


class Formula(NamedTuple):
    between: tuple[str, ...]
    """The text before, between and after the names."""
    names: tuple[str, ...]
    """As `Names` spells them."""

    @classmethod
    def read(cls, text: str, known: Names) -> "Formula":
        """Finds the names, and refuses an unknown one. The notation is checked only when it is parsed."""
        between, names, line, end = [], [], plain(text), 0
        for found in _LABEL_OR_AT.finditer(line):
            if found[0] == "@" and found.start() >= end:
                name, length = known.find(text[found.end() :])
                between.append(text[end : found.start()])
                names.append(name)
                end = found.end() + length
        between.append(text[end:])
        formula = cls(tuple(between), tuple(names))
        if line.lstrip().startswith(("/", "!", "[[")) or "#" in re.sub(LABEL, "", plain("".join(between))):
            raise _not_one_roll()
        formula._require_marked_names(known)
        try:
            command = read_command(text, known)
        except HashAdvised as error:
            raise DiceError(error.in_formula) from error
        if command.comment:
            raise DiceError(stray_words(command.comment))
        if command.times is not None:
            raise _not_one_roll()
        return formula

    def _require_marked_names(self, known: Names) -> None:
        """Refuse a word that is a name without its @, or nearly one, unless it is notation too."""
        starts = (
            piece[found.start() :]
            for piece in self.between
            for found in _LABEL_OR_WORD.finditer(plain(piece))
            if found["word"]
        )
        words = (_OPERATOR.split(start)[0] for start in islice(starts, 5))
        if meant := next(filter(None, map(known.meant_by, words)), None):
            try:
                parse_notation(self.filled([1] * len(self.names)))
            except DiceError as error:
                advice = _("A name in a formula starts with @. Did you mean {name}?", name=typed_name(meant))
                raise DiceError(advice) from error

    def filled(self, values: Sequence[int | str]) -> str:
        """The notation to roll, given a value for each name: a number, or notation that is filled in already.

        A `!` or `!!` after a name that stands for plain dice explodes those dice.
        """
        notation = self.between[0]
        for name, value, after in zip(self.names, values, self.between[1:], strict=True):
            if after[:1] == "!" and isinstance(value, str) and (dice := _PLAIN_DICE.fullmatch(value)):
                rest = after.lstrip("!")
                value, after = dice[1] + after.removesuffix(rest), rest
            notation += token(name, value) + after
        return notation

    def renamed(self, new_names: Mapping[str, str]) -> str:
        """The formula's text, with some names replaced."""
        pairs = zip((new_names.get(name, name) for name in self.names), self.between[1:], strict=True)
        return self._joined([f"@{{{name}}}" if _PLAIN_NAME.match(after) else typed_name(name) for name, after in pairs])

    def _joined(self, pieces: Sequence[str]) -> str:
        return "".join(text + piece for text, piece in zip(self.between, (*pieces, ""), strict=True))


def _not_one_roll() -> DiceError:
    return DiceError(_("A formula is one roll or sum and nothing else, such as 2d6 + @Strength."))


def typed_name(name: str) -> str:
    """How a name is written in a formula, so that nothing after it can be taken for a part of it."""
    return f"@{name}" if _PLAIN_NAME.fullmatch(name) else f"@{{{name}}}"
