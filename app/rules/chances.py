"""Chances as people read them."""

from functools import lru_cache

_MOST_DECIMALS = 4


@lru_cache(maxsize=4096)
def percent(chance: float | None) -> str:
    """Two decimals if that is exact (99.75%), and otherwise one (41.7%), or more if that would read 0% or 100%."""
    if chance is None:
        return "–"
    value = chance * 100
    for decimals in range(2 if abs(value - round(value, 2)) < 1e-9 else 1, _MOST_DECIMALS + 1):
        if 0 < round(value, decimals) < 100 or not 0 < chance < 1:
            return f"{round(value, decimals):g}%"
    return "<0.0001%" if chance < 0.5 else ">99.9999%"
