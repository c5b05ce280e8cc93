"""Checking that an imported fight is one that play could have led to."""

from app.engine import Limits, Table
from app.features.characters.model import read_sheet
from app.features.encounters.model import Encounter
from app.features.tracker import order
from app.features.tracker.model import SavedEncounter
from app.rules import Refusal, _


def check_import(table: Table, limits: Limits) -> None:
    for opponent in (each for saved in table.all(SavedEncounter).values() for each in saved.opponents.values()):
        read_sheet(table.system, dict(opponent.sheet), limits, opponent.sheet_version)
    if (fight := table.one(Encounter)) is None:
        return
    placed = [place.character for place in fight.order]
    if len({*placed, *fight.unrolled}) < len(placed) + len(fight.unrolled):
        raise Refusal(_("someone has two turns in a round"))
    if not {*placed[fight.turn :], *fight.unrolled} <= {character.id for character in order.ready(table, fight)}:
        raise Refusal(_("the fight is waiting for someone who cannot act"))
    if fight.active is not None and fight.active not in fight.spent:
        raise Refusal(_("the fight’s present turn has not begun"))
