"""The GM's choice for characters who are dying or in shock when a fight ends or a rest begins."""

from collections.abc import Collection

from pydantic import BaseModel, Field

from app.features.characters.model import Character
from app.features.characters.naming import some_names
from app.features.rolls.context import RulesContext
from app.features.tracker.order import at_risk
from app.rules import Card, Peril, Refusal, _


class PerilChoices(BaseModel):
    peril: Peril | None = Field(
        None, title=_("The choice for the dying"), description="Needed if anyone is dying or in shock."
    )
    opponents_peril: Peril | None = Field(
        None, title=_("The choice for dying opponents"), description="For opponents, in place of `peril`."
    )

    def resolve_peril(self, context: RulesContext, characters: Collection[Character]) -> None:
        """Owed saves are rolled first, so that the choice also covers whoever fails one."""
        table = context.tx.table
        if undecided := [each.name for each in characters if each.in_peril and self._choice(each) is None]:
            question = _(
                "Still dying or in shock: {names}. Say whether they keep rolling, are stabilised or recover.",
                names=some_names(undecided),
            )
            raise Refusal(question, field="peril")
        for character in at_risk(table, characters):
            figure, choice = context.figure(character), self._choice(character)
            context.roll_owed(figure)
            if figure.sheet.in_peril and choice in ("stabilise", "recover"):
                table.system.referee.rescue(context, figure, recover=choice == "recover")
                verdict = _("Recovers") if choice == "recover" else _("Stabilised")
                context.tell(Card(figure.name, verdict=verdict), figure)

    def _choice(self, character: Character) -> Peril | None:
        return (self.opponents_peril or self.peril) if character.is_opponent else self.peril
