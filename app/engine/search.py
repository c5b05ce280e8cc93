"""What a search matches, in the log and in the journal alike.

Both the search and the text are folded, and each term must then be somewhere in the text. That includes inside a longer
word, since many scripts have no spaces.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar

from app.i18n.folding import folded as folded

T = TypeVar("T")

_TERM = re.compile(r'["“”„«»]([^"“”„«»]*)["“”„«»]?|([^\s"“”„«»]+)')


def search_terms(typed: str) -> tuple[str, ...]:
    """The words and the quoted phrases of a search, folded."""
    return tuple(dict.fromkeys(filter(None, (folded(phrase or word) for phrase, word in _TERM.findall(typed)))))


def has_terms(text: str, terms: Iterable[str]) -> bool:
    plain = folded(text)
    return all(term in plain for term in terms)


# A search by name reads every name again for each letter that is typed.
_folded_name = lru_cache(maxsize=2**17)(folded)


class NameSearch(NamedTuple):
    """A search among names, which keeps the `limit` best."""

    terms: tuple[str, ...]
    limit: int
    folders: Mapping[str, str]
    """The names of the folders that things are in, by the things' keys."""

    def best(self, candidates: Iterable[tuple[str, str, T]]) -> list[T]:
        """Each candidate is a name, a key and a value."""
        rows = list(candidates)
        return [rows[index][2] for index in self.best_indexes([row[0] for row in rows], [row[1] for row in rows])]

    def best_indexes(self, names: Sequence[str], keys: Sequence[str]) -> list[int]:
        """Each term must be in the name, or in its folder's. With no terms the order is kept.

        Names that begin with the search come first, then those with a word that does, and among equals the shortest.
        It makes no object for each name, since a campaign can have 100,000 items.
        """
        found: Sequence[int] = range(len(names))
        if not self.terms:
            return list(found[: self.limit])
        plain = list(map(_folded_name, names))
        for term in self.terms:
            filed = {key for key, folder in self.folders.items() if term in _folded_name(folder)}
            found = [index for index in found if term in plain[index] or (filed and keys[index] in filed)]
        found = sorted(found, key=list(map(len, plain)).__getitem__)
        whole, word = " ".join(self.terms), f" {self.terms[0]}"
        ranks = (
            (index for index in found if plain[index].startswith(whole)),
            (index for index in found if word in plain[index]),
            (index for index in found if self.terms[0] in plain[index]),
            found,
        )
        return list(dict.fromkeys(index for rank in ranks for index in islice(rank, self.limit)))[: self.limit]
