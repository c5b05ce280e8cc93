"""Percentile: roll under a stat on d100, or over a target on d20, with the same odds."""

from app.rules import System
from app.systems.percentile.checks import CheckOdds
from app.systems.percentile.examples import EXAMPLES
from app.systems.percentile.initiative import OPENER, PickNext
from app.systems.percentile.sheet import PercentileSheet

PERCENTILE = System(
    id="percentile",
    name="Percentile",
    blurb="Roll d100 or d20, as each player likes. Body, Mind and Spirit can all be hurt.",
    sheet=PercentileSheet,
    turns=PickNext(),
    odds=CheckOdds,
    examples=EXAMPLES,
    house_rules=(OPENER,),
)
