"""Fast RPG: 2d6 plus an aptitude, and 8 succeeds."""

from app.rules import UNITS, System, _
from app.systems.fast import attack, moves
from app.systems.fast.armoury import FastArmoury
from app.systems.fast.arms import COMMON_WEAPONS
from app.systems.fast.distances import paces
from app.systems.fast.examples import EXAMPLES, OPPONENTS
from app.systems.fast.referee import ROLLED_BY, FastReferee, Initiative
from app.systems.fast.reference import topics
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tactics import FastTactics
from app.systems.fast.tasks import TaskOdds

FAST = System(
    id="fast",
    name="Fast RPG",
    blurb=_("Roll 2d6, add an aptitude, and 8 succeeds. A hero takes a minute to make."),
    sheet=FastSheet,
    turns=Initiative(),
    referee=FastReferee(),
    odds=TaskOdds,
    moves=(attack.Attack, moves.Walk, moves.Aid, moves.Teamwork, moves.Repair, moves.GrantLevel, moves.DrainLuck),
    examples=EXAMPLES,
    opponents=OPPONENTS,
    house_rules=(UNITS, ROLLED_BY),
    catalogues={"weapons": {_("Weapons"): tuple(COMMON_WEAPONS)}},
    topics=topics,
    paces=paces,
    armoury=FastArmoury(),
    tactics=FastTactics(),
)
