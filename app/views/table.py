"""A table as parts. Pages and pushes are both made of them, which is why the two agree."""

from app.table import Seat, Table
from app.views import campaign, characters, encounter, journal, maps, safety
from app.views.standing import Part, View

# Their fields are at the top of the table's view.
MERGED = {
    "campaign": Part(safety.in_the_room, campaign.campaign_view),
    "pause": Part(safety.in_the_room, safety.pause_view),
    "safety": Part(safety.in_the_room, safety.safety_view),
    "clock": Part(campaign.nobodys, campaign.clock_view),
    "tasks": Part(campaign.nobodys, campaign.tasks_view),
    "undo": Part(campaign.own_seat, campaign.undo_view),
    "asks": Part(characters.asked_of, characters.asks_view),
    **maps.MERGED,
    **journal.MERGED,
}
PARTS = MERGED | {
    "seat": Part(campaign.own_seat, campaign.seat_view),
    "character": Part(characters.plays, characters.character_view),
    "sheet": Part(characters.plays, characters.sheet_view),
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
