"""Building a table from records that nobody has vouched for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from app.rules import Refusal, System, explain
from app.table.campaign_file.bounds import shape
from app.table.campaign_file.labels import Labels
from app.table.campaign_file.relabelling import LEFT_OUT, RELABEL, relabelled_entry
from app.table.commands.journal import MAX_GM_PAGES
from app.table.commands.library import MAX_LINEUPS
from app.table.commands.outline import MAX_BEATS
from app.table.commands.rulings import stored_move
from app.table.entry import Entry
from app.table.fields import build
from app.table.journal.records import Beat, Page
from app.table.limits import Limits
from app.table.maps import limits as maps
from app.table.maps.records import Drawing, Fittings, Paint, Scene, Sight, Token, Walls
from app.table.records import Ask, Character, Lineup, Listed, Note, Seat, Task
from app.table.stage import MAX_ASKS, MAX_TASKS
from app.table.state import HOMES, Table


def most(kind: type, limits: Limits) -> int:
    """How many of a kind a campaign can have."""
    return {
        Seat: limits.max_seats,
        Character: limits.max_characters,
        Note: limits.max_characters,
        # The rules' own requests come on top of the GM's.
        Ask: MAX_ASKS + limits.max_characters,
        Task: MAX_TASKS,
        Lineup: MAX_LINEUPS,
        **dict.fromkeys((Scene, Walls, Fittings, Paint, Sight), maps.MAX_SCENES),
        Token: maps.MAX_TOKENS_IN_ALL + maps.MAX_SCENES * maps.MAX_PARTY_TOKENS,
        Drawing: maps.MAX_SCENES * (maps.MAX_GM_DRAWINGS + maps.MAX_PLAYER_DRAWINGS),
        Page: MAX_GM_PAGES * limits.max_seats,
        Beat: MAX_BEATS,
    }.get(kind, 1)


class Arrival:
    """Takes each kind in the order of `RELABEL`. Its refusals say what is wrong, and the caller says where."""

    def __init__(self, system: System, labels: Labels, limits: Limits) -> None:
        self._system, self._labels, self._limits = system, labels, limits
        self._records: dict[type, dict[str, Any]] = {kind: {} for kind in RELABEL}

    def add(self, kind: type, given: Mapping[str, Any]) -> None:
        records = self._records[kind]
        try:
            record: Any = build(kind, self._fields(kind, given, len(records) + 1), self._system)
        except ValidationError as error:
            raise Refusal(explain(error.errors())) from error
        record = RELABEL[kind](record, self._labels)
        if record.id in records:
            raise Refusal("it is there twice")
        records[record.id] = record

    def table(self, invite: str) -> Table:
        homes: dict[str, Any] = {
            HOMES[kind]: records if issubclass(kind, Listed) else next(iter(records.values()), None)
            for kind, records in self._records.items()
        }
        if homes["campaign"] is None:
            raise Refusal("it has no campaign")
        marks = homes["encounter"].marks if homes["encounter"] else {}
        table = Table(self._system, **homes, last_position=max(map(len, (marks, *self._records.values()))))
        return table.holding(replace(table.campaign, invite=invite))

    def entry(self, given: Mapping[str, Any], key: str, position: int) -> Entry:
        try:
            entry = Entry(**self._fields(Entry, given, position))
        except ValidationError as error:
            raise Refusal(explain(error.errors())) from error
        if entry.kind in ("chat", "whisper"):
            self._limits.message(entry.text)
        if entry.kind == "night" and entry.text:
            self._limits.name(entry.text)
        if entry.kind == "roll" and not entry.cards:
            raise Refusal("a roll has no dice")
        if entry.kind in ("chat", "whisper", "roll") and not (entry.author_id and entry.author):
            raise Refusal("it has no author")
        if entry.sequel:
            if entry.sequel["type"] not in (move.type_name() for move in self._system.moves):
                raise Refusal("sequel: this game has no such move")
            stored_move(self._system, entry.sequel)
        return replace(entry, id=key, **relabelled_entry(entry, self._labels))

    def _fields(self, kind: type, given: Mapping[str, Any], position: int) -> dict[str, Any]:
        return shape(kind, self._limits).validate_python(given) | LEFT_OUT.get(kind, {}) | {"position": position}
