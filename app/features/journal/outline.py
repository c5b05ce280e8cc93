"""The scenes of the GM's outline."""

from app.engine import Table
from app.features.journal.model import OutlineScene
from app.rules import Missing


def outline(table: Table) -> list[OutlineScene]:
    return sorted(table.all(OutlineScene).values(), key=lambda beat: beat.rank)


def found(table: Table, beat_id: str) -> OutlineScene:
    if beat_id not in table.all(OutlineScene):
        raise Missing("There is no such scene in the outline.")
    return table.all(OutlineScene)[beat_id]
