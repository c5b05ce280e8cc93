"""A pick among named options: a check's difficulty, or a house rule."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from app.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    label: str
    options: Mapping[str, str]
    default: str
    sways: bool = False
    """Whether the sheet shows a different chance for each option."""


def chosen(choices: Sequence[Choice], picks: Mapping[str, str]) -> dict[str, str]:
    """The picks, checked, with the default for each choice that was left out."""
    known = {choice.id: choice for choice in choices}
    for name, pick in picks.items():
        if name not in known:
            raise Refusal(f"This game has no choice called “{name}”. It has: {', '.join(known) or 'none'}.")
        if pick not in known[name].options:
            raise Refusal(f"{known[name].label} is one of: {', '.join(known[name].options)}.")
    return {choice.id: picks.get(choice.id, choice.default) for choice in choices}


def combinations(choices: Sequence[Choice]) -> Iterator[tuple[str, dict[str, str]]]:
    """Every set of picks that sways a chance, with its name, such as `hard/advantage`."""
    swaying = [choice for choice in choices if choice.sways]
    for picks in product(*(choice.options for choice in swaying)):
        yield "/".join(picks), {choice.id: pick for choice, pick in zip(swaying, picks, strict=True)}
