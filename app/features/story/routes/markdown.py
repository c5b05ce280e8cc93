"""The log as a Markdown file. What people wrote is escaped, so that none of it becomes markup."""

import re
from collections.abc import AsyncIterator
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from babel.dates import format_date

from app.engine.views.log import EntryView, inline_rolls
from app.features.story.nights import Night
from app.features.story.routes.reader import Story
from app.i18n import ENGLISH, _, current_language, join, translated

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=:]|^\d+[.)]")
_SECRET = {"gm": _("GM only"), "blind": _("blind"), "witnesses": _("not seen by all")}
_STYLES = {"emote": _("an action"), "narration": _("narrating"), "ooc": _("out of character")}
_FLAGS = {"revealed": _("revealed"), "amended": _("amended"), "undone": _("undone")}


def _escaped(text: str) -> str:
    """The text with its markup escaped and hard breaks between its lines, so that it stays in one paragraph."""
    lines = filter(None, (line.strip() for line in translated(text).splitlines()))
    return "\\\n".join(_MARKUP.sub(lambda found: found[0][:-1] + "\\" + found[0][-1], line) for line in lines)


def _heading(level: int, text: str) -> str:
    return f"{'#' * level} {_escaped(' '.join(translated(text).split()))}\n\n"


def _paragraph(view: EntryView, time: str) -> str:
    if view.get("night"):
        return ""
    notes = [view.get("character") and _("as {name}", name=view["character"]), _STYLES.get(view.get("style", ""))]
    if view["kind"] == "whisper":
        notes.append(_("whispers to {names}", names=view["to"]))
    else:
        notes.append(_SECRET.get(view["visibility"]))
    notes += [_("rolled {result}", result=result) for result in inline_rolls(view)]
    notes += [label for flag, label in _FLAGS.items() if view.get(flag)]
    aside = f"({_escaped(join(', ', filter(None, notes)))})" if any(notes) else ""
    who = "" if view["kind"] == "notice" else f"**{_escaped(view['author'] or _('Someone'))}**"
    text = _escaped(view["text"])
    if text and (view.get("undone") or view.get("amended")):
        text = f"~~{text}~~"
    return " ".join(filter(None, [f"`{time}`", who, aside, text])) + "\n\n"


async def transcript(story: Story, night: int, zone_name: str) -> AsyncIterator[str]:
    zone, current = _zone(zone_name), None
    yield _heading(1, story.table.campaign.name)
    yield _escaped(_("As {name} can read it. Times are in {zone}.", name=story.viewer.name, zone=str(zone))) + "\n\n"
    async for views in story.batches(night):
        pieces = []
        for view in views:
            if (number := view["game_night"]) and number != current:
                current = number
                pieces.append(_heading(2, _title(story.night(number), zone)))
            pieces.append(_paragraph(view, f"{datetime.fromtimestamp(view['at'], zone):%H:%M}"))
        yield "".join(pieces)


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


def _title(night: Night, zone: tzinfo) -> str:
    day, language = datetime.fromtimestamp(night.at, zone).date(), current_language()
    # Readers of English do not agree on whether the day or the month comes first.
    date = day.isoformat() if language is ENGLISH else format_date(day, locale=language.locale)
    if night.title:
        return _("Night {number}: {title} ({date})", number=night.number, title=night.title, date=date)
    return _("Night {number} ({date})", number=night.number, date=date)
