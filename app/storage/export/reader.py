"""An export that is being read: which game it is of, and the lines of its files."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Annotated, Any, TypeVar

from pydantic import BaseModel, NonNegativeInt, StringConstraints, ValidationError

from app.engine import Entry, Features, Limits
from app.gil import yielding_the_gil
from app.i18n import _
from app.rules import Refusal, System, explain
from app.storage.export import PICTURES, file_of
from app.storage.zips import EXPORT, MANIFEST, Damaged, ZipReader, parsed

T = TypeVar("T")

# Parsed, a value takes a hundred times its room in the file. A page's text can be all commas, and comes on top.
_MAX_VALUES = 200_000
_MAX_LINE_BYTES = 8_000_000
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
_Word = Annotated[str, StringConstraints(pattern=r"^[\w.-]{1,50}$")]


class Manifest(BaseModel):
    system: _Word
    sheet_version: NonNegativeInt
    lines: dict[_Word, NonNegativeInt]


class Export:
    def __init__(
        self, file: IO[bytes], systems: Mapping[str, System], features: Features, limits: Limits, max_bytes: int
    ) -> None:
        self.archive = ZipReader(file, EXPORT, max_bytes)
        try:
            manifest = Manifest.model_validate(self.archive.manifest)
        except ValidationError as error:
            raise Damaged(_("in {manifest}, {cause}", manifest=MANIFEST, cause=explain(error.errors()))) from error
        if manifest.system not in systems:
            raise Refusal(
                _(
                    "That campaign is of the game “{game}”, which this server does not have. Its games are {games}.",
                    game=manifest.system,
                    games=", ".join(systems),
                )
            )
        self.system, self.features, self._counts = systems[manifest.system], features, manifest.lines
        self.sheet_version = manifest.sheet_version
        if manifest.sheet_version > self.system.sheet.version:
            raise Refusal(
                _(
                    "That campaign’s sheets have version {found}, which is newer than this server’s {game} "
                    "(version {version}). Upgrade Storytable, or the game’s package.",
                    game=self.system.name,
                    found=manifest.sheet_version,
                    version=self.system.sheet.version,
                )
            )
        if unknown := manifest.lines.keys() - {*map(file_of, (*features.exported, Entry)), PICTURES}:
            raise Damaged(_("it lists {name}, which is no part of an export.", name=min(unknown)))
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
        """Yields what `take` makes of each line. A file that the manifest leaves out has no lines."""
        if (expected := self._counts.get(name)) is None:
            return
        if most is not None and expected > most:
            what = name.removesuffix(".jsonl")
            raise Refusal(
                _(
                    "That campaign has {expected:,} {what}. On this server one can have at most {most:,}.",
                    expected=expected,
                    what=what,
                    most=most,
                )
            )
        number, longest = 0, _MAX_LINE_BYTES + 12 * self._page_length
        with self.archive.open(name) as member:
            for number, line in enumerate(yielding_the_gil(iter(lambda: member.readline(longest + 1), b"")), 1):
                where = _("line {number:,} of {file}", number=number, file=name)
                if number > expected:
                    break
                self._read += len(line)
                if len(line) > longest or self._has_too_many_values(line):
                    raise Damaged(_("{where} is longer than any record can be.", where=where))
                if b"\\u0000" in line and _NUL.search(line):
                    raise Damaged(_("{where} has the NUL character.", where=where))
                given = parsed(line, where)
                try:
                    yield take(given)
                except Refusal as refusal:
                    raise Refusal(
                        _("That campaign cannot be imported. In {where}: {cause}", where=where, cause=refusal.args[0])
                    ) from refusal
        if number != expected:
            raise Damaged(
                _(
                    "{name} does not have the {expected:,} lines that {manifest} gives it.",
                    name=name,
                    expected=expected,
                    manifest=MANIFEST,
                )
            )

    def _has_too_many_values(self, line: bytes) -> bool:
        return len(line) > _MAX_VALUES and sum(map(line.count, b",[{")) > _MAX_VALUES + self._page_length
