"""Fast RPG: 2d6 plus an aptitude, and 8 succeeds."""

from app.rules import System
from app.systems.fast.examples import EXAMPLES
from app.systems.fast.initiative import Initiative
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import TaskOdds

FAST = System(
    id="fast",
    name="Fast RPG",
    blurb="Roll 2d6, add an aptitude, and 8 succeeds. A hero takes a minute to make.",
    sheet=FastSheet,
    turns=Initiative(),
    odds=TaskOdds,
    examples=EXAMPLES,
)
