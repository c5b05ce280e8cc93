"""Reading `5 x Bandit`, and numbering opponents so that no gap in the numbers gives a hidden one away."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count, islice

from app.engine import Transaction
from app.features.characters.model import Character, Exposure

_NUMBERED = re.compile(r"(.+) (\d{1,4})")
# The x of `3 Xorn` and of `Rex 2` belongs to the name.
_TIMES = (
    re.compile(r"(?P<count>\d+)(?:x| x(?= )| ?[×*]) ?(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)(?: x| ?[×*]) ?(?P<count>\d+)", re.IGNORECASE),
)
_COUNT_FIRST = re.compile(r"(?P<count>\d+) (?P<name>.+)")
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
_PLAIN_PLURAL = re.compile(r".*(?:[^aeious]|[^hisvxz]e)s")


def counted(typed: str, known: Collection[str]) -> tuple[int, str]:
    """The count and the name in `5 x Bandit`, `Bandit x5` or `5 bandits`. `known` names are casefolded."""
    matches = (match for pattern in (*_TIMES, _COUNT_FIRST) if (match := pattern.fullmatch(typed)))
    match = next(matches, None)
    if match is None or typed.casefold() in known:
        return 1, typed
    name = match["name"]
    singulars = (name[: -len(many)] + one for many, one in _PLURALS if name.lower().endswith(many))
    guess = name[:-1] if match.re is _COUNT_FIRST and _PLAIN_PLURAL.fullmatch(name) else name
    return int(match["count"]), next((option for option in (name, *singulars) if option.casefold() in known), guess)


def stem(name: str) -> str:
    """The name without its number."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def free_names(name: str, others: Iterable[Character]) -> Iterator[str]:
    # A plain `Bandit` whom the players have met is the first of them.
    taken = {f"{name} 1" if other.shown and other.name == name else other.name for other in others}
    return (candidate for number in count(1) if (candidate := f"{name} {number}") not in taken)


def renumber(tx: Transaction, character: Character) -> None:
    """Give a character the first number that no namesake has."""
    others = [c for c in tx.table.all(Character).values() if c.id != character.id]
    tx.put(replace(character, name=_first_free(tx, character.name, others), numbered=True))


def show(tx: Transaction, character: Character) -> None:
    """Show a character. If numbered, or named like a shown one, it takes the first number new to the players."""
    if character.shown:
        tx.put(character)
        return
    known = [c for c in tx.table.all(Character).values() if c.shown]
    in_batch = character.numbered and stem(character.name) != character.name
    if not in_batch and all(other.name != character.name for other in known):
        tx.put(replace(character, exposure="shown"))
        return
    name = _first_free(tx, character.name, known)
    duplicate = next((c for c in tx.table.all(Character).values() if c.name == name and c.id != character.id), None)
    tx.put(replace(character, name=name, exposure="shown", numbered=True))
    # An unseen character with that name is renamed, so that the GM's list has no duplicates.
    if duplicate and duplicate.numbered:
        if all(other.name != character.name for other in tx.table.all(Character).values()):
            tx.put(replace(duplicate, name=character.name))
        else:
            renumber(tx, duplicate)


def expose(tx: Transaction, character: Character, exposure: Exposure) -> None:
    if exposure == "shown":
        show(tx, character)
    else:
        tx.put(replace(character, exposure=exposure))


def _first_free(tx: Transaction, name: str, others: Iterable[Character]) -> str:
    longest_stem = tx.world.limits.max_name_length - len(" 9999")
    return next(free_names(stem(name)[:longest_stem].rstrip(), others))


def listed(names: Iterable[str]) -> str:
    """The first twenty names, for a refusal."""
    return ", ".join(islice(names, 20))
