"""The sections of the open sheet. Each gets only its own piece of the view, so an equal piece means equal HTML."""

from collections.abc import Iterable, Mapping
from typing import Any

from app.engine.panels import Exported, Layout, Section
from app.features.characters.views import Summary

# What a face and a name need. Health is left out, so that a wound sends only the meters.
_IDENTITY = (*(name for name in Summary.__annotations__ if name not in ("health", "meters")), "campaign", "borrower")
_FOR_GM = ("seats", "owner", "borrower", "away", "exposure", "met_by", "ally", "numbers_shown")


def sheet_layout(view: Mapping[str, Any], exported: Exported) -> Layout:
    key, fields = view["id"], view["sheet"]
    who = _pick(view, ("id", "system", "npc", "can_edit", "can_manage"))
    rules = _game_sections(view, who, exported)
    has_stats = any("stats" in tabs for *_section, tabs in rules.values())
    # The readings are most of the view's size, and follow from the rest of it.
    stamp = {**view, "readings": None}
    sections: dict[str, Section] = {
        f"head-{key}": ("head", who | _pick(view, (*_IDENTITY, "met_by"))),
        f"meters-{key}": ("meters", who, view["meters"]),
        f"tabs-{key}": ("tabs", who, has_stats, "stats" if has_stats and view["blank"] else "play"),
        **rules,
        **{f"story-{name}-{key}": ("story", who, name, fields[name]) for name in view["story"]},
        f"private-{key}": ("private", who, view["note"]),
        f"gm_tools-{key}": ("gm_tools", who | _pick(view, _FOR_GM)),
        f"stamp-{key}": ("stamp", stamp),
    }
    frame = who | {"rules": list(rules), "story": view["story"]}
    return Layout(frame, sections, ("rules", "defined_rules", "story", "tabs"), stamp, _changed_fields)


def _game_sections(view: Mapping[str, Any], who: dict[str, Any], exported: Exported) -> dict[str, Section]:
    """The last argument of each is the tabs that show it."""
    key, template = view["id"], f"systems/{view['system']}/sheet.html"
    try:
        tabs = exported(template, "tabs")
    except AttributeError:
        tabs = {}
    meters = [_pick(meter, ("id", "label", "maximum")) for meter in view["meters"]]
    shared = who | {"choices": view["choices"], "meters": meters}
    sections: dict[str, Section] = {}
    for name, shows in exported(template, "sections").items():
        piece = shared | {"sheet": _pick(view["sheet"], shows), "readings": _pick(view["readings"], shows)}
        on = tabs.get(name, "play") if isinstance(tabs, dict) else "play"
        sections[f"rules-{name}-{key}"] = ("rules", piece, template, name, on)
    for name, content in view["readings"]["sections"].items() if view["sections_in_readings"] else ():
        piece = who | {"section": content}
        sections[f"rules-of-{name}-{key}"] = ("defined_rules", piece, template, f"of-{name}", "play stats")
    return sections


def _changed_fields(was: Section, now: Section) -> dict[str, Section] | None:
    """Of a defined game's section, the fields that differ. The game's macro `part` shows one."""
    if now[0] != "defined_rules":
        return None
    (_macro, who, template, *_), old, new = now, was[1]["section"]["fields"], now[1]["section"]["fields"]
    if [field["id"] for field in old] != [field["id"] for field in new]:
        return None
    who = _pick(who, ("id", "system", "npc", "can_edit"))
    return {
        f"part-{who['id']}-{f['id']}": ("part", who, f, template)
        for f, before in zip(new, old, strict=True)
        if f != before
    }


def _pick(view: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: view[name] for name in names if name in view}
