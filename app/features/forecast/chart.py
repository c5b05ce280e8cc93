"""The bars of the chart of a fight's length."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from app.features.forecast.tally import LengthView

MAX_BARS = 14
_RARE = 0.005
"""The longest fights are left to the last bar while they are no more than this share."""


class Bar(NamedTuple):
    first: int
    last: int
    win: float
    loss: float


class Chart(NamedTuple):
    bars: list[Bar]
    tallest: float
    usual: tuple[int, int]
    """Eight in ten of the decided fights last from the one to the other."""


def chart_of(lengths: Sequence[LengthView]) -> Chart | None:
    if not lengths:
        return None
    shortest, longest = lengths[0]["rounds"], _percentile(lengths, 1 - _RARE)
    width = math.ceil((longest - shortest + 1) / MAX_BARS)
    bars = []
    for first in range(shortest, longest + 1, width):
        last = first + width - 1 if first + width <= longest else lengths[-1]["rounds"]
        within = [each for each in lengths if first <= each["rounds"] <= last]
        bars.append(Bar(first, last, sum(each["win"] for each in within), sum(each["loss"] for each in within)))
    usual = _percentile(lengths, 0.1), _percentile(lengths, 0.9)
    return Chart(bars, max(bar.win + bar.loss for bar in bars), usual)


def _percentile(lengths: Sequence[LengthView], share: float) -> int:
    left = share * sum(each["win"] + each["loss"] for each in lengths)
    for each in lengths:
        if (left := left - each["win"] - each["loss"]) <= 0:
            break
    return each["rounds"]
