"""Percentile: roll under a stat on d100, or over a target on d20, with the same odds."""

from app.rules import UNITS, System, _
from app.systems.percentile import attack, moves
from app.systems.percentile.armoury import PercentileArmoury
from app.systems.percentile.benchmarks import paces
from app.systems.percentile.checks import CheckOdds
from app.systems.percentile.examples import EXAMPLES, OPPONENTS
from app.systems.percentile.harm import EVASION
from app.systems.percentile.referee import OPENER, PercentileReferee, PickNext
from app.systems.percentile.reference import topics
from app.systems.percentile.rolls import OPPOSED_DIE
from app.systems.percentile.sheet import PercentileSheet
from app.systems.percentile.skills import SKILLS
from app.systems.percentile.tactics import PercentileTactics
from app.systems.percentile.weapons import WEAPONS

PERCENTILE = System(
    id="percentile",
    name="Percentile",
    blurb=_("Roll d100 or d20, as each player likes. Body, Mind and Spirit can all be hurt."),
    sheet=PercentileSheet,
    turns=PickNext(),
    referee=PercentileReferee(),
    odds=CheckOdds,
    moves=(attack.Attack, moves.Act, moves.Aid, moves.CallForSave, moves.Effect, moves.StartTask, moves.Work),
    examples=EXAMPLES,
    opponents=OPPONENTS,
    house_rules=(UNITS, OPENER, OPPOSED_DIE, EVASION),
    catalogues={"skills": SKILLS, "weapons": {_("Weapons"): tuple(WEAPONS)}},
    topics=topics,
    paces=paces,
    armoury=PercentileArmoury(),
    tactics=PercentileTactics(),
)
