"""Conditions, and what they do to a check. The sheet's chances and the rolls both use this module."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from app.rules import combinations
from app.rules.choice import DIFFICULTY
from app.systems.percentile.checks import EDGE, KIND, WITH_LUCK, Check, chance, net_edge
from app.systems.percentile.skills import is_communication, is_physical
from app.systems.percentile.terms import TERMS

Condition = Literal["Ablaze", "Blinded", "Deafened", "Immobilized", "Prone", "Stunned"]
CONDITIONS: dict[Condition, str] = {name: TERMS.label(name) for name in get_args(Condition)}
# These conditions have an even chance of ending with each turn.
FADING: tuple[Condition, ...] = ("Ablaze", "Blinded", "Deafened", "Immobilized")


class Hindrance(NamedTuple):
    """What a character's conditions do to checks on one stat."""

    disadvantage: bool
    cannot_act: bool
    fails_saves: bool


def hindrance(conditions: Collection[str], stat: str) -> Hindrance:
    immobile = "Immobilized" in conditions
    deaf = "Deafened" in conditions and is_communication(stat)
    return Hindrance(deaf, immobile and is_physical(stat), immobile and stat == "Dexterity")


def odds(value: int, die: str, hindered: Hindrance, picks: Mapping[str, str], luck: bool) -> float | None:
    save = picks["kind"] == "save"
    if hindered.fails_saves if save else hindered.cannot_act:
        return 0.0 if save and not luck else None
    edge = net_edge([picks["edge"], "disadvantage" if hindered.disadvantage else "none"])
    if luck and edge not in WITH_LUCK:
        return None
    return float(chance(Check(value, die, picks["difficulty"], WITH_LUCK[edge] if luck else edge)))


@lru_cache(maxsize=4096)
def all_odds(value: int, die: str, hindered: Hindrance, luck: bool) -> Mapping[str, float | None]:
    """The chance for every combination of choices. Cached, since an open sheet shows two sets for each stat."""
    return {name: odds(value, die, hindered, picks, luck) for name, picks in combinations((DIFFICULTY, EDGE, KIND))}
