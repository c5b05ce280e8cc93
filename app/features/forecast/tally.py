"""Counting how a forecast's fights ended, and the figures that follow from the counts."""

import math
from collections import Counter
from typing import TypedDict

from app.features.forecast import wording
from app.features.forecast.line_up import Entrant, LineUp
from app.features.forecast.trial import MAX_ROUNDS, Ending

RUNS = 1_000
_Z = 1.96
"""Margins hold 95 times in 100."""


class MemberView(TypedDict):
    id: str
    name: str
    ally: bool
    fall: float
    death: float


class LengthView(TypedDict):
    """The shares of all the fights that were won and lost in this many rounds."""

    rounds: int
    win: float
    loss: float


class Margins(TypedDict):
    win: float
    death: float
    rounds: float
    most: float
    """The widest margin of any chance in the forecast."""


class ForecastView(TypedDict):
    runs: int
    planned: int
    done: bool
    win: float
    loss: float
    undecided: float
    death: float
    rounds: float
    lengths: list[LengthView]
    party: list[MemberView]
    opponents: int
    margins: Margins
    tactics: list[str]
    left_out: list[str]


class Tally:
    def __init__(self, line_up: LineUp) -> None:
        self.runs = self._deaths = 0
        self._line_up = line_up
        self._heroes = {entrant.id for entrant in line_up.entrants if not entrant.npc}
        self._endings = Counter[tuple[str, int]]()
        self._fallen, self._dead = Counter[str](), Counter[str]()

    def add(self, ending: Ending) -> None:
        self.runs += 1
        self._deaths += not self._heroes.isdisjoint(ending.dead)
        self._endings[ending.verdict, ending.rounds] += 1
        self._fallen.update(ending.fallen)
        self._dead.update(ending.dead)

    def view(self, done: bool) -> ForecastView:
        runs, verdicts, decided = self.runs, Counter[str](), Counter[int]()
        for (verdict, rounds), count in self._endings.items():
            verdicts[verdict] += count
            if verdict != "undecided":
                decided[rounds] += count
        win, death, (mean, give_or_take) = verdicts["win"] / runs, self._deaths / runs, _mean(decided)
        party = [self._member(entrant) for entrant in self._line_up.entrants if not entrant.is_opponent]
        chances = [win, death, *(member["fall"] for member in party), *(member["death"] for member in party)]
        return {
            "runs": runs,
            "planned": RUNS,
            "done": done,
            "win": win,
            "loss": verdicts["loss"] / runs,
            "undecided": verdicts["undecided"] / runs,
            "death": death,
            "rounds": mean,
            "lengths": [
                {"rounds": n, "win": self._endings["win", n] / runs, "loss": self._endings["loss", n] / runs}
                for n in sorted(decided)
            ],
            "party": party,
            "opponents": len(self._line_up.entrants) - len(party),
            "margins": {
                "win": margin(win, runs),
                "death": margin(death, runs),
                "rounds": give_or_take,
                "most": max(margin(chance, runs) for chance in chances),
            },
            "tactics": wording.tactics(self._line_up, MAX_ROUNDS),
            "left_out": wording.left_out(self._line_up),
        }

    def _member(self, entrant: Entrant) -> MemberView:
        fall, death = self._fallen[entrant.id] / self.runs, self._dead[entrant.id] / self.runs
        return {"id": entrant.id, "name": entrant.name, "ally": entrant.npc, "fall": fall, "death": death}


def margin(share: float, runs: int) -> float:
    """The distance to the far end of Wilson's interval, which unlike the usual one is not 0 when all runs agree."""
    extra = _Z**2 / runs
    centre = (share + extra / 2) / (1 + extra)
    return abs(centre - share) + _Z * math.sqrt((share * (1 - share) + extra / 4) / runs) / (1 + extra)


def _mean(counts: Counter[int]) -> tuple[float, float]:
    """The mean length and its margin. If no fight was decided, the length is that at which they are cut off."""
    if not (total := counts.total()):
        return float(MAX_ROUNDS), 0.0
    mean = sum(rounds * count for rounds, count in counts.items()) / total
    variance = sum((rounds - mean) ** 2 * count for rounds, count in counts.items()) / max(1, total - 1)
    return mean, _Z * math.sqrt(variance / total)
