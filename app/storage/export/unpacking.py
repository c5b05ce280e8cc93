"""An export as rows of a new campaign, each checked first. It blocks, so it runs in a thread."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import count
from tempfile import TemporaryFile
from typing import IO, Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, StringConstraints, ValidationError
from pydantic_core import to_json

from app.audio.cleaning import clean
from app.audio.recording import MAX_BYTES, Format, Recording, Unplayable
from app.engine import Campaign, Entry, Key, Table, World, seating
from app.engine.references import NewIds
from app.gil import yielding_the_gil
from app.i18n import _, listed
from app.imaging.opening import Largest, Unreadable, opened
from app.imaging.tiles import SIDE
from app.rules import Refusal, explain
from app.storage.campaigns import Batch
from app.storage.export import PICTURES, file_of, picture_file, sound_file
from app.storage.export.checks import ImportedRecords
from app.storage.export.reader import Export
from app.storage.files import chunk_rows
from app.storage.rows import to_row
from app.storage.schema import pictures, sound_chunks, table_of, tiles
from app.storage.zips import Damaged

Row = dict[str, Any]

# Every table waits for the writer meanwhile.
ROWS_AT_A_TIME, BYTES_AT_A_TIME = 100, 500_000
MAX_PICTURES, MAX_TILES = 100_000, 5_000
# Portraits and the journal's pictures are made smaller than this before they are stored.
_LARGEST, _MAX_PICTURE_BYTES = Largest(4_096, 17), 16_000_000
_LARGEST_TILE, _MAX_TILE_BYTES = Largest(SIDE, 1), 2_000_000
_Tile = Annotated[str, StringConstraints(pattern=r"^(0|[1-9][0-9]?)(-(0|[1-9][0-9]{0,3})){2}\.(jpg|png)$")]


class Capacity(NamedTuple):
    """In bytes."""

    unpacked: int
    stored: int


class ListedPicture(BaseModel, extra="forbid"):
    id: Key
    tiles: list[_Tile] = Field(max_length=MAX_TILES, fail_fast=True)
    sound: Format | None = None
    """The ending of its file, if it is a sound and no picture."""

    @property
    def files(self) -> list[str]:
        if self.sound:
            return [sound_file(self.id, self.sound)]
        return [picture_file(self.id, tile) for tile in self.tiles] or [picture_file(self.id)]


class Unpacking:
    """All but the log and the pictures is read and checked before any row is given out."""

    def __init__(self, export: Export, world: World, capacity: Capacity, token: str | None = None) -> None:
        self._export, self._world = export, world
        self._pictures = {listed.id: listed for listed in export.lines(PICTURES, self._listed, MAX_PICTURES)}
        self._ids = NewIds(lambda kind, number: world.new_id(), self._pictures)
        self._records = ImportedRecords(export, self._ids, world)
        for kind in export.features.exported:
            list(export.lines(file_of(kind), partial(self._records.add, kind), kind.spec.limit(world.limits)))
        self._sounds = {old: self._recording(old) for old in self._ids.files if self._pictures[old].sound}
        try:
            table = self._records.table({self._ids.files[old]: sound for old, sound in self._sounds.items()})
        except Refusal as refusal:
            raise Refusal(_("That campaign cannot be imported: {cause}", cause=refusal.args[0])) from refusal
        if (size := sum(self._size(key) for key in self._ids.files)) > capacity.stored:
            raise Refusal(
                _(
                    "That campaign has {size:,} bytes of sounds and pictures. One can store at most {limit:,}.",
                    size=size,
                    limit=capacity.stored,
                )
            )
        self.token = token or world.new_token()
        founder = next(iter(table.seats.values()))
        self.table: Table = table.with_record(replace(founder, token_hash=seating.hashed(self.token)))
        self.last_position, self.size = table.last_position, export.archive.size

    def batches(self) -> Iterator[Batch]:
        """Every row but the campaign's own."""
        for kind in self.table.features.exported:
            if kind is not Campaign:
                records = (to_row(record, self.table) for record in self.table.all(kind).values())
                yield from self._batched(table_of(kind), records, lambda row: len(to_json(row)))
        positions = count(1)
        log = self._export.lines(file_of(Entry), lambda given: self._entry(given, next(positions)))
        yield from self._batched(table_of(Entry), log, lambda row: len(to_json(row)))
        for old, new in self._ids.files.items():
            row = {"id": new, "campaign_id": self.table.campaign.id, "size": self._size(old), "data": b""}
            yield from self._sound_batches(old, row) if old in self._sounds else self._picture_batches(old, row)

    def _picture_batches(self, old: str, row: Row) -> Iterator[Batch]:
        listed = self._pictures[old]
        data = b"" if listed.tiles else self._picture(picture_file(old), _LARGEST, _MAX_PICTURE_BYTES, "WEBP")
        yield Batch(pictures, [row | {"data": data}], len(data), self._export.done)
        cut = (self._tile(old, row["id"], tile) for tile in listed.tiles)
        yield from self._batched(tiles, cut, lambda row: len(row["data"]))

    def _sound_batches(self, old: str, row: Row) -> Iterator[Batch]:
        (name,) = self._pictures[old].files
        with TemporaryFile() as copy:
            sound = _cleaned(name, self._export.read(name, MAX_BYTES), copy)
            yield Batch(pictures, [row | {"sound_format": sound.format}], 0, self._export.done)
            yield from self._batched(sound_chunks, chunk_rows(copy, row["id"]), lambda row: len(row["data"]))

    def _recording(self, old: str) -> Recording:
        """The records need this before any file is stored. The copy is made again then, so as not to keep them all."""
        (name,) = self._pictures[old].files
        with TemporaryFile() as copy:
            return _cleaned(name, self._export.archive.read(name, MAX_BYTES), copy)

    def _batched(self, table: Any, rows: Iterable[Row], weight: Callable[[Row], int]) -> Iterator[Batch]:
        batch, size = [], 0
        for row in yielding_the_gil(rows):
            batch.append(row)
            size += weight(row)
            if len(batch) >= ROWS_AT_A_TIME or size >= BYTES_AT_A_TIME:
                yield Batch(table, batch, size, self._export.done)
                batch, size = [], 0
        if batch:
            yield Batch(table, batch, size, self._export.done)

    def _entry(self, given: dict[str, Any], position: int) -> Row:
        self.last_position = max(self.last_position, position)
        return to_row(self._records.entry(given, position), self.table)

    def _listed(self, given: dict[str, Any]) -> ListedPicture:
        try:
            listed = ListedPicture.model_validate(given)
        except ValidationError as error:
            raise Refusal(explain(error.errors())) from error
        if len({tile.partition(".")[0] for tile in listed.tiles}) < len(listed.tiles):
            raise Refusal(_("a tile is there twice."))
        if missing := next((name for name in listed.files if name not in self._export.archive.members), None):
            raise Refusal(_("{missing} is missing.", missing=missing))
        return listed

    def _size(self, key: str) -> int:
        if key in self._sounds:
            return self._sounds[key].size
        return sum(self._export.archive.members[name].file_size for name in self._pictures[key].files)

    def _tile(self, old: str, new: str, tile: str) -> Row:
        level, x, y = map(int, tile.partition(".")[0].split("-"))
        data = self._picture(picture_file(old, tile), _LARGEST_TILE, _MAX_TILE_BYTES, "JPEG", "PNG")
        return {"picture_id": new, "level": level, "x": x, "y": y, "data": data}

    def _picture(self, name: str, largest: Largest, limit: int, *formats: str) -> bytes:
        data = self._export.read(name, limit)
        try:
            with opened(BytesIO(data), largest) as picture:
                if picture.format not in formats:
                    raise Damaged(_("{name} is not a {formats} picture.", name=name, formats=listed(formats, "or")))
                picture.load()
        except Unreadable as error:
            raise _refusal_of(name, error) from error
        return data


def _cleaned(name: str, data: bytes, copy: IO[bytes]) -> Recording:
    try:
        return clean(data, copy)
    except Unplayable as error:
        raise _refusal_of(name, error) from error


def _refusal_of(name: str, error: Exception) -> Refusal:
    return Refusal(_("That campaign cannot be imported. In {name}: {cause}", name=name, cause=error.args[0]))
