"""Turning the lines of an export into records. Nothing in the file is trusted. The caller says where a refusal is."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from app.audio.recording import Recording
from app.engine import Campaign, Entry, Listed, Record, Seat, Table, World, seating
from app.engine.fields import build_imported, sheet_fields
from app.engine.references import NewIds
from app.i18n import _
from app.rules import Refusal, chosen, refusal_for
from app.rules.upgrading import upgraded
from app.storage.export import version1
from app.storage.export.reader import Export


class ImportedRecords:
    """Takes each kind after those that it refers to, and gives every record an id of this server's making."""

    def __init__(self, export: Export, ids: NewIds, world: World) -> None:
        self._system, self._features, self._ids, self._world = export.system, export.features, ids, world
        self._version = export.archive.manifest["version"]
        self._sheet_version = export.sheet_version
        self._records: dict[type, dict[str, Record]] = {kind: {} for kind in export.features.exported}
        self._colours: dict[str | None, int | None] = {}

    def add(self, kind: type[Record], given: Mapping[str, Any]) -> None:
        records = self._records[kind]
        own = {"position": len(records) + 1} if issubclass(kind, Listed) else {}
        sheets = (name for name in sheet_fields(kind) if name in given)
        given = {**given, **{name: upgraded(self._system, given[name], self._sheet_version) for name in sheets}}
        record = self._ids.applied_to(build_imported(kind, given, self._system, self._world.limits, **own))
        if isinstance(record, Seat):
            record = replace(record, token_hash=seating.unclaimed_hash(record.id))
        if record.id in records:
            raise Refusal(_("it is there twice."))
        records[record.id] = record

    def table(self, sounds: Mapping[str, Recording]) -> Table:
        """`sounds` has what was found in each sound file, by the file's new id."""
        if not self._records[Campaign]:
            raise Refusal(_("it has no campaign."))
        records = (record for of_a_kind in self._records.values() for record in of_a_kind.values())
        table = Table.from_records(self._system, self._features, records)
        if not (table.seats and next(iter(table.seats.values())).gm):
            raise Refusal(_("its first seat is not a GM’s."))
        for record in (record for of_a_kind in self._records.values() for record in of_a_kind.values()):
            if (unique := record.with_unique_values(table)) is not record:
                table = table.with_record(unique)
        self._colours = {seat.id: seat.colour for seat in table.seats.values()}
        chosen(table.system.house_rules, table.campaign.house_rules)
        for feature in self._features:
            if feature.import_sounds:
                table = feature.import_sounds(table, sounds)
            if feature.check_import:
                feature.check_import(table, self._world.limits)
        table = table.with_record(replace(table.campaign, invite=self._world.new_token()))
        return table._replace(last_position=max(map(len, self._records.values())))

    def entry(self, given: Mapping[str, Any], position: int) -> Entry:
        limits = self._world.limits
        if self._version == 1:
            given = {"on_reveal" if name == "sequel" else name: value for name, value in given.items()}
        entry = build_imported(Entry, given, self._system, limits, id=self._world.new_id(), position=position)
        if entry.kind in ("chat", "whisper"):
            limits.message(entry.headline)
        if entry.kind == "night" and entry.headline:
            limits.name(entry.headline)
        if entry.kind == "roll" and not entry.cards:
            raise Refusal(_("a roll has no dice."))
        if entry.kind in ("chat", "whisper", "roll") and not (entry.author_id and entry.author):
            raise Refusal(_("it has no author."))
        # The log's index has a copy of the entry for each recipient.
        most = limits.max_seats if entry.kind == "whisper" or entry.audience == "witnesses" else 0
        witnesses = {seat for card in entry.cards for seat in card.get("witnesses", ())}
        witnesses.update(entry.voice.get("known_to", ()) if entry.voice else ())
        if len(entry.recipient_ids) > most or len(witnesses) > limits.max_seats:
            raise Refusal(_("it has too many recipients."))
        if entry.on_reveal:
            self._check_on_reveal(entry.on_reveal)
        entry = (version1.tagged(entry) if self._version == 1 else entry).with_new_ids(self._ids)
        # Older exports have no colours.
        return entry if "colour" in given else replace(entry, colour=self._colours.get(entry.author_id))

    def _check_on_reveal(self, on_reveal: Mapping[str, Any]) -> None:
        move = next((move for move in self._system.moves if move.type_name() == on_reveal["type"]), None)
        if move is None:
            raise Refusal(_("on_reveal: this game has no such move."))
        try:
            move.model_validate({"id": "reveal", **on_reveal})
        except ValidationError as error:
            raise refusal_for(error.errors()) from error
