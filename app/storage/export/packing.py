"""Writing all that one GM may see of a campaign to a zip. It blocks, so it runs in a thread."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from pydantic_core import to_json

from app.engine import Entry, Record, Seat, Table
from app.engine.access import SignedOut, current
from app.engine.fields import exported_fields, fields_of
from app.engine.references import MissingRecord, NewIds
from app.engine.views.log import seen
from app.rules import System
from app.storage import Store
from app.storage.export import PICTURES, file_of, picture_file
from app.storage.export.snapshot import CampaignSnapshot, campaign_snapshot
from app.storage.yielding import yielding_the_gil
from app.storage.zips import EXPORT, writing_zip

Line = dict[str, Any]
_JPEG = b"\xff\xd8"


def pack(store: Store, system: System, campaign_id: str, gm: Seat, file: IO[bytes]) -> None:
    with campaign_snapshot(store.database.engine, campaign_id) as stored:
        if (table := stored.table(system, store.features)) is None or not (gm := current(table, gm)).gm:
            raise SignedOut
        ids = NewIds(lambda kind, number: f"{kind}{number}", stored.picture_ids())
        counts: dict[str, int] = {}
        facts = {"system": system.id, "sheet_version": system.sheet.version, "lines": counts}
        with writing_zip(file, EXPORT, facts) as archive:
            for kind in store.features.exported:
                counts[file_of(kind)] = _write(archive, file_of(kind), _records(table, gm, kind, ids))
            counts[file_of(Entry)] = _write(archive, file_of(Entry), _entries(stored, gm, ids))
            pictures = [_picture(archive, stored, old, new) for old, new in ids.files.items()]
            counts[PICTURES] = _write(archive, PICTURES, pictures)


def _records(table: Table, gm: Seat, kind: type[Record], ids: NewIds) -> Iterator[Line]:
    # The first seat is the founder's, and goes to whoever imports the file.
    for record in sorted(table.all(kind).values(), key=lambda record: record.id != gm.id):
        # A record that refers to a deleted one was only being kept for undo.
        with suppress(MissingRecord):
            if exported := record.exported_for(gm):
                yield _line(ids.applied_to(exported))


def _entries(stored: CampaignSnapshot, gm: Seat, ids: NewIds) -> Iterator[Line]:
    # A GM who may see an entry at all may see all of it.
    return (_line(entry.with_new_ids(ids)) for entry in yielding_the_gil(stored.entries()) if seen(entry, gm))


def _line(record: Record) -> Line:
    exported = exported_fields(type(record))
    return {name: value for name, value in fields_of(record).items() if name in exported}


def _write(archive: ZipFile, name: str, lines: Iterable[Line]) -> int:
    count = 0
    with archive.open(name, "w", force_zip64=name == file_of(Entry)) as member:
        for line in yielding_the_gil(lines):
            member.write(to_json(line) + b"\n")
            count += 1
    return count


def _picture(archive: ZipFile, stored: CampaignSnapshot, old: str, new: str) -> Line:
    """They are compressed already, and a bare `ZipInfo` stores them as they are."""
    tiles = []
    for level, x, y, data in stored.tiles(old):
        tiles.append(f"{level}-{x}-{y}.{'jpg' if data.startswith(_JPEG) else 'png'}")
        archive.writestr(ZipInfo(picture_file(new, tiles[-1])), data)
    if not tiles:
        archive.writestr(ZipInfo(picture_file(new)), stored.picture(old))
    return {"id": new, "tiles": tiles}
