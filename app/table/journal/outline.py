"""The scenes of the GM's outline."""

from app.rules import Missing
from app.table.journal.records import Beat
from app.table.state import Table


def outline(table: Table) -> list[Beat]:
    return sorted(table.beats.values(), key=lambda beat: beat.rank)


def found(table: Table, beat_id: str) -> Beat:
    if beat_id not in table.beats:
        raise Missing("There is no such scene in the outline.")
    return table.beats[beat_id]
