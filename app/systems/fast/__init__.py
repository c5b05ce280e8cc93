"""Fast RPG: 2d6 plus an aptitude, and 8 succeeds."""

from app.rules import UNITS, System, _
from app.systems.fast import attack, moves, teamwork
from app.systems.fast.arms import COMMON_WEAPONS
from app.systems.fast.examples import EXAMPLES, OPPONENTS
from app.systems.fast.initiative import ROLLED_BY, Initiative
from app.systems.fast.referee import FastReferee
from app.systems.fast.reference import topics
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import TaskOdds
from app.systems.fast.travel import paces

FAST = System(
    id="fast",
    name="Fast RPG",
    blurb=_("Roll 2d6, add an aptitude, and 8 succeeds. A hero takes a minute to make."),
    sheet=FastSheet,
    turns=Initiative(),
    referee=FastReferee(),
    odds=TaskOdds,
    moves=(
        attack.Attack,
        moves.Walk,
        moves.Aid,
        teamwork.Teamwork,
        moves.Repair,
        moves.GrantLevel,
        moves.DrainLuck,
    ),
    examples=EXAMPLES,
    opponents=OPPONENTS,
    house_rules=(UNITS, ROLLED_BY),
    catalogues={"weapons": {_("Weapons"): tuple(COMMON_WEAPONS)}},
    topics=topics,
    paces=paces,
)
