"""Any game: each campaign defines its own sheet, rolls and turn order."""

import hashlib
from fractions import Fraction
from functools import lru_cache, partial

from pydantic import Field

from app.dice import Condition, DiceError, check, parse_notation
from app.rules import UNITS, OddsQuery, Refusal, System, _, slow_work
from app.systems.custom import game_file, reference
from app.systems.custom.definition import Game
from app.systems.custom.referee import CustomReferee
from app.systems.custom.rolling import PressButton
from app.systems.custom.rules import Rules
from app.systems.custom.sheet import CustomSheet
from app.systems.custom.trials import try_out
from app.systems.custom.turns import turn_order


class TestOdds(OddsQuery):
    test: str = Field("1d20>=11", max_length=500, description="Dice notation with a comparison.")

    def success(self) -> Fraction:
        slow_work()
        # Imported here so that starting the server does not wait for icepool.
        from app.dice.odds.outcomes import outcome_odds

        try:
            check(self.test)
            if not parse_notation(self.test).test:
                raise Refusal(_("Give a test, such as 1d20+3>=15."))
            return outcome_odds(self.test, [Condition(success=True)]).chances[0]
        except DiceError as error:
            raise Refusal(error.detail) from error


@lru_cache(maxsize=64)
def from_definition(text: str) -> System:
    """With no text, the game that a new campaign has."""
    rules = Rules(game := game_file.read(text or game_file.starting_point("blank")))
    return System(
        id="custom",
        name=game.name,
        blurb=_("Your own sheet and rolls, or none. Maps, turns and the journal work at once."),
        sheet=type(CustomSheet.__name__, (CustomSheet,), {"rules": rules, "__module__": __name__}),
        turns=turn_order(game.turns),
        referee=CustomReferee(rules),
        odds=TestOdds,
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


def checked_text(game: Game) -> str:
    """The text to store for a definition. Refuses one with a mistake."""
    text = game_file.written(game)
    try_out(sheet_of(from_definition(text)))
    return text


CUSTOM = from_definition("")
