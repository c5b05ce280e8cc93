"""The pause and the safety toolkit. A display gets nothing that people have confided, since it may be a stream."""

from typing import TypedDict

from app.engine import Campaign, Panel, Table, View, ViewerRole
from app.engine.log import in_words
from app.engine.pause import WISHES
from app.features.safety import tools as safety
from app.features.safety.model import Colour, Safety, Topic

# A wish is stored in English, whoever made it.
_WISH_LABELS = {str(label): label for label in WISHES.values()}


class PauseView(TypedDict):
    paused: bool
    pause: str | None
    pause_notes: list[str]
    can_resume: bool
    can_tidy: bool


def pause_view(table: Table, role: ViewerRole) -> PauseView:
    return {
        "paused": table.pause is not None,
        "pause": table.pause,
        "pause_notes": [] if role.display else [_WISH_LABELS.get(note, note) for note in table.pause_notes],
        "can_resume": role.gm or table.unattended,
        "can_tidy": role.gm,
    }


class BoundaryView(TypedDict):
    kind: str
    text: str


class CheckInView(TypedDict):
    id: str
    closes: int


class AnnouncementView(TypedDict):
    id: str
    topic: Topic
    text: str
    expires: int
    colour: Colour | None


class SafetyView(TypedDict):
    boundaries: list[BoundaryView]
    check_in: CheckInView | None
    gathering_stars: bool
    announcements: list[AnnouncementView]
    resumed_at: int | None
    can_gather: bool


def safety_view(table: Table, role: ViewerRole) -> SafetyView:
    record = safety.of(table)
    return {
        "boundaries": [{"kind": kind, "text": text} for kind, text in record.boundaries if not role.display],
        "check_in": {"id": record.check_in.id, "closes": record.check_in.closes} if record.check_in else None,
        "gathering_stars": record.stars is not None,
        "announcements": [
            {
                "id": news.id,
                "topic": news.topic,
                "text": in_words(news.text),
                "expires": news.expires,
                "colour": news.colour,
            }
            for news in record.announcements
            if not role.display
        ],
        "resumed_at": record.resumed_at,
        "can_gather": role.gm,
    }


PAUSE = View("pause", pause_view, reads=["pause"], panels=[Panel("safety/pause.html", "pause", region="overlay")])
SAFETY = View(
    "safety",
    safety_view,
    reads=[Safety, Campaign],
    panels=[
        Panel("safety/toolkit.html", "toolkit", region="people", order=30),
        Panel("safety/toolkit.html", "questions", region="alerts", order=20),
    ],
)
