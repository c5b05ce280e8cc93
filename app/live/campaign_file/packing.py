"""Writing all that one GM may see of a campaign to a zip. It blocks, so it runs in a thread."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from pydantic_core import to_json

from app.live.campaign_file.contents import FILES, PICTURES, picture_file
from app.live.campaign_file.yielding import politely
from app.live.ledger import SignedOut, current
from app.store import Store
from app.store.campaign_snapshot import CampaignSnapshot, campaign_snapshot
from app.store.zips import EXPORT, writing_zip
from app.table import Entry, Seat, System, Table
from app.table.campaign_file.labels import Dangling, Labels, Picture
from app.table.campaign_file.relabelling import LEFT_OUT, RELABEL, relabelled_entry, seen_by
from app.table.fields import fields_of
from app.views.log import for_gm

Line = dict[str, Any]
_JPEG = b"\xff\xd8"


def pack(store: Store, system: System, campaign_id: str, gm: Seat, file: IO[bytes]) -> None:
    with campaign_snapshot(store.database.engine, campaign_id) as stored:
        if (table := stored.table(system)) is None or not (gm := current(table, gm)).gm:
            raise SignedOut
        labels = Labels(lambda kind, number: f"{kind.__name__.lower()}{number}", stored.picture_ids())
        counts: dict[str, int] = {}
        facts = {"system": system.id, "sheet_version": system.sheet.version, "lines": counts}
        with writing_zip(file, EXPORT, facts) as archive:
            for kind in RELABEL:
                counts[FILES[kind]] = _write(archive, FILES[kind], _records(table, gm, kind, labels))
            counts[FILES[Entry]] = _write(archive, FILES[Entry], _entries(stored, gm, labels))
            pictures = [_picture(archive, stored, old, new) for old, new in labels.given[Picture].items()]
            counts[PICTURES] = _write(archive, PICTURES, pictures)


def _records(table: Table, gm: Seat, kind: type, labels: Labels) -> Iterator[Line]:
    for record in seen_by(gm, table, kind):
        # What names something that is gone was only being kept for undo.
        with suppress(Dangling):
            yield _line(kind, fields_of(RELABEL[kind](record, labels)))


def _entries(stored: CampaignSnapshot, gm: Seat, labels: Labels) -> Iterator[Line]:
    for entry in politely(stored.entries()):
        if seen := for_gm(entry, gm):
            yield _line(Entry, fields_of(seen) | relabelled_entry(seen, labels))


def _line(kind: type, fields: Mapping[str, Any]) -> Line:
    left_out = LEFT_OUT.get(kind, ())
    return {name: value for name, value in fields.items() if name != "position" and name not in left_out}


def _write(archive: ZipFile, name: str, lines: Iterable[Line]) -> int:
    count = 0
    with archive.open(name, "w", force_zip64=name == FILES[Entry]) as member:
        for line in politely(lines):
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
