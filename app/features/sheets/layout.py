"""The sections of the open sheet. Each gets only its own piece of the view, so an equal piece means equal HTML."""

from collections.abc import Iterable, Mapping
from typing import Any

from app.engine.panels import Exported, Layout, Section


def sheet_layout(view: Mapping[str, Any], exported: Exported) -> Layout:
    key, fields = view["id"], view["sheet"]
    who = _pick(view, ("id", "npc", "can_edit", "can_manage"))
    head = _pick(view, ("campaign", "name", "portrait", "tags", "borrower", "meters"))
    story = _pick(view, ("story", "portrait")) | {"sheet": _pick(fields, view["story"])}
    for_gm = _pick(view, ("seats", "owner", "borrower", "away", "exposure", "met_by", "ally", "numbers_shown", "note"))
    # The readings are most of the view's size, and follow from the rest of it.
    stamp = {**view, "readings": None}
    sections: dict[str, tuple[object, ...]] = {
        f"head-{key}": ("head", who | head),
        f"story-{key}": ("story", who | story),
        f"gm_tools-{key}": ("gm_tools", who | for_gm),
        f"stamp-{key}": ("stamp", stamp),
    }

    template = f"systems/{view['system']}/sheet.html"
    game_sections = exported(template, "sections")
    meters = [_pick(meter, ("id", "label", "maximum")) for meter in view["meters"]]
    shared = who | {"choices": view["choices"], "meters": meters}
    for name, shows in game_sections.items():
        piece = shared | {"sheet": _pick(fields, shows), "readings": _pick(view["readings"], shows)}
        sections[f"rules-{name}-{key}"] = ("rules", piece, template, name)
    # A game that the campaign defines gives each section's whole content among its readings.
    defined = {f"of-{name}": each for name, each in view["readings"]["sections"].items()} if view["edition"] else {}
    for name, content in defined.items():
        sections[f"rules-{name}-{key}"] = ("defined_rules", who | {"section": content}, template, name)
    return Layout(
        who | {"rules": [*game_sections, *defined]},
        sections,
        ("rules", "defined_rules", "story"),
        stamp,
        _changed_fields,
    )


def _changed_fields(was: Section, now: Section) -> dict[str, Section] | None:
    """Of a defined game's section, the fields that differ. The game's macro `part` shows one."""
    if now[0] != "defined_rules":
        return None
    (_macro, who, template, *_), old, new = now, was[1]["section"]["fields"], now[1]["section"]["fields"]
    if [field["id"] for field in old] != [field["id"] for field in new]:
        return None
    who = _pick(who, ("id", "can_edit"))
    return {
        f"part-{who['id']}-{f['id']}": ("part", who, f, template)
        for f, before in zip(new, old, strict=True)
        if f != before
    }


def _pick(view: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: view[name] for name in names if name in view}
