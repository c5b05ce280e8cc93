"""Reading `5 x Bandit`, and numbering opponents so that no gap in the numbers gives a hidden one away."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count, islice

from app.engine import Transaction
from app.features.characters.model import Character, Exposure
from app.i18n import ENGLISH, Language
from app.i18n.plurals import key_in_any_number

_NUMBERED = re.compile(r"(.+) (\d{1,4})")
# The x of `3 Xorn` and of `Rex 2` belongs to the name.
_TIMES = (
    re.compile(r"(?P<count>\d+)(?:x| x(?= )| ?[×*]) ?(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)(?: x| ?[×*]) ?(?P<count>\d+)", re.IGNORECASE),
)
_COUNT_FIRST = re.compile(r"(?P<count>\d+) (?P<name>.+)")
_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
_PLAIN_PLURAL = re.compile(r".*(?:[^aeious]|[^hisvxz]e)s")
_IBERIAN_PLURALS = (
    (re.compile(r"ones$"), "ón"),
    (re.compile(r"[ãõ]es$"), "ão"),
    (re.compile(r"(?<=[aeiou][lr])es$"), ""),
)


def counted(typed: str, known: Collection[str], language: Language, own: Iterable[str]) -> tuple[int, str]:
    """The count and the name in `5 x Bandit`, `Bandit x5` or `5 bandits`.

    `known` names are casefolded. Those that are also in `own` can have a plural in `language`.
    """
    matches = (match for pattern in (*_TIMES, _COUNT_FIRST) if (match := pattern.fullmatch(typed)))
    match = next(matches, None)
    if match is None or typed.casefold() in known:
        return 1, typed
    name = match["name"]
    options = [option for option in (name, *singulars(name)) if option.casefold() in known]
    if not options and language is not ENGLISH:
        key = key_in_any_number(name, language)
        options = [each for each in own if key_in_any_number(each, language) == key]
    guess = _likely_singular(name, language) if match.re is _COUNT_FIRST else name
    return int(match["count"]), next(iter(options), guess)


def _likely_singular(name: str, language: Language) -> str:
    code = language.locale.language
    # Any of the words of "chiens de guerre noirs" may be a plural.
    if code in ("es", "fr", "pt") and " " in name:
        return name
    for plural, singular in _IBERIAN_PLURALS if code in ("es", "pt") else ():
        if plural.search(name):
            return plural.sub(singular, name)
    return name[:-1] if _PLAIN_PLURAL.fullmatch(name) else name


def singulars(name: str) -> list[str]:
    """What an English name could be the plural of."""
    return [name[: -len(many)] + one for many, one in _PLURALS if name.lower().endswith(many)]


def stem(name: str) -> str:
    """The name without its number."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def free_names(name: str, others: Iterable[Character]) -> Iterator[str]:
    # A plain `Bandit` whom the players have met is the first of them.
    taken = {f"{name} 1" if other.is_met and other.name == name else other.name for other in others}
    return (candidate for number in count(1) if (candidate := f"{name} {number}") not in taken)


def renumber(tx: Transaction, character: Character) -> None:
    """Give a character the first number that no namesake has."""
    others = [c for c in tx.table.all(Character).values() if c.id != character.id]
    tx.put(replace(character, name=_first_free(tx, character.name, others), numbered=True))


def show(tx: Transaction, character: Character) -> None:
    """Let everyone know of a character."""
    if character.shown:
        tx.put(character)
    else:
        _introduce(tx, character, replace(character, exposure="shown", met_by=()))


def meet(tx: Transaction, character: Character, seat_ids: Collection[str]) -> None:
    """Let some players know of an unmet character. Once all of them do, it is shown."""
    players = tx.table.players
    met_by = tuple(seat.id for seat in players if seat.id in seat_ids or seat.id in character.witnesses)
    if met_by and len(met_by) == len(players):
        show(tx, character)
    elif met_by != character.met_by:
        _introduce(tx, character, replace(character, met_by=met_by))


def expose(tx: Transaction, character: Character, exposure: Exposure) -> None:
    if exposure == "shown":
        show(tx, character)
    else:
        tx.put(replace(character, exposure=exposure, met_by=()))


def _introduce(tx: Transaction, before: Character, met: Character) -> None:
    """Store a character that more players have met.

    If it is new and numbered, or named like one that they all know, it takes the first number that is new to them.
    """
    others = [c for c in tx.table.all(Character).values() if c.id != met.id]
    known = [c for c in others if c.shown or (met.witnesses and all(map(c.is_met_by, met.witnesses)))]
    in_batch = not before.is_met and met.numbered and stem(met.name) != met.name
    if renamed := in_batch or any(other.name == met.name for other in known):
        met = replace(met, name=_first_free(tx, met.name, known), numbered=True)
    tx.put(met)
    for namesake in (other for other in others if other.name == met.name):
        if any(map(met.is_met_by, namesake.witnesses)):
            # Its witnesses know both, so they alone see a name change.
            seen = (c for c in tx.table.all(Character).values() if any(map(c.is_met_by, namesake.witnesses)))
            tx.put(replace(namesake, name=_first_free(tx, namesake.name, seen), numbered=True))
        elif renamed and namesake.numbered and not namesake.is_met:
            # An unseen one is renamed too, so that the GM's list has no duplicates.
            if all(other.name != before.name for other in tx.table.all(Character).values()):
                tx.put(replace(namesake, name=before.name))
            else:
                renumber(tx, namesake)


def _first_free(tx: Transaction, name: str, others: Iterable[Character]) -> str:
    longest_stem = tx.world.limits.max_name_length - len(" 9999")
    return next(free_names(stem(name)[:longest_stem].rstrip(), others))


def some_names(names: Iterable[str]) -> str:
    """The first twenty names, for a refusal."""
    return ", ".join(islice(names, 20))
