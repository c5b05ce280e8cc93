"""The log as Markdown, in which whatever people wrote stays text."""

import re

from app.engine.views.viewer import View

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=:]|^\d+[.)]")
_SECRET = {"gm": "GM only", "blind": "blind"}


def escaped(text: str) -> str:
    """With hard breaks between its lines, so that it cannot leave its paragraph."""
    lines = filter(None, (line.strip() for line in text.splitlines()))
    return "\\\n".join(_MARKUP.sub(_backslashed, line) for line in lines)


def _backslashed(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\{found[0][-1]}"


def heading(level: int, text: str) -> str:
    return f"{'#' * level} {escaped(' '.join(text.split()))}\n\n"


def paragraph(view: View, time: str) -> str:
    if view.get("night"):
        return ""
    notes: list[str | None]
    if view["kind"] == "whisper":
        notes = [f"whispers to {view['to']}"]
    else:
        notes = [view.get("character") and f"as {view['character']}", _SECRET.get(view["visibility"])]
    notes += [name for name in ("revealed", "amended", "undone") if view.get(name)]
    aside = escaped(f"({', '.join(filter(None, notes))})") if any(notes) else ""
    who = "" if view["kind"] == "notice" else f"**{escaped(view['author'] or 'Someone')}**"
    text = escaped(view["text"])
    if text and (view.get("undone") or view.get("amended")):
        text = f"~~{text}~~"
    return " ".join(filter(None, [f"`{time}`", who, aside, text])) + "\n\n"
