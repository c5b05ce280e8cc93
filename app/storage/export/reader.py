"""An export that is being read: which game it is of, and the lines of its files."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Annotated, Any, TypeVar

from pydantic import BaseModel, NonNegativeInt, StringConstraints, ValidationError

from app.engine import Entry, Features, Limits
from app.rules import Refusal, System, explain
from app.storage.export import PICTURES, file_of
from app.storage.yielding import yielding_the_gil
from app.storage.zips import EXPORT, MANIFEST, Damaged, ZipReader, parsed

T = TypeVar("T")

# Parsed, a value takes a hundred times its room in the file. A page's text can be all commas, and comes on top.
_MAX_VALUES = 200_000
_MAX_LINE_BYTES = 8_000_000
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_Word = Annotated[str, StringConstraints(pattern=r"^[\w.-]{1,50}$")]


class Facts(BaseModel):
    system: _Word
    sheet_version: NonNegativeInt
    lines: dict[_Word, NonNegativeInt]


class Export:
    def __init__(
        self, file: IO[bytes], systems: Mapping[str, System], features: Features, limits: Limits, max_bytes: int
    ) -> None:
        self.archive = ZipReader(file, EXPORT, max_bytes)
        try:
            facts = Facts.model_validate(self.archive.manifest)
        except ValidationError as error:
            raise Damaged(f"in {MANIFEST}, {explain(error.errors())}") from error
        if facts.system not in systems:
            raise Refusal(
                f"That campaign is of the game “{facts.system}”, which this server does not have. "
                f"Its games are {' and '.join(systems)}."
            )
        self.system, self.features, self._counts = systems[facts.system], features, facts.lines
        if facts.sheet_version > self.system.sheet.version:
            raise Refusal(
                f"That campaign’s sheets have version {facts.sheet_version}, which is newer than this Storytable "
                f"(version {self.system.sheet.version}). Upgrade Storytable."
            )
        if unknown := facts.lines.keys() - {*map(file_of, (*features.exported, Entry)), PICTURES}:
            raise Damaged(f"it lists {min(unknown)}, which is no part of an export")
        self._page_length, self._read = limits.max_page_length, 0

    @property
    def done(self) -> float:
        """The share of its bytes that has been read."""
        return self._read / self.archive.size

    def read(self, name: str, limit: int) -> bytes:
        data = self.archive.read(name, limit)
        self._read += len(data)
        return data

    def lines(self, name: str, take: Callable[[dict[str, Any]], T], most: int | None = None) -> Iterator[T]:
        """What `take` makes of each line. A file that the manifest leaves out has none."""
        if (expected := self._counts.get(name)) is None:
            return
        if most is not None and expected > most:
            what = name.removesuffix(".jsonl")
            raise Refusal(f"That campaign has {expected:,} {what}. On this server one can have at most {most:,}.")
        number, longest = 0, _MAX_LINE_BYTES + 12 * self._page_length
        with self.archive.open(name) as member:
            for number, line in enumerate(yielding_the_gil(iter(lambda: member.readline(longest + 1), b"")), 1):
                where = f"line {number:,} of {name}"
                if number > expected:
                    break
                self._read += len(line)
                if len(line) > longest or self._is_crowded(line):
                    raise Damaged(f"{where} is longer than any record can be")
                if b"\\u0000" in line and _NUL.search(line):
                    raise Damaged(f"{where} has the NUL character")
                given = parsed(line, where)
                try:
                    yield take(given)
                except Refusal as refusal:
                    raise Refusal(f"That campaign cannot be imported. In {where}: {sentence(refusal)}") from refusal
        if number != expected:
            raise Damaged(f"{name} does not have the {expected:,} lines that {MANIFEST} gives it")

    def _is_crowded(self, line: bytes) -> bool:
        return len(line) > _MAX_VALUES and sum(map(line.count, b",[{")) > _MAX_VALUES + self._page_length


def sentence(refusal: Refusal) -> str:
    return f"{str(refusal).rstrip('.')}."
