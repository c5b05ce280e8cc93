"""The log as a Markdown file, written as it is sent."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from app.features.story.markdown import escaped, heading, paragraph
from app.features.story.nights import Night
from app.features.story.routes.reader import Story

# An imported entry may bear any number for a time.
_LATEST = 2**37


async def transcript(story: Story, night: int, zone_name: str) -> AsyncIterator[str]:
    zone, current = _zone(zone_name), None
    yield heading(1, story.table.campaign.name)
    yield escaped(f"As {story.viewer.name} can read it. Times are in {zone}.") + "\n\n"
    async for views in story.reading(night):
        pieces = []
        for view in views:
            if view["game_night"] != current:
                current = view["game_night"]
                pieces.append(heading(2, _title(story.night(current), zone)))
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
    return f"Night {night.number}{': ' if night.title else ''}{night.title} ({_local(night.at, zone):%Y-%m-%d})"
