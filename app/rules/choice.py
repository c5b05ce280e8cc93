"""A choice among named options, such as a check's difficulty or a house rule."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from app.i18n import _
from app.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    label: str
    options: Mapping[str, str]
    """The label of each option, by its id."""
    default: str
    sways: bool = False
    """Whether the sheet shows a different chance for each option."""


_STEPS = {"easy": _("Easy"), "normal": _("Normal"), "hard": _("Hard"), "extreme": _("Extreme")}
DIFFICULTY = Choice("difficulty", _("Difficulty"), _STEPS, "normal", sways=True)


def chosen(choices: Sequence[Choice], picks: Mapping[str, str]) -> dict[str, str]:
    """The option picked for each choice, or else its default. Refuses an unknown choice or option."""
    known = {choice.id: choice for choice in choices}
    for name, pick in picks.items():
        if name not in known:
            listed = ", ".join(known) or _("none")
            raise Refusal(_("This game has no choice called “{name}”. It has: {choices}.", name=name, choices=listed))
        if pick not in (options := known[name].options):
            raise Refusal(_("{choice} is one of: {options}.", choice=known[name].label, options=", ".join(options)))
    return {choice.id: picks.get(choice.id, choice.default) for choice in choices}


def combinations(choices: Sequence[Choice]) -> Iterator[tuple[str, dict[str, str]]]:
    """Every combination of the options that change a chance, with a key such as `hard/advantage`."""
    swaying = [choice for choice in choices if choice.sways]
    for picks in product(*(choice.options for choice in swaying)):
        yield "/".join(picks), {choice.id: pick for choice, pick in zip(swaying, picks, strict=True)}
