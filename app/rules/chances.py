"""Chances as people read them."""

from functools import lru_cache

from app.i18n import join, number

_MOST_DECIMALS = 4


@lru_cache(maxsize=4096)
def percent(chance: float | None) -> str:
    """Two decimals if that is exact (99.75%), and otherwise one (41.7%), or more if that would read 0% or 100%."""
    if chance is None:
        return "–"
    value = chance * 100
    for decimals in range(2 if abs(value - round(value, 2)) < 1e-9 else 1, _MOST_DECIMALS + 1):
        if 0 < round(value, decimals) < 100 or not 0 < chance < 1:
            return _written(round(value, decimals))
    return join("", ("<", _written(0.0001)) if chance < 0.5 else (">", _written(99.9999)))


def _written(percentage: float) -> str:
    decimals = f"{percentage:g}".partition(".")[2]
    return number(percentage / 100, f".{len(decimals)}%")
