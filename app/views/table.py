"""A table as parts. Pages and pushes are both made of them, which is why the two agree."""

from collections.abc import Callable
from typing import NamedTuple

from app.table import Seat, Table
from app.views import campaign, characters, encounter
from app.views.standing import Standing, View


class Part(NamedTuple):
    mine: Callable[[Table, str, Seat], bool]
    view: Callable[[Table, str, Standing], View | None]

    def standing(self, table: Table, key: str, viewer: Seat) -> Standing:
        return Standing(viewer.gm, self.mine(table, key, viewer))


PARTS = {
    "campaign": Part(campaign.nobodys, campaign.campaign_view),
    "pause": Part(campaign.nobodys, campaign.pause_view),
    "seat": Part(campaign.is_seat, campaign.seat_view),
    "character": Part(characters.plays, characters.character_view),
    "sheet": Part(characters.plays, characters.sheet_view),
    "encounter": Part(encounter.has_turn, encounter.encounter_view),
}


def part_view(table: Table, viewer: Seat, kind: str, key: str = "") -> View | None:
    part = PARTS[kind]
    return part.view(table, key, part.standing(table, key, viewer))


def table_view(table: Table, viewer: Seat) -> View:
    return {
        **(part_view(table, viewer, "campaign") or {}),
        **(part_view(table, viewer, "pause") or {}),
        "you": {"id": viewer.id, "name": viewer.name, "gm": viewer.gm},
        "seats": [part_view(table, viewer, "seat", seat) for seat in table.seats],
        "characters": [
            part_view(table, viewer, "character", key) for key in characters.roster(table, viewer)
        ],
        "encounter": part_view(table, viewer, "encounter"),
    }
