"""The two large parts of the page, cut into sections so that a push carries only those that changed.

Each section's macro gets nothing but its own piece of the view, so an unchanged piece means unchanged HTML.
"""

from typing import NamedTuple

from app.views import View


class Layout(NamedTuple):
    frame: View | None
    """What the part's own macro needs to place the sections. If it changes, the whole part is sent."""
    sections: dict[str, tuple[str, View]]
    """Each one's macro and piece of the view, by its element's id."""


def _only(view: View, *names: str) -> View:
    return {name: view[name] for name in names}


def sheet(view: View | None) -> Layout:
    if view is None:
        return Layout(None, {})
    fields, key = view["sheet"], view["id"]
    who = _only(view, "id", "npc", "can_edit", "can_manage")
    head = _only(view, "campaign", "name", "portrait", "tags", "borrower", "meters") | {
        "weapons": fields.get("weapons")
    }
    rules = _only(view, "system", "readings", "choices") | {
        "sheet": {name: value for name, value in fields.items() if name not in (*view["story"], *view["tallies"])},
        "meters": [_only(meter, "id", "label", "maximum") for meter in view["meters"]],
    }
    story = _only(view, "story", "portrait") | {"sheet": _only(fields, *view["story"])}
    keeping = _only(view, "seats", "owner", "borrower", "away", "exposure", "ally", "numbers_shown", "note")
    pieces = {"head": head, "rules": rules, "story": story, "keeping": keeping}
    return Layout(who, {f"{name}-{key}": (name, who | piece) for name, piece in pieces.items()})


def tracker(view: View | None) -> Layout:
    if view is None:
        return Layout(None, {})
    lists = _only(view, "unrolled", "order", "outside")
    rows = [(place, row) for place, listed in lists.items() for row in listed]
    picking = bool(view["acting"]) and len(view["pickable"]) > 1
    heading = _only(view, "round", "active", "timer", "previous", "can_manage")
    heading |= {"acts": bool(view["acting"]), "picking": picking, "rolling": bool(view["unrolled"])}
    meters = [_only(meter, "id", "label") for _, row in rows[:1] for meter in row["meters"]]
    sections = {"round": ("heading", heading), "acting": ("actions", _only(view, "acting"))}
    if view["can_manage"]:
        sections["toolbar"] = ("tools", {"meters": meters, "first_round": view["round"] == 1})
    for place, row in rows:
        pick = picking and row["id"] in view["pickable"]
        sections[f"combatant-{row['id']}"] = (
            "row",
            row
            | {
                "place": place,
                "active": row["id"] == view["active"],
                "can_tick": bool(view["acting"]) or view["can_manage"],
                "can_manage": view["can_manage"],
                "turn": _only(view, "active", "round") if pick or row.get("can_roll") else None,
            },
        )
    frame = _only(view, "id", "can_manage", "peril") | {
        place: [row["id"] for row in listed] for place, listed in lists.items()
    }
    return Layout(frame, sections)


LAYOUTS = {"sheet": ("table/sheet.html", sheet), "tracker": ("table/fight.html", tracker)}
"""By the name of the part's macro."""
