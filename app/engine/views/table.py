"""A table as parts. Pages and pushes are both made of them, which is why the two agree."""

from app.engine.model import Seat
from app.engine.table import Table
from app.engine.views.viewer import Part, View, no_owners, own_seat
from app.features.campaigns import views as campaign
from app.features.characters import views as characters
from app.features.downtime.views import clock_view, tasks_view
from app.features.journal import views as journal
from app.features.maps import views as maps
from app.features.rolls.views import asked_of, asks_view
from app.features.safety import views as safety
from app.features.seats.views import seat_view
from app.features.sheets.views import character_view, sheet_view
from app.features.tracker import views as encounter
from app.features.undo.views import undo_view

# Their fields are at the top of the table's view.
MERGED = {
    "campaign": Part(safety.in_the_room, campaign.campaign_view),
    "pause": Part(safety.in_the_room, safety.pause_view),
    "safety": Part(safety.in_the_room, safety.safety_view),
    "clock": Part(no_owners, clock_view),
    "tasks": Part(no_owners, tasks_view),
    "undo": Part(own_seat, undo_view),
    "asks": Part(asked_of, asks_view),
    **maps.MERGED,
    **journal.MERGED,
}
PARTS = MERGED | {
    "seat": Part(own_seat, seat_view),
    "character": Part(characters.plays, character_view),
    "sheet": Part(characters.plays, sheet_view),
    "encounter": Part(encounter.due, encounter.encounter_view),
}


def part_view(table: Table, viewer: Seat, kind: str, key: str = "") -> View | None:
    part = PARTS[kind]
    return part.view(table, key, part.standing(table, key, viewer))


def table_view(table: Table, viewer: Seat) -> View:
    return {
        **{name: value for kind in MERGED for name, value in (part_view(table, viewer, kind) or {}).items()},
        "you": {"id": viewer.id, "name": viewer.name, "gm": viewer.gm, "display": viewer.display},
        "seats": [part_view(table, viewer, "seat", seat) for seat in table.seats],
        "characters": [part_view(table, viewer, "character", key) for key in characters.roster(table, viewer)],
        "encounter": part_view(table, viewer, "encounter"),
    }
