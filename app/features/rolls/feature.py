"""Rolling dice, running a game's rules, and the GM's rulings on a roll."""

from app.engine import Feature
from app.features.rolls import owed
from app.features.rolls.commands import rolling, rulings
from app.features.rolls.model import RollRequest, Task

FEATURE = Feature(records=[RollRequest, Task], commands=[rolling, rulings], check_import=owed.check_import)
