"""Dealing or declining the damage that a roll has offered."""

from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Transaction
from app.features.characters.model import Character
from app.features.rolls.model import MAX_OFFERS
from app.features.rolls.offers import waiting_for
from app.features.sheets.commands import AdjustMeter
from app.rules import Event, Id, Refusal, _

DECLINED = Event("damage.declined", "{seat} declined {points} damage to {name} ({cause}).")
CHANGED = Event("damage.changed", "{seat} dealt {taken} of the {points} damage to {name} ({cause}).")


class _OfferCommand(Command):
    offers: list[Id] = Field(max_length=2 * MAX_OFFERS, description="Any that are settled already are left out.")


class DealDamage(_OfferCommand):
    """Take offered damage off its targets' meters. A player can, for their own character and a public roll.

    The GMs are told when a player changes the amount.
    """

    held_by_pause = True
    label = _("Damage")
    type: Literal["deal_damage"]
    points: int | None = Field(None, title=_("Amount"), ge=0, le=1_000_000, description="In place of the roll's total.")
    half: bool = Field(False, description="Halves the amount, rounding down.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        if not self.offers:
            raise Refusal(_("Tick who takes the damage."))
        for offer in waiting_for(tx.table, actor, self.offers):
            target = tx.table.all(Character)[offer.character]
            if target.sheet.meter(offer.meter) is None:
                raise Refusal(_("{name}’s sheet no longer has the meter that this damage is for.", name=target.name))
            points = (offer.points if self.points is None else self.points) // (2 if self.half else 1)
            tx.drop(offer)
            if points != offer.points and not actor.gm:
                amounts = {"taken": points, "points": offer.points}
                tx.log("notice", "gm", actor, CHANGED(seat=actor.name, name=target.name, cause=offer.cause, **amounts))
            loss = AdjustMeter(id=self.id, type="adjust_meter", character=target.id, meter=offer.meter, by=-points)
            loss.apply(tx, actor)


class DeclineDamage(_OfferCommand):
    """Drop offered damage. The GMs are told when a player does."""

    label = _("Declined damage")
    type: Literal["decline_damage"]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        for offer in waiting_for(tx.table, actor, self.offers):
            tx.drop(offer)
            if not actor.gm:
                name = tx.table.all(Character)[offer.character].name
                tx.log(
                    "notice", "gm", actor, DECLINED(seat=actor.name, points=offer.points, name=name, cause=offer.cause)
                )
