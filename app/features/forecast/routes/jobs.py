"""Running forecasts beside the tables: in one thread, in short slices, and only while a request waits for them."""

import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

from cachetools import LRUCache

from app.features.forecast.line_up import LineUp
from app.features.forecast.tally import RUNS, ForecastView, Tally
from app.features.forecast.trial import Trial
from app.gil import yielding_the_gil
from app.realtime.offload import offload
from app.rules import TooFast, _

MAX_SECONDS = 20
"""Of the processor's time, for one line-up. A forecast that needs more ends with fewer runs."""
MAX_WAITING = 8
"""Requests from one campaign."""
_SLICE_SECONDS = 0.05
_MAX_REMEMBERED = 100_000
"""Results of steps, for one line-up. With the sheets that they lead to, that can be tens of megabytes."""

_POOL = ThreadPoolExecutor(1, "forecast")
"""One thread, so that all forecasts together take no more from the tables than one does. They take turns by slices."""


class Job:
    """One line-up's fights so far. Only the pool's thread plays them."""

    def __init__(self, line_up: LineUp) -> None:
        self.line_up = line_up
        self.view: ForecastView | None = None
        self._tally, self._seconds = Tally(line_up), 0.0
        # Always the same dice, so that the figures change only when the line-up does.
        self._random = Random(0).random

    def roll(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def play_slice(self) -> ForecastView:
        if self.view and self.view["done"]:
            return self.view
        began = time.thread_time()
        for _turn in yielding_the_gil(self._turns(until=time.perf_counter() + _SLICE_SECONDS)):
            pass
        self._seconds += time.thread_time() - began
        self.view = self._tally.view(done=self._tally.runs == RUNS or self._seconds > MAX_SECONDS)
        if self.view["done"] or _trial(self).moment.remembered > _MAX_REMEMBERED:
            _TRIALS.pop(self)
        return self.view

    def _turns(self, until: float) -> Iterator[object]:
        """Play whole fights, and at least one."""
        trial = _trial(self)
        while True:
            self._tally.add((yield from trial.fight()))
            if self._tally.runs == RUNS or time.perf_counter() > until:
                return


_TRIALS = LRUCache[Job, Trial](MAX_WAITING)
"""Apart from their jobs, since what a trial remembers is large and only makes it faster."""
_JOBS = deque[Job](maxlen=64)
"""The latest, so that asking again goes on with a forecast, or gets a finished one at no cost."""
_WAITING = Counter[str]()


def _trial(job: Job) -> Trial:
    if job not in _TRIALS:
        _TRIALS[job] = Trial(job.line_up, job.roll, job.roll)
    return _TRIALS[job]


async def forecast(line_up: LineUp, wait: float, is_abandoned: Callable[[], Awaitable[bool]]) -> ForecastView:
    """The forecast when it is done, or as it stands after `wait` seconds or when nobody is waiting any more."""
    job = next((job for job in _JOBS if job.line_up == line_up), None)
    if job:
        _JOBS.remove(job)
    _JOBS.appendleft(job := job or Job(line_up))
    until, view = time.perf_counter() + wait, job.view
    while not (view and view["done"]):
        view = await offload(job.play_slice, slow=True, pool=_POOL)
        if time.perf_counter() > until or await is_abandoned():
            break
    return view


@contextmanager
def waiting(campaign_id: str) -> Iterator[None]:
    if _WAITING[campaign_id] >= MAX_WAITING:
        raise TooFast(_("A campaign can wait for at most {limit} forecasts at once.", limit=MAX_WAITING))
    _WAITING[campaign_id] += 1
    try:
        yield
    finally:
        _WAITING[campaign_id] -= 1
        if not _WAITING[campaign_id]:
            del _WAITING[campaign_id]
