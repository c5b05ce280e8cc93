"""The limits that the host can change in the settings."""

from dataclasses import dataclass

from app.dice import DiceLimits
from app.i18n import _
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
        """The name on one line, with its spaces tidied. Like the methods below, it refuses one that is too long."""
        name = read_name(typed)
        if len(name) > (limit := self.max_name_length):
            raise _too_long(_("A name can have at most {limit:,} characters.", limit=limit), name)
        return name

    def message(self, text: str) -> str:
        if len(text) > (limit := self.max_message_length):
            raise _too_long(_("A message can have at most {limit:,} characters.", limit=limit), text)
        return text

    def note(self, text: str) -> str:
        if len(text) > (limit := self.max_note_length):
            raise _too_long(_("A field of a sheet can have at most {limit:,} characters.", limit=limit), text)
        return text

    def page(self, text: str) -> str:
        if len(text) > (limit := self.max_page_length):
            raise _too_long(_("A page can have at most {limit:,} characters.", limit=limit), text)
        return text


def _too_long(rule: str, text: str) -> Refusal:
    return Refusal(_("{rule} This one has {length:,}.", rule=rule, length=len(text)))
