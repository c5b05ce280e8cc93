"""An uploaded roster as CSV text, whether it came as that or as a workbook."""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from app.features.character_files.cells import quoted
from app.features.character_files.csv_file import MAX_COLUMNS, MAX_LINES, NO_HEADINGS
from app.features.character_files.encodings import WrongEncoding, decoded, offers
from app.i18n import _, join
from app.rules import Refusal

MAX_BYTES, MAX_UNPACKED_BYTES = 10_000_000, 50_000_000
TIMEOUT_SECONDS = 15
_SCRIPT = Path(__file__).with_name("workbook_process.py")


@dataclass
class RosterFile:
    data: bytes
    encoding: str
    sheet: str
    """Which sheet of a workbook to read. If blank, the first that has a roster."""
    choices: dict[str, Any] = field(default_factory=dict)
    """The other ways of reading the file that `text` found. They are part of the answer, and of a refusal too."""

    def text(self, is_roster: Callable[[str], bool]) -> str:
        """The roster as CSV. It blocks, so call it in a thread."""
        return self._sheet(is_roster) if is_workbook(self.data) else self._decoded(is_roster)

    def _sheet(self, is_roster: Callable[[str], bool]) -> str:
        sheets = {name: text for name, text in _sheets_of(self.data).items() if is_roster(text)}
        if not sheets:
            raise Refusal(NO_HEADINGS)
        name = self.sheet or next(iter(sheets))
        self.choices = {"sheet": name, "sheets": list(sheets)}
        if name not in sheets:
            raise Refusal(
                _("That workbook has no sheet called {name} with a roster on it.", name=quoted(name)), field="sheet"
            )
        return sheets[name]

    def _decoded(self, is_roster: Callable[[str], bool]) -> str:
        try:
            return decoded(self.data, self.encoding)
        except WrongEncoding as error:
            if not (readable := offers(self.data, is_roster)):
                raise Refusal(
                    _(
                        "That file is neither a workbook nor readable text with a column headed Name. "
                        "Save it as .xlsx, .ods or CSV UTF-8."
                    )
                ) from error
            self.choices = {"encodings": readable}
            detail = join(" ", [error.detail, _("Choose the encoding in which it reads right.")])
            raise Refusal(detail, field="encoding") from error


def is_workbook(data: bytes) -> bool:
    """Whether a file is a zip, as .xlsx and .ods are, or the container of .xls and of any workbook with a password."""
    return data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))


def _sheets_of(data: bytes) -> dict[str, str]:
    """Each sheet of a workbook as CSV, by name and in order."""
    # -P keeps the script's folder off the path, where our modules could hide a library's.
    program = [sys.executable, "-P", str(_SCRIPT), *map(str, (MAX_UNPACKED_BYTES, MAX_BYTES, MAX_LINES, MAX_COLUMNS))]
    most = {"lines": MAX_LINES, "columns": MAX_COLUMNS}
    try:
        finished = subprocess.run(program, input=data, capture_output=True, timeout=TIMEOUT_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        detail = _(
            "That file cannot be opened as a workbook: it has a password, or is damaged, too large or of another kind. "
            "Copy the roster, of at most {lines:,} lines and {columns} columns, to a new workbook or CSV file.",
            **most,
        )
        raise Refusal(detail) from error
    answer = json.loads(finished.stdout)
    match answer.get("limit"):
        case ["unpacked"]:
            raise Refusal(_("A workbook can unpack to at most {limit:,} bytes.", limit=MAX_UNPACKED_BYTES))
        case ["cells"]:
            raise Refusal(_("A workbook’s cells can hold at most {limit:,} characters in all.", limit=MAX_BYTES))
        case ["sheet", name]:
            raise Refusal(
                _(
                    "A roster can have at most {lines:,} lines and {columns} columns, and the sheet “{name}” has more.",
                    name=name,
                    **most,
                )
            )
    return dict(answer["sheets"])
