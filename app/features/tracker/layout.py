"""The sections of the tracker, so that a turn sends only the heading, the moves and the rows that changed."""

from collections.abc import Mapping
from typing import Any

from app.engine.panels import Exported, Layout


def tracker_layout(view: Mapping[str, Any], exported: Exported) -> Layout:
    active, acting, can_manage, round_number = view["active"], view["acting"], view["can_manage"], view["round"]
    pickable = view["pickable"] if acting and len(view["pickable"]) > 1 else ()
    heading = {
        "round": round_number,
        "timer": view["timer"],
        "previous": view["previous"],
        "can_manage": can_manage,
        "active": active if acting else None,
        "picking": bool(pickable),
        "rolling": bool(view["unrolled"]),
        "out_of_sight": not (active or view["unrolled"]) and bool(view["order"]),
    }
    sections: dict[str, tuple[object, ...]] = {
        "round": ("heading", heading),
        "actor": ("actor", acting),
        # The moves are large, so they are not sent again when only the turn's action or movement is used.
        "actions": ("actions", acting and {**acting, "acted": None, "moved": None, "part_moved": None}),
    }
    if can_manage:
        rows = view["unrolled"] or view["order"] or view["outside"]
        meters = [(meter["id"], meter["label"]) for meter in rows[0]["meters"]] if rows else []
        sections["toolbar"] = ("tools", meters, round_number == 1)
    frame = {"id": view["id"], "can_manage": can_manage, "peril_sides": view["peril_sides"]}
    for place, rolling in (("unrolled", round_number), ("order", None), ("outside", None)):
        frame[place] = ids = []
        for row in view[place]:
            ids.append(key := row["id"])
            sections["combatant-" + key] = "row", row, place, key == active, can_manage, key in pickable, rolling
    return Layout(frame, sections, cached=("row", "actor", "actions"))
