"""An export as rows of a new campaign, each checked first. It blocks, so it runs in a thread."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import count
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, StringConstraints, ValidationError
from pydantic_core import to_json

from app.imaging.opening import Largest, Unreadable, opened
from app.imaging.tiles import SIDE
from app.live.campaign_file.contents import FILES, PICTURES, picture_file
from app.live.campaign_file.export import Export, sentence
from app.live.campaign_file.yielding import politely
from app.store.campaigns import Batch
from app.store.rows import TABLES, to_row
from app.store.schema.pictures import pictures, tiles
from app.store.zips import Damaged
from app.table import Campaign, Entry, Refusal, Table, World, explain, seating
from app.table.campaign_file import soundness
from app.table.campaign_file.arrival import Arrival, most
from app.table.campaign_file.bounds import Key
from app.table.campaign_file.labels import Labels, Picture
from app.table.campaign_file.relabelling import RELABEL, records_of

Row = dict[str, Any]

# Every table waits for the writer meanwhile.
ROWS_AT_A_TIME, BYTES_AT_A_TIME = 100, 500_000
_CARD_BYTES = 1_000
MAX_PICTURES, MAX_TILES = 100_000, 5_000
# Portraits and the journal's pictures are made smaller than this before they are stored.
_LARGEST, _MAX_PICTURE_BYTES = Largest(4_096, 17), 16_000_000
_LARGEST_TILE, _MAX_TILE_BYTES = Largest(SIDE, 1), 2_000_000
_Tile = Annotated[str, StringConstraints(pattern=r"^(0|[1-9][0-9]?)(-(0|[1-9][0-9]{0,3})){2}\.(jpg|png)$")]


class Capacity(NamedTuple):
    """In bytes."""

    unpacked: int
    stored: int


class Listed(BaseModel, extra="forbid"):
    id: Key
    tiles: list[_Tile] = Field(max_length=MAX_TILES, fail_fast=True)

    @property
    def files(self) -> list[str]:
        return [picture_file(self.id, tile) for tile in self.tiles] or [picture_file(self.id)]


class Unpacking:
    """All but the log and the pictures is read and checked before any row is given out."""

    def __init__(self, export: Export, world: World, capacity: Capacity) -> None:
        self._export, self._world = export, world
        self._pictures = {listed.id: listed for listed in export.lines(PICTURES, self._listed, MAX_PICTURES)}
        self._labels = Labels(lambda kind, number: world.new_id(), self._pictures)
        self._arrival = Arrival(export.system, self._labels, world.limits)
        for kind in RELABEL:
            list(export.lines(FILES[kind], partial(self._arrival.add, kind), most(kind, world.limits)))
        try:
            table = self._arrival.table(invite=world.new_token())
            soundness.check(table, world.limits)
        except Refusal as refusal:
            raise Refusal(f"That campaign cannot be imported: {sentence(refusal)}") from refusal
        if (size := sum(self._size(key) for key in self._labels.given[Picture])) > capacity.stored:
            raise Refusal(f"That campaign has {size:,} bytes of pictures. One can store at most {capacity.stored:,}.")
        self.token = world.new_token()
        founder = next(iter(table.seats.values()))
        self.table: Table = table.holding(replace(founder, token_hash=seating.hashed(self.token)))
        self.last_position, self.size = table.last_position, export.archive.size

    def batches(self) -> Iterator[Batch]:
        """Every row but the campaign's own."""
        for kind, rows in TABLES.items():
            if kind in RELABEL and kind is not Campaign:
                records = (to_row(record, self.table) for record in records_of(self.table, kind))
                yield from self._batched(rows, records, lambda row: len(to_json(row)))
        positions = count(1)
        log = self._export.lines(FILES[Entry], lambda given: self._entry(given, next(positions)))
        yield from self._batched(TABLES[Entry], log, lambda row: len(row["text"]) + _CARD_BYTES * len(row["cards"]))
        for old, new in self._labels.given[Picture].items():
            listed = self._pictures[old]
            data = b"" if listed.tiles else self._picture(picture_file(old), _LARGEST, _MAX_PICTURE_BYTES, "WEBP")
            row = {"id": new, "campaign_id": self.table.campaign.id, "size": self._size(old), "data": data}
            yield Batch(pictures, [row], len(data), self._export.done)
            cut = (self._tile(old, new, tile) for tile in listed.tiles)
            yield from self._batched(tiles, cut, lambda row: len(row["data"]))

    def _batched(self, table: Any, rows: Iterable[Row], weight: Callable[[Row], int]) -> Iterator[Batch]:
        batch, size = [], 0
        for row in politely(rows):
            batch.append(row)
            size += weight(row)
            if len(batch) >= ROWS_AT_A_TIME or size >= BYTES_AT_A_TIME:
                yield Batch(table, batch, size, self._export.done)
                batch, size = [], 0
        if batch:
            yield Batch(table, batch, size, self._export.done)

    def _entry(self, given: dict[str, Any], position: int) -> Row:
        self.last_position = max(self.last_position, position)
        return to_row(self._arrival.entry(given, self._world.new_id(), position), self.table)

    def _listed(self, given: dict[str, Any]) -> Listed:
        try:
            listed = Listed.model_validate(given)
        except ValidationError as error:
            raise Refusal(explain(error.errors())) from error
        if len({tile.partition(".")[0] for tile in listed.tiles}) < len(listed.tiles):
            raise Refusal("a tile is there twice")
        if missing := next((name for name in listed.files if name not in self._export.archive.members), None):
            raise Refusal(f"{missing} is missing")
        return listed

    def _size(self, key: str) -> int:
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
                    raise Damaged(f"{name} is not a {' or '.join(formats)} picture")
                picture.load()
        except Unreadable as error:
            raise Refusal(f"That campaign cannot be imported. In {name}: {error}") from error
        return data
