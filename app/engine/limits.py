"""How much a table takes. Each limit is a setting."""

from dataclasses import dataclass

from app.dice import DiceLimits
from app.rules import Refusal, read_name


@dataclass(frozen=True, slots=True)
class Limits:
    max_seats: int = 100
    max_characters: int = 2_000
    max_name_length: int = 100
    max_message_length: int = 4_000
    max_note_length: int = 20_000
    max_page_length: int = 200_000
    max_stored_bytes: int = 2_000_000_000
    dice: DiceLimits = DiceLimits()  # noqa: RUF009 - frozen

    def name(self, typed: object) -> str:
        return _within(read_name(typed), self.max_name_length, "A name")

    def message(self, text: str) -> str:
        return _within(text, self.max_message_length, "A message")

    def note(self, text: str) -> str:
        return _within(text, self.max_note_length, "A field of a sheet")

    def page(self, text: str) -> str:
        return _within(text, self.max_page_length, "A page")


def _within(text: str, limit: int, what: str) -> str:
    if len(text) > limit:
        raise Refusal(f"{what} can have at most {limit:,} characters. This one has {len(text):,}.")
    return text
