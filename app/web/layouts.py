"""The two large parts of the page, cut into sections so that a push carries only those that changed.

Each section's macro gets nothing but its own piece of the view, so an unchanged piece means unchanged HTML.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from app.engine.views.viewer import View

Section = tuple[Any, ...]
"""A macro's name, and its arguments."""
Exported = Callable[[str, str], Any]
"""What a template sets under a name."""


class Layout(NamedTuple):
    frame: View | None
    """What the part's own macro needs to place the sections. If it changes, the whole part is sent."""
    sections: dict[str, Section]
    """By their elements' ids."""


def _only(view: View, *names: str) -> View:
    return {name: view[name] for name in names}


def _any_of(view: View, names: Iterable[str]) -> View:
    return {name: view[name] for name in names if name in view}


def grounds(sheet: View) -> View:
    """All that an open sheet shows follows from this. The readings are most of its size, and follow from the rest."""
    return sheet | {"readings": None}


def sheet(view: View, exported: Exported) -> Layout:
    fields, key = view["sheet"], view["id"]
    who = _only(view, "id", "npc", "can_edit", "can_manage")
    head = _only(view, "campaign", "name", "portrait", "tags", "borrower", "meters")
    story = _only(view, "story", "portrait") | {"sheet": _only(fields, *view["story"])}
    keeping = _only(view, "seats", "owner", "borrower", "away", "exposure", "ally", "numbers_shown", "note")
    pieces = {"head": head, "story": story, "keeping": keeping}
    sections: dict[str, Section] = {f"{name}-{key}": (name, who | piece) for name, piece in pieces.items()}
    sections[f"stamp-{key}"] = ("stamp", grounds(view))

    template = f"systems/{view['system']}/sheet.html"
    rules = exported(template, "sections")
    common = who | {"choices": view["choices"], "meters": [_only(m, "id", "label", "maximum") for m in view["meters"]]}
    for name, shows in rules.items():
        piece = dict(common, sheet=_any_of(fields, shows), readings=_any_of(view["readings"], shows))
        sections[f"rules-{name}-{key}"] = ("rules", piece, template, name)
    return Layout(who | {"rules": list(rules)}, sections)


def tracker(view: View, exported: Exported) -> Layout:
    active, acting, manages, number = view["active"], view["acting"], view["can_manage"], view["round"]
    pickable = view["pickable"] if acting and len(view["pickable"]) > 1 else ()
    heading = {
        "round": number,
        "timer": view["timer"],
        "previous": view["previous"],
        "can_manage": manages,
        "active": active if acting else None,
        "picking": bool(pickable),
        "rolling": bool(view["unrolled"]),
    }
    sections: dict[str, Section] = {"round": ("heading", heading), "acting": ("actions", acting)}
    if manages:
        first = view["unrolled"] or view["order"] or view["outside"]
        meters = [(meter["id"], meter["label"]) for meter in first[0]["meters"]] if first else []
        sections["toolbar"] = ("tools", meters, number == 1)
    frame = {"id": view["id"], "can_manage": manages, "peril_sides": view["peril_sides"]}
    for place, rolling in (("unrolled", number), ("order", None), ("outside", None)):
        frame[place] = ids = []
        for row in view[place]:
            ids.append(key := row["id"])
            sections["combatant-" + key] = ("row", row, place, key == active, manages, key in pickable, rolling)
    return Layout(frame, sections)


LAYOUTS = {"sheet": ("sheets/sheet.html", sheet), "tracker": ("tracker/panel.html", tracker)}
"""By the name of the part's macro."""
