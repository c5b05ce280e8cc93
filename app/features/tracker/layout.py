"""The sections of the tracker, so that a turn sends only the heading, the moves and the rows that changed."""

from collections.abc import Mapping, Sequence
from typing import Any

from app.engine.panels import Exported, Layout
from app.i18n import translated


def tracker_layout(view: Mapping[str, Any], exported: Exported) -> Layout:
    active, acting, can_manage, round_number = view["active"], view["acting"], view["can_manage"], view["round"]
    no_turns = "no_turns" in view
    pickable = view["pickable"] if acting and len(view["pickable"]) > 1 else ()
    heading = {
        "round": round_number,
        "timer": view["timer"],
        "previous": view["previous"],
        "can_manage": can_manage,
        "active": active if acting else None,
        "picking": bool(pickable),
        "rolling": bool(view["unrolled"]),
        "out_of_sight": not (active or view["unrolled"] or no_turns) and bool(view["order"]),
        "counting": no_turns and can_manage,
    }
    sections: dict[str, tuple[object, ...]] = {
        "round": ("heading", heading),
        "actor": ("actor", acting),
        # The moves are large, so they are not sent again when only the turn's action or movement is used.
        "actions": ("actions", acting and {**acting, "acted": None, "moved": None, "part_moved": None}),
    }
    frame = {"id": view["id"], "can_manage": can_manage, "peril_sides": view["peril_sides"], "typing": False}
    for place, rolling in (("unrolled", round_number), ("order", None), ("outside", None)):
        frame[place] = ids = []
        shown_as = "listed" if no_turns else place
        for row in view[place]:
            ids.append(key := row["id"])
            sections["combatant-" + key] = "row", row, shown_as, key == active, can_manage, key in pickable, rolling
            if "typed" in row:
                frame["typing"] = True
    if can_manage:
        meters = _meters([*view["unrolled"], *view["order"], *view["outside"]])
        sections["toolbar"] = ("tools", meters, round_number == 1, not no_turns)
    return Layout(frame, sections, cached=("row", "actor", "actions"))


def _meters(rows: Sequence[Mapping[str, Any]]) -> list[tuple[str, str]]:
    """The id and label of each meter in these rows. The order of the rows, which changes, has no bearing on it."""
    found = {(index, meter["id"], meter["label"]) for row in rows for index, meter in enumerate(row["meters"])}
    return list({key: label for _index, key, label in sorted(found)}.items())


def initial(label: str) -> str:
    return translated(label)[:1]
