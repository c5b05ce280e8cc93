"""The zip that exports and backups both are: named files, and a manifest that says which format they have."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic_core import from_json, to_json

from app.i18n import _
from app.rules import Refusal

MANIFEST = "storytable.json"
# Some 300,000 files. zipfile reads a zip's list of contents whole, and makes an object of each.
MAX_CONTENTS_BYTES = 32_000_000
_MAX_MANIFEST_BYTES = 100_000
_ENCRYPTED = 0x1


class Format(NamedTuple):
    id: str
    version: int
    name: str
    use: str


EXPORT = Format("storytable-campaign", 2, _("campaign export"), _("Import it on the home page."))
BACKUP = Format("storytable-backup", 1, _("server backup"), _("Restore it with `storytable restore`."))


class Damaged(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(_("That file is damaged: {cause}", cause=cause))


@contextmanager
def writing_zip(file: IO[bytes], kind: Format, facts: Mapping[str, Any]) -> Iterator[ZipFile]:
    """The manifest goes in last, so `facts` can be filled in meanwhile."""
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        yield archive
        manifest = {"format": kind.id, "version": kind.version, "made_by": version("storytable"), **facts}
        archive.writestr(ZipInfo(MANIFEST), to_json(manifest, indent=2))


class ZipReader:
    """Reads only the files that it is asked for, and never writes one under a name that the zip gives."""

    def __init__(self, file: Any, kind: Format, limit: int | None = None) -> None:
        self._zip = _opened(file, kind)
        members = {info.filename.replace("\\", "/"): info for info in self._zip.infolist()}
        self.size = sum(info.file_size for info in self._zip.infolist())
        if limit and self.size > limit:
            raise Refusal(
                _(
                    "That file unpacks to {size:,} bytes. An import can have at most {limit:,}.",
                    size=self.size,
                    limit=limit,
                )
            )
        # Windows and macOS put a folder around what they zip.
        folders = [name.removesuffix(MANIFEST) for name in members if name.rpartition("/")[2] == MANIFEST]
        if not folders:
            raise Refusal(
                _("That zip is not a Storytable {format}: it has no {manifest}.", format=kind.name, manifest=MANIFEST)
            )
        if len(folders) > 1:
            raise Refusal(
                _(
                    "That zip holds {count:,} files called {manifest}. Zip one {format} at a time.",
                    count=len(folders),
                    manifest=MANIFEST,
                    format=kind.name,
                )
            )
        self.members = {
            name.removeprefix(folders[0]): info for name, info in members.items() if name.startswith(folders[0])
        }
        self.manifest = _manifest(parsed(self.read(MANIFEST, _MAX_MANIFEST_BYTES), MANIFEST), kind)

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        if (info := self.members.get(name)) is None:
            raise Damaged(_("{name} is missing.", name=name))
        if info.flag_bits & _ENCRYPTED:
            raise Refusal(_("That zip has a password. Unpack it, and zip it again without one."))
        # The other methods unpack in steps of any size, whatever the zip declares.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal(
                _("That zip has an unusual kind of compression. Zip it again with the ordinary one, Deflate.")
            )
        try:
            member = self._zip.open(info)
        except (BadZipFile, NotImplementedError, OSError, OverflowError, ValueError) as error:
            raise Damaged(_("{name} cannot be unpacked.", name=name)) from error
        try:
            with member:
                yield member
        except (BadZipFile, EOFError, zlib.error) as error:
            raise Damaged(_("{name} cannot be unpacked.", name=name)) from error

    def read(self, name: str, limit: int) -> bytes:
        with self.open(name) as member:
            if len(data := member.read(limit + 1)) > limit:
                raise Damaged(_("{name} has more than its limit of {limit:,} bytes.", name=name, limit=limit))
            return data


def parsed(data: bytes, where: str) -> dict[str, Any]:
    try:
        value = from_json(data.decode("utf-8-sig"), allow_inf_nan=False)
    except ValueError as error:
        raise Damaged(_("{where} is not JSON in UTF-8.", where=where)) from error
    if not isinstance(value, dict):
        raise Damaged(_("{where} is not a JSON object.", where=where))
    return value


class _LimitedReads:
    """A file that refuses any one read of more than `MAX_CONTENTS_BYTES`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell = file.seek, file.tell

    def seekable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        if size > MAX_CONTENTS_BYTES:
            raise Refusal(
                _("That zip has too many files: their list can have at most {limit:,} bytes.", limit=MAX_CONTENTS_BYTES)
            )
        return self._file.read(size)


def _opened(file: IO[bytes], kind: Format) -> ZipFile:
    try:
        return ZipFile(_LimitedReads(file))
    except (BadZipFile, NotImplementedError, OSError, OverflowError, ValueError) as error:
        file.seek(0)
        if file.read(2) == b"PK":
            raise Damaged(_("the zip is cut short, or its list of contents cannot be read.")) from error
        raise Refusal(_("That file is not a Storytable {format}, which is a zip.", format=kind.name)) from error


def _manifest(manifest: dict[str, Any], kind: Format) -> dict[str, Any]:
    if (found := next((known for known in (EXPORT, BACKUP) if known.id == manifest.get("format")), None)) is None:
        raise Refusal(
            _(
                "That zip is not a Storytable {format}: its {manifest} names another format.",
                format=kind.name,
                manifest=MANIFEST,
            )
        )
    if found != kind:
        raise Refusal(
            _("That file is a {found}, not a {format}. {use}", found=found.name, format=kind.name, use=found.use)
        )
    number = manifest.get("version")
    if type(number) is not int or not 0 < number < 10**9:
        raise Damaged(_("{manifest} has no version.", manifest=MANIFEST))
    if number > kind.version:
        raise Refusal(
            _(
                "That {format} has format version {number}, which is newer than this Storytable (version "
                "{version}). Upgrade Storytable.",
                format=kind.name,
                number=number,
                version=kind.version,
            )
        )
    return manifest
