"""A choice among named options, such as a check's difficulty or a house rule."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NotRequired, TypedDict

from app.i18n import _
from app.rules.refusal import Refusal

_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,9}")


class ChoiceView(TypedDict):
    id: str
    label: str
    options: dict[str, str]
    default: str
    sways: bool
    limits: NotRequired[tuple[int, int]]
    """For a choice of a number: the lowest and the highest."""


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    label: str
    options: Mapping[str, str]
    """The label of each option, by its id."""
    default: str
    sways: bool = False
    """Whether the sheet shows a different chance for each option."""
    numbers: range | None = None
    """In place of `options`: the whole numbers that can be typed."""

    def as_json(self) -> ChoiceView:
        view = ChoiceView(
            id=self.id, label=self.label, options=dict(self.options), default=self.default, sways=self.sways
        )
        return {**view, "limits": (self.numbers[0], self.numbers[-1])} if self.numbers else view

    def allows(self, pick: str) -> bool:
        if self.numbers is None:
            return pick in self.options
        return bool(_WHOLE_NUMBER.fullmatch(pick)) and int(pick) in self.numbers

    def in_words(self, pick: str) -> str:
        return self.options[pick] if self.numbers is None else _("{name} {value}", name=self.label, value=int(pick))


_STEPS = {"easy": _("Easy"), "normal": _("Normal"), "hard": _("Hard"), "extreme": _("Extreme")}
DIFFICULTY = Choice("difficulty", _("Difficulty"), _STEPS, "normal", sways=True)


def chosen(choices: Sequence[Choice], picks: Mapping[str, str]) -> dict[str, str]:
    """The option picked for each choice, or else its default. Refuses an unknown choice or option."""
    known = {choice.id: choice for choice in choices}
    for name, pick in picks.items():
        if name not in known:
            listed = ", ".join(known) or _("none")
            raise Refusal(_("This game has no choice called “{name}”. It has: {choices}.", name=name, choices=listed))
        if not known[name].allows(pick):
            raise Refusal(_what_it_allows(known[name]))
    return {choice.id: picks.get(choice.id, choice.default) for choice in choices}


def _what_it_allows(choice: Choice) -> str:
    if choice.numbers is None:
        return _("{choice} is one of: {options}.", choice=choice.label, options=", ".join(choice.options))
    lowest, highest = choice.numbers[0], choice.numbers[-1]
    return _(
        "{choice} is a whole number from {lowest} to {highest}.", choice=choice.label, lowest=lowest, highest=highest
    )


def still_valid(choices: Sequence[Choice], stored: Mapping[str, str]) -> dict[str, str]:
    """The stored picks that the game still allows. It may have been changed since they were made."""
    return {each.id: stored[each.id] for each in choices if each.id in stored and each.allows(stored[each.id])}


def combinations(choices: Sequence[Choice]) -> Iterator[tuple[str, dict[str, str]]]:
    """Every combination of the options that change a chance, with a key such as `hard/advantage`."""
    swaying = [choice for choice in choices if choice.sways]
    for picks in product(*(choice.options for choice in swaying)):
        yield "/".join(picks), {choice.id: pick for choice, pick in zip(swaying, picks, strict=True)}
