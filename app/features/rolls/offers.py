"""Damage that rolls have offered: who gets an offer, and when it goes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypedDict

from app.engine import Panel, Seat, Table, Transaction, View, ViewerRole
from app.engine.views.declarations import Changes, changed_ids
from app.engine.views.viewer import Owners
from app.features.characters.model import Character
from app.features.characters.views import owned_by_players
from app.features.encounters.model import Encounter
from app.features.rolls.model import MAX_OFFERS, DamageOffer
from app.rules import Stale, _


def add(tx: Transaction, offer: DamageOffer) -> None:
    """The oldest makes room. Secret offers are counted apart, so that no player sees one push out their own."""
    alike = [other for other in tx.table.all(DamageOffer).values() if other.public == offer.public]
    if len(alike) >= MAX_OFFERS:
        tx.drop(alike[0])
    tx.put(offer)


def waiting_for(table: Table, actor: Seat, ids: Iterable[str]) -> list[DamageOffer]:
    """Those of the offers that are still there for the actor to settle. Refuses if none is."""
    found = filter(None, (table.find(DamageOffer, key) for key in dict.fromkeys(ids)))
    characters = table.all(Character)
    if offers := [o for o in found if actor.gm or (o.public and characters[o.character].played_by(actor))]:
        return offers
    raise Stale(_("That damage has been dealt or declined already."))


def drop_for(tx: Transaction, target: Character) -> None:
    for offer in tx.table.all(DamageOffer).values():
        if offer.character == target.id:
            tx.drop(offer)


def drop_all(tx: Transaction, ended: Encounter) -> None:
    for offer in list(tx.table.all(DamageOffer).values()):
        tx.drop(offer)


class TargetView(TypedDict):
    offer: str
    character: str
    name: str


class DamageView(TypedDict):
    """One roll's offers."""

    cause: str
    meter: str
    meter_label: str
    points: int
    public: bool
    yours: bool
    targets: list[TargetView]


class OffersView(TypedDict):
    damage_offers: list[DamageView]


def offers_view(table: Table, role: ViewerRole) -> OffersView:
    """An offer waits unseen while its meter is off the target's sheet."""
    rolls: list[DamageView] = []
    previous = None
    for offer in table.all(DamageOffer).values():
        character = table.all(Character)[offer.character]
        if not (role.gm or offer.id in role.owns) or not (meter := character.sheet.meter(offer.meter)):
            continue
        roll = replace(offer, id="", position=0, character="")
        if roll != previous or any(target["character"] == character.id for target in rolls[-1]["targets"]):
            rolls.append(_damage(offer, meter.label, yours=not role.gm))
        rolls[-1]["targets"].append({"offer": offer.id, "character": character.id, "name": character.name})
        previous = roll
    return {"damage_offers": rolls}


def _damage(offer: DamageOffer, meter_label: str, yours: bool) -> DamageView:
    return {
        "cause": offer.cause,
        "meter": offer.meter,
        "meter_label": meter_label,
        "points": offer.points,
        "public": offer.public,
        "yours": yours,
        "targets": [],
    }


def _players_offered(table: Table) -> Owners:
    return owned_by_players(table, [(o.id, o.character) for o in table.all(DamageOffer).values() if o.public])


def _a_target_changed(before: Table, after: Table, changes: Changes[Character]) -> bool:
    offers = after.all(DamageOffer).values()
    return bool(offers) and not {offer.character for offer in offers}.isdisjoint(changed_ids(before, after, changes))


OFFERS = View(
    "damage_offers",
    offers_view,
    reads=[DamageOffer],
    reads_part_of={Character: _a_target_changed},
    owners=_players_offered,
    panels=[Panel("rolls/offers.html", "offers", region="alerts", order=31)],
)
