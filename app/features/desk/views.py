"""The data for forms that the page fetches on demand. An open form fetches it again after each change."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from app.engine import Entry, Seat, Table
from app.features.characters.faces import shown_icon
from app.features.characters.model import Character
from app.features.characters.views import Summary, acting_view, choices_view, roster, summary
from app.features.downtime.commands import journey_seconds
from app.features.encounters.model import Encounter
from app.features.rolls.commands.rulings import stored_move
from app.features.tracker import order, saved_encounters
from app.features.tracker.model import SavedEncounter
from app.rules import ChoiceView, Forbidden, Missing, _, duration, in_units, units_of
from app.rules.reference import FIGHTS, X_CARD

LIBRARY_IN_LISTS = 20
"""How many of the newest hidden characters a form lists. All of them would bury those who are in the scene."""


class InertMember(Summary):
    health_level: int
    dead: bool


class CastMember(Summary):
    health_level: int
    can_edit: bool
    fighting: bool
    met: bool
    stats: list[str]
    choices: list[ChoiceView]
    takes_turns: bool


class SavedEncounterView(TypedDict):
    id: str
    name: str
    names: list[str]


class DeskView(TypedDict):
    campaign: str
    system: str
    gm: bool
    has_turns: bool
    cast: list[CastMember]
    inert: list[InertMember]
    stats: list[str]
    untrained: str | None
    acting: dict[str, object] | None
    ask_choices: list[ChoiceView]
    peril_sides: dict[str, list[str]]
    paces: list[dict[str, object]]
    catalogues: Mapping[str, Mapping[str, Sequence[str]]]
    extra_stats: str | None
    campaign_stats: dict[str, bool]
    opponents: list[dict[str, object]]
    saved: list[SavedEncounterView]
    forecasts: bool


def desk_view(table: Table, viewer: Seat, character_id: str = "") -> DeskView:
    """`acting` is the character that is named, or else the only one that the viewer can act for."""
    encounter = table.one(Encounter)
    system, fighting = table.system, encounter.members if encounter else ()
    known = [table.all(Character)[key] for key in roster(table, viewer)]
    newest = {c.id for c in known[-LIBRARY_IN_LISTS:]}
    cast = [c for c in known if c.is_met or c.id in fighting or c.id in newest or c.played_by(viewer)]
    mine = {c.id for c in known if c.playable_by(viewer)}
    stats = {c.id: list(c.sheet.stats) for c in cast if c.id in mine or not c.npc}
    able = [c.id for c in cast if c.id in mine and c.sheet.takes_turns]
    acting = character_id or (able[0] if len(able) == 1 else "")
    return {
        "campaign": table.campaign.id,
        "system": system.id,
        "gm": viewer.gm,
        "has_turns": system.turns.has_turns,
        "cast": [
            {
                **summary(c, c.id in mine),
                "health_level": c.sheet.health_level(),
                "can_edit": c.id in mine,
                "fighting": c.id in fighting,
                "met": c.is_met,
                "stats": stats.get(c.id, []),
                "choices": choices_view(c.sheet.choices()) if c.id in mine else [],
                "takes_turns": c.sheet.takes_turns,
            }
            for c in cast
        ],
        "inert": [
            {**summary(c, True), "health_level": c.sheet.health_level(), "dead": c.sheet.is_dead}
            for c in known
            if c.id in mine and not c.sheet.takes_turns
        ],
        "stats": list(
            dict.fromkeys([*system.sheet().stats, *(stat for c in cast if not c.npc for stat in stats[c.id])])
        ),
        "untrained": system.sheet.untrained,
        "acting": acting_view(table, table.all(Character)[acting], viewer.gm) if acting in mine else None,
        "ask_choices": choices_view(system.referee.ask_choices),
        "peril_sides": order.peril_sides(table, known if viewer.gm else ()),
        "paces": [
            {**pace._asdict(), "name": str(pace.name), "label": pace.name}
            for pace in system.paces(units_of(table.campaign.house_rules))
        ],
        "catalogues": system.catalogues,
        "extra_stats": system.sheet.extra_stats,
        "campaign_stats": dict(table.campaign.stats),
        "opponents": [
            {"name": name, **example.summary, "icon": shown_icon(example.icon, name)}
            for name, example in system.opponents.items()
        ],
        "saved": _saved(table) if viewer.gm else [],
        "forecasts": system.tactics is not None,
    }


def _saved(table: Table) -> list[SavedEncounterView]:
    return [
        {"id": saved.id, "name": saved.name, "names": saved_encounters.names(table, saved)}
        for saved in table.all(SavedEncounter).values()
    ]


class AmendmentView(TypedDict):
    entry: str
    choices: list[ChoiceView]
    targets: list[str] | None
    aimed_at: list[Summary]
    ruling: object


def amendment_view(table: Table, viewer: Seat, entry: Entry | None) -> AmendmentView:
    if not viewer.gm:
        raise Forbidden(_("Only the GM can amend a roll."))
    if entry is None or entry.replay is None:
        raise Missing(_("There is no such roll to amend."))
    command = entry.replay["command"]
    move = stored_move(table.system, command)
    choices = move.amendable or [c for c in table.system.referee.ask_choices if move.uses(c, table.system.sheet)]
    picks = {**entry.replay["asked"], **command["picks"]}
    return {
        "entry": entry.id,
        "choices": [
            {**choice, "default": picks.get(choice["id"], choice["default"])} for choice in choices_view(choices)
        ],
        "targets": command.get("targets") or ([] if move.targets_optional(table.system.sheet) else None),
        "aimed_at": [
            summary(table.all(Character)[k], True) for k in command.get("targets") or () if k in table.all(Character)
        ],
        "ruling": entry.replay.get("ruling"),
    }


def journey_view(table: Table, pace: str, distance: float) -> str:
    seconds, journey = journey_seconds(table, pace, distance)
    return _("{journey}: {duration}.", journey=journey, duration=duration(seconds))


def reference_view(table: Table) -> dict[str, object]:
    system, units = table.system, units_of(table.campaign.house_rules)
    stride = system.referee.stride(units) or 0
    moves = {"one_move": in_units(stride, units), "two_moves": in_units(2 * stride, units)}
    return {"system": system.id, "topics": system.topics(units), "x_card": X_CARD, "fights": FIGHTS, **moves}
