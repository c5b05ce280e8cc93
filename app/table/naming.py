"""Numbering opponents, so that no gap in the numbers gives a hidden one away."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from app.table.action import Action
from app.table.records import Character

_NUMBERED = re.compile(r"(.+) (\d{1,4})")


def stem(name: str) -> str:
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def free_names(name: str, others: Iterable[Character]) -> Iterator[str]:
    taken = {other.name for other in others}
    return (candidate for number in count(1) if (candidate := f"{name} {number}") not in taken)


def show(action: Action, character: Character) -> None:
    """A numbered one takes the first number that the players have not seen."""
    name = character.name
    if character.numbered and not character.shown and stem(name) != name:
        name = next(free_names(stem(name), (c for c in action.table.characters.values() if c.shown)))
        # Whoever had that name swaps, so that the GM's own list stays free of doubles.
        if double := next(
            (c for c in action.table.characters.values() if c.name == name and c.numbered and c is not character),
            None,
        ):
            action.put(replace(double, name=character.name))
    action.put(replace(character, name=name, exposure="shown"))
