"""The log as a Markdown file, which is streamed."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from app.features.story.markdown import escaped, heading, paragraph
from app.features.story.nights import Night
from app.features.story.routes.reader import Story
from app.i18n import _

# Keeps `datetime` from overflowing on a stored time that is out of range.
_LATEST = 2**37


async def transcript(story: Story, night: int, zone_name: str) -> AsyncIterator[str]:
    zone, current = _zone(zone_name), None
    yield heading(1, story.table.campaign.name)
    yield escaped(_("As {name} can read it. Times are in {zone}.", name=story.viewer.name, zone=str(zone))) + "\n\n"
    async for views in story.batches(night):
        pieces = []
        for view in views:
            if (number := view["game_night"]) and number != current:
                current = number
                pieces.append(heading(2, _title(story.night(number), zone)))
            pieces.append(paragraph(view, f"{_local(view['at'], zone):%H:%M}"))
        yield "".join(pieces)


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


def _local(at: int, zone: tzinfo) -> datetime:
    return datetime.fromtimestamp(min(max(at, 0), _LATEST), zone)


def _title(night: Night, zone: tzinfo) -> str:
    date = f"{_local(night.at, zone):%Y-%m-%d}"
    if night.title:
        return _("Night {number}: {title} ({date})", number=night.number, title=night.title, date=date)
    return _("Night {number} ({date})", number=night.number, date=date)
