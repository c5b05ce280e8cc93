"""What each field of an arriving record may hold: no more than a command could have put there."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Annotated, Any, Literal, get_type_hints

from pydantic import ConfigDict, Field, StringConstraints, TypeAdapter, WrapValidator, with_config
from typing_extensions import TypedDict

from app.dice.limits import MAX_NUMBER
from app.rules import Line, Place, StatName
from app.rules.card import Tone
from app.table.campaign_file.relabelling import LEFT_OUT
from app.table.commands.call import CallLink
from app.table.commands.encounters import MAX_COMBATANTS
from app.table.commands.library import MAX_STATS
from app.table.commands.turns import MAX_MARKS
from app.table.entry import Entry
from app.table.journal.pictures import MAX_PICTURES
from app.table.journal.records import Beat, Page
from app.table.limits import Limits
from app.table.maps.records import Door, Drawing, Fittings, Light, Paint, Scene, Segment, Sight, Walls
from app.table.records import (
    Ask,
    Campaign,
    Character,
    Encounter,
    Lineup,
    Mark,
    Note,
    Safety,
    SavedOpponent,
    Seat,
    Spent,
    Task,
)
from app.table.safety import MAX_REMARK_LENGTH, MAX_REMARKS
from app.table.stage import MAX_CLOCK

_EXACT = ConfigDict(extra="forbid", allow_inf_nan=False)
# Half of what an integer column holds, so that play can go on counting.
_MAX_COUNT = 2**30
_YEAR_2200 = 7_258_118_400
_LONGEST_NOTICE = 200_000


def _text(length: int) -> Any:
    return Annotated[str, StringConstraints(max_length=length)]


def _within(kind: type, least: float, most: float) -> Any:
    return Annotated[kind, Field(ge=least, le=most)]


def _list(kind: Any, length: int | None) -> Any:
    return Annotated[tuple[kind, ...], Field(max_length=length, fail_fast=True)]


def _keyed(key: Any, kind: Any, length: int | None) -> Any:
    return Annotated[dict[key, kind], Field(max_length=length)]


Key = Annotated[str, StringConstraints(pattern=r"^[0-9A-Za-z_-]{1,100}$")]
_Keys = Annotated[str, StringConstraints(pattern=r"^[0-9A-Za-z_-]+( [0-9A-Za-z_-]+)*$", max_length=100_000)]
_KeyOrEmpty = Annotated[str, StringConstraints(pattern=r"^[0-9A-Za-z_-]{0,100}$")]
Count, Number = _within(int, 0, _MAX_COUNT), _within(int, -MAX_NUMBER, MAX_NUMBER)
_UNLESS_STATED: dict[Any, Any] = {str: Key, str | None: Key | None, int: Count}


@with_config(_EXACT)
class Face(TypedDict):
    value: Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
    sides: Annotated[int, Field(ge=1, le=MAX_NUMBER)]
    kept: bool


@with_config(_EXACT)
class Piece(TypedDict):
    text: str
    faces: Annotated[list[Face], Field(fail_fast=True)]


@with_config(_EXACT)
class Card(TypedDict):
    title: str
    pieces: Annotated[list[Piece], Field(fail_fast=True)]
    working: str
    total: Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)] | None
    verdict: str
    tone: Tone
    target: str
    reasons: Annotated[list[str], Field(fail_fast=True)]
    open: bool


@with_config(_EXACT)
class Told(TypedDict):
    card: Card
    secret: Literal["gm", "author"] | None
    cover: Card | None


@with_config(_EXACT)
class Sequel(TypedDict):
    type: Key
    character: Key


@cache
def shape(kind: type, limits: Limits) -> TypeAdapter[dict[str, Any]]:
    return TypeAdapter(_shape(kind, _stated(limits).get(kind, {}), {"position", *LEFT_OUT.get(kind, ())}))


def _shape(kind: type, stated: Mapping[str, Any], without: set[str] | None = None) -> Any:
    """A field with a default can be missing, so that files from before it was added still open."""
    hints, shaped = get_type_hints(kind), {}
    for field in fields(kind):
        if field.init and field.name not in (without or ()):
            hint = stated.get(field.name) or _UNLESS_STATED.get(hints[field.name], hints[field.name])
            if hint is Key and field.default == "":
                hint = _KeyOrEmpty
            if field.default_factory is not MISSING:
                hint = Annotated[hint, Field(default_factory=field.default_factory)]
            elif field.default is not MISSING:
                hint = Annotated[hint, Field(default=field.default)]
            shaped[field.name] = hint
    return with_config(_EXACT)(TypedDict(kind.__name__, shaped))  # type: ignore[operator]


@cache
def _stated(limits: Limits) -> dict[type, dict[str, Any]]:
    name: Any = Annotated[Line, StringConstraints(max_length=limits.max_name_length)]
    fighters = _list(Key, MAX_COMBATANTS)
    remark: Any = tuple[Literal["line", "veil"], Annotated[Line, StringConstraints(max_length=MAX_REMARK_LENGTH)]]
    place = _shape(Place, {"rank": _list(Number, 10), "initiative": Number | None})
    mark = _shape(Mark, {"label": StatName, "round": Count | None})
    spent = _keyed(Key, _shape(Spent, {}), limits.max_characters)
    light = _shape(Light, {"colour": str})
    opponent = _shape(SavedOpponent, {"name": name, "sheet": dict[str, Any]})
    signature = _text(limits.max_name_length) | None
    return {
        Campaign: {
            "name": name,
            "stats": _keyed(StatName, bool, MAX_STATS),
            "clock": _within(int, 0, MAX_CLOCK),
            "turn_seconds": _within(int, 0, 3600),
            "call_link": Annotated[
                CallLink, WrapValidator(lambda link, check: link if link == "" else str(check(link)))
            ],
        },
        Seat: {"name": name},
        Character: {"name": name, "sheet": dict[str, Any]},
        Encounter: {
            **dict.fromkeys(("members", "unrolled", "surprised"), fighters),
            "round": _within(int, 1, _MAX_COUNT),
            "order": _list(place, limits.max_characters),
            "spent": spent,
            "spent_ahead": _keyed(Count, spent, 1_000),
            "marks": _keyed(Key, mark, MAX_MARKS),
        },
        Safety: {"boundaries": _list(remark, 2 * MAX_REMARKS)},
        Ask: {"stat": StatName, "reason": _text(limits.max_message_length), "purpose": _text(100)},
        Task: {"name": name, "target": _within(int, 1, _MAX_COUNT), "progress": _within(int, -_MAX_COUNT, _MAX_COUNT)},
        Lineup: {
            "name": name,
            "members": _list(Key, limits.max_characters),
            "opponents": _keyed(Key, opponent, limits.max_characters),
        },
        Note: {"text": _text(limits.max_note_length)},
        # The bounds of maps are in `maps.soundness`.
        Scene: {"name": name},
        Drawing: {"points": _list(float, None), "text": str, "colour": str},
        Walls: {"segments": dict[Key, Segment]},
        Fittings: {"doors": _keyed(Key, _shape(Door, {}), None), "lights": _keyed(Key, light, None)},
        Paint: dict.fromkeys(("revealed", "covered", "hindering"), str),
        Sight: {**dict.fromkeys(("live", "explored", "forgotten"), str), "ground": str | None},
        Page: {
            "title": name,
            "text": _text(limits.max_page_length),
            "readers": _list(Key, limits.max_seats),
            "pictures": _keyed(Key, Key, MAX_PICTURES),
        },
        # Links to pages in the bin do not count towards the limit on links.
        Beat: {"title": name, "pages": _list(Key, None)},
        Entry: {
            "at": _within(int, 0, _YEAR_2200),
            **dict.fromkeys(("author", "character"), signature),
            "recipient": _text((limits.max_name_length + len(", ")) * (limits.max_seats + 1)) | None,
            "recipient_id": _Keys | None,
            "text": _text(max(_LONGEST_NOTICE, limits.max_message_length)),
            "cards": _list(Told, 10_000),
            "sequel": Sequel | None,
        },
    }
