"""Entries of the log as Markdown. What people wrote is escaped, so that none of it becomes markup."""

import re

from app.engine.views.log import EntryView
from app.i18n import _

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=:]|^\d+[.)]")
_SECRET = {"gm": _("GM only"), "blind": _("blind")}
_FLAGS = {"revealed": _("revealed"), "amended": _("amended"), "undone": _("undone")}


def escaped(text: str) -> str:
    """The text with its markup escaped and hard breaks between its lines, so that it stays in one paragraph."""
    lines = filter(None, (line.strip() for line in text.splitlines()))
    return "\\\n".join(_MARKUP.sub(_backslashed, line) for line in lines)


def _backslashed(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\{found[0][-1]}"


def heading(level: int, text: str) -> str:
    return f"{'#' * level} {escaped(' '.join(text.split()))}\n\n"


def paragraph(view: EntryView, time: str) -> str:
    if view.get("night"):
        return ""
    notes: list[str | None]
    if view["kind"] == "whisper":
        notes = [_("whispers to {names}", names=view["to"])]
    else:
        notes = [view.get("character") and _("as {name}", name=view["character"]), _SECRET.get(view["visibility"])]
    notes += [label for flag, label in _FLAGS.items() if view.get(flag)]
    aside = escaped(f"({', '.join(filter(None, notes))})") if any(notes) else ""
    who = "" if view["kind"] == "notice" else f"**{escaped(view['author'] or _('Someone'))}**"
    text = escaped(view["text"])
    if text and (view.get("undone") or view.get("amended")):
        text = f"~~{text}~~"
    return " ".join(filter(None, [f"`{time}`", who, aside, text])) + "\n\n"
