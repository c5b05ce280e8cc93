"""A pick among named options: a check's difficulty, or a house rule."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from app.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    label: str
    options: Mapping[str, str]
    default: str


def chosen(choices: Sequence[Choice], picks: Mapping[str, str]) -> dict[str, str]:
    """The picks, checked, with the default for each choice that was left out."""
    known = {choice.id: choice for choice in choices}
    for name, pick in picks.items():
        if name not in known:
            raise Refusal(f"This game has no choice called “{name}”. It has: {', '.join(known) or 'none'}.")
        if pick not in known[name].options:
            raise Refusal(f"{known[name].label} is one of: {', '.join(known[name].options)}.")
    return {choice.id: picks.get(choice.id, choice.default) for choice in choices}


def chances(choices: Sequence[Choice], chance: Callable[..., Fraction]) -> dict[str, float]:
    """The chance under every combination of picks, keyed like `hard/advantage`."""
    return {"/".join(picks): float(chance(*picks)) for picks in product(*(c.options for c in choices))}
