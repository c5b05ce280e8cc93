"""The icons that a character can have, and which one a name suggests."""

import re
from functools import lru_cache

_WORD = re.compile(r"[^\W\d_]+")
_BY_WORD = {"wolf": "wolf-head", "bandit": "bandit"}


@lru_cache(maxsize=4_096)
def suggested_icon(name: str) -> str | None:
    return next((_BY_WORD[word] for word in _WORD.findall(name.casefold()) if word in _BY_WORD), None)
