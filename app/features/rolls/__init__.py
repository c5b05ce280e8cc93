"""Rolling dice, running a game's rules, and the GM's rulings on a roll."""

from app.engine import Feature, Transaction
from app.features.characters.model import Character
from app.features.encounters.model import Encounter
from app.features.rolls import offers, owed, views
from app.features.rolls.commands import rolling, rulings
from app.features.rolls.context import play_move
from app.features.rolls.model import DamageOffer, RollRequest, Task


def _drop_waiting(tx: Transaction, character: Character) -> None:
    owed.drop_requests(tx, character)
    offers.drop_for(tx, character)


FEATURE = Feature(
    records=[RollRequest, DamageOffer, Task],
    commands=[rolling, rulings],
    after_command=owed.after_command,
    on_delete={Character: _drop_waiting, Encounter: offers.drop_all},
    blocks_turn=owed.blocks_turn,
    play_move=play_move,
    views=[views.ASKS, offers.OFFERS],
)
