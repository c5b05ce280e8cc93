"""The query of this game's odds route, which takes any test in dice notation."""

from fractions import Fraction

from pydantic import Field

from app.dice import Condition, DiceError, check, parse_notation
from app.rules import OddsQuery, Refusal, _, slow_work


class NotationOdds(OddsQuery):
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
