"""Statistics of each player's dice, compared with fair ones."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import product
from typing import Literal, TypedDict

from app.engine import Table
from app.engine.views.log import EntryView

_SIDES = (4, 6, 8, 10, 12, 20, 100)
# These have a bell curve, so they count as one throw. All other dice count one by one, whether kept or dropped.
_SUMMED = ("2d6", "3d6")
_MOST_BARS = 20
_ENOUGH_TO_JUDGE = 20

BarView = TypedDict("BarView", {"from": int, "to": int, "count": int, "expected": float})


class ChartView(TypedDict):
    dice: str
    thrown: int
    mean: float
    expected_mean: float
    luck: Literal["few", "low", "usual", "high"]
    bars: list[BarView]


class PlayerDiceView(TypedDict):
    id: str
    name: str
    colour: int | None
    dice: list[ChartView]


class DiceView(TypedDict):
    players: list[PlayerDiceView]


def throws(view: EntryView) -> list[str]:
    """Each throw that this view of an entry shows, as `seat/dice/result`."""
    found: list[str] = []
    for card in view["cards"] if view["kind"] != "notice" else ():
        for piece in card["pieces"]:
            seat, term, faces = view["seat"], piece["text"], piece["faces"]
            if term in _SUMMED and len(faces) == int(term[0]):
                found.append(f"{seat}/{term}/{sum(face['value'] for face in faces)}")
            else:
                found += [f"{seat}/d{face['sides']}/{face['value']}" for face in faces if face["sides"] in _SIDES]
    return found


def dice_view(table: Table, tally: Mapping[str, int], who: str = "") -> DiceView:
    """`tally` says how often each of the `throws` came up. `who` picks one seat."""
    counts: dict[str, dict[str, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for throw, count in tally.items():
        seat_id, term, value = throw.rsplit("/", 2)
        counts[seat_id][term][int(value)] = count
    seats = [seat for seat in table.seats.values() if seat.id in counts and who in ("", seat.id)]
    return {"players": [{"id": s.id, "name": s.name, "colour": s.colour, "dice": _charts(counts[s.id])} for s in seats]}


def _charts(counts: Mapping[str, Counter[int]]) -> list[ChartView]:
    return [_chart(term, counts[term]) for term in sorted(counts, key=lambda term: (-counts[term].total(), term))]


def _fair(term: str) -> tuple[dict[int, float], float, float]:
    """For fair dice: the chance of each result, the mean and the standard deviation."""
    count, sides = term.split("d")
    ways = Counter(map(sum, product(range(1, int(sides) + 1), repeat=int(count or 1))))
    chances = {value: ways[value] / ways.total() for value in sorted(ways)}
    mean = sum(value * chance for value, chance in chances.items())
    return chances, mean, math.sqrt(sum(chance * (value - mean) ** 2 for value, chance in chances.items()))


def _chart(term: str, counts: Counter[int]) -> ChartView:
    chances, expected, deviation = _fair(term)
    values, thrown = list(chances), counts.total()
    width = 1 if len(values) <= _MOST_BARS else 10
    mean = sum(value * count for value, count in counts.items()) / thrown
    # Fair dice stay within two standard errors nineteen times in twenty.
    errors = (mean - expected) / (deviation / math.sqrt(thrown))
    return {
        "dice": term,
        "thrown": thrown,
        "mean": round(mean, 2),
        "expected_mean": round(expected, 2),
        "luck": "few" if thrown < _ENOUGH_TO_JUDGE else "high" if errors > 2 else "low" if errors < -2 else "usual",
        "bars": [
            {
                "from": group[0],
                "to": group[-1],
                "count": sum(counts[value] for value in group),
                "expected": round(thrown * sum(chances[value] for value in group), 3),
            }
            for group in (values[start : start + width] for start in range(0, len(values), width))
        ],
    }
