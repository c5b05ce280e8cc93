"""A formula: dice notation with names in it, which is read once and filled in with values many times."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.dice.command import LABEL, plain, read_command
from app.dice.limits import DiceError
from app.dice.names import Names, token
from app.i18n import _

_LABEL_OR_AT = re.compile(rf"{LABEL}|@")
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
        command = read_command(text, known)
        if command.comment:
            raise DiceError(_("“{text}” is neither dice notation nor part of a name.", text=command.comment))
        if (
            command.times is not None
            or line.lstrip().startswith(("/", "!", "[["))
            or "#" in re.sub(LABEL, "", plain("".join(between)))
        ):
            raise DiceError(_("A formula is one roll or sum and nothing else, such as 2d6 + @Strength."))
        return cls(tuple(between), tuple(names))

    def filled(self, values: Sequence[int | str]) -> str:
        """The notation to roll, given a value for each name: a number, or notation that is filled in already."""
        tokens = (token(name, value) for name, value in zip(self.names, values, strict=True))
        return self._joined(list(tokens))

    def renamed(self, new_names: Mapping[str, str]) -> str:
        """The formula's text, with some names replaced."""
        pairs = zip((new_names.get(name, name) for name in self.names), self.between[1:], strict=True)
        return self._joined([f"@{{{name}}}" if _PLAIN_NAME.match(after) else typed_name(name) for name, after in pairs])

    def _joined(self, pieces: Sequence[str]) -> str:
        return "".join(text + piece for text, piece in zip(self.between, (*pieces, ""), strict=True))


def typed_name(name: str) -> str:
    """How a name is written in a formula, so that nothing after it can be taken for a part of it."""
    return f"@{name}" if _PLAIN_NAME.fullmatch(name) else f"@{{{name}}}"
