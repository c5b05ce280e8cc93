"""Any game: each campaign defines its own sheet, rolls and turn order."""

import hashlib
from functools import lru_cache, partial

from app.rules import UNITS, Refusal, System, _
from app.systems.custom import game_file, reference
from app.systems.custom.odds_query import NotationOdds
from app.systems.custom.referee import CustomReferee
from app.systems.custom.rolling import PressButton
from app.systems.custom.rules import Rules
from app.systems.custom.sheet import CustomSheet, sheet_for
from app.systems.custom.translating import default_game
from app.systems.custom.turns import turn_order


@lru_cache(maxsize=64)
def from_definition(text: str) -> System:
    """With no text, the game that a new campaign has."""
    rules = Rules(game := game_file.read(text) if text else default_game())
    return System(
        id="custom",
        name=game.name,
        blurb=_("Your own sheet and rolls, or none. Maps, turns and the journal work at once."),
        sheet=sheet_for(rules),
        turns=turn_order(game.turns),
        referee=CustomReferee(rules),
        odds=NotationOdds,
        moves=(PressButton,),
        house_rules=(UNITS,),
        topics=partial(reference.topics, rules),
        from_definition=from_definition,
        # Which fields can be brought back depends on what secret sheets hold.
        edition=hashlib.blake2s(game.model_dump_json(exclude={"removed"}).encode(), digest_size=6).hexdigest(),
    )


def sheet_of(system: System) -> type[CustomSheet]:
    """Refuses a game that is not defined by its campaign."""
    if not issubclass(system.sheet, CustomSheet):
        raise Refusal(_("{game} has fixed rules. To shape your own, start a campaign of Any game.", game=system.name))
    return system.sheet


CUSTOM = from_definition("")
