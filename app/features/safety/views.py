"""The pause, and the lists and questions of the safety toolkit. What is still held back is not here."""

from dataclasses import asdict

from app.engine import Table
from app.engine.views.viewer import Owners, View, ViewerRole
from app.features.safety import tools as safety


def in_the_room(table: Table, key: str) -> Owners:
    """What people confide is theirs and the table's, and not for a stream."""
    return {seat.id: ("confidences",) for seat in table.seats.values() if not seat.display}


def pause_view(table: Table, key: str, role: ViewerRole) -> View:
    return {
        "paused": table.pause is not None,
        "pause": table.pause,
        "pause_notes": list(table.pause_notes) if role.own else [],
        "can_resume": role.gm or table.unattended,
        "can_tidy": role.gm,
    }


def safety_view(table: Table, key: str, role: ViewerRole) -> View:
    record = safety.of(table)
    return {
        "boundaries": [{"kind": kind, "text": text} for kind, text in record.boundaries if role.own],
        "check_in": record.check_in and {"id": record.check_in.id, "closes": record.check_in.closes},
        "gathering_stars": record.stars is not None,
        "announcements": [asdict(news) for news in record.announcements if role.own],
        "resumed_at": record.resumed_at,
        "can_gather": role.gm,
    }
