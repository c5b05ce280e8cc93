"""An uploaded roster as CSV text, whether it came as that or as a workbook."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from app.features.character_files.cells import quoted
from app.features.character_files.csv_file import NO_HEADINGS
from app.features.character_files.routes import encodings, workbooks
from app.features.character_files.routes.text import WrongEncoding, decoded
from app.rules import Refusal

MAX_BYTES = 10_000_000


@dataclass
class RosterFile:
    data: bytes
    encoding: str
    sheet: str
    """Blank for the first that has a roster."""
    choices: dict[str, Any] = field(default_factory=dict)
    """The other ways of reading it that `text` found. They are part of the answer, and of a refusal too."""

    def text(self, is_roster: Callable[[str], bool]) -> str:
        """It takes a while, and is safe in a thread."""
        return self._sheet(is_roster) if workbooks.is_workbook(self.data) else self._decoded(is_roster)

    def _sheet(self, is_roster: Callable[[str], bool]) -> str:
        sheets = {name: text for name, text in workbooks.sheets_of(self.data, MAX_BYTES).items() if is_roster(text)}
        if not sheets:
            raise Refusal(NO_HEADINGS)
        name = self.sheet or next(iter(sheets))
        self.choices = {"sheet": name, "sheets": list(sheets)}
        if name not in sheets:
            raise Refusal(f"That workbook has no sheet called {quoted(name)} with a roster on it.", field="sheet")
        return sheets[name]

    def _decoded(self, is_roster: Callable[[str], bool]) -> str:
        try:
            return decoded(self.data, self.encoding)
        except WrongEncoding as error:
            if not (offers := encodings.offers(self.data, is_roster)):
                raise Refusal(
                    "That file is neither a workbook nor readable text with a column headed Name. "
                    "Save it as .xlsx, .ods or CSV UTF-8."
                ) from error
            self.choices = {"encodings": offers}
            raise Refusal(f"{error} Choose the encoding in which it reads right.", field="encoding") from error
