"""What a carried thing does on a sheet. With the defaults nothing does anything, so a game can leave all of it out."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from app.i18n import Language, _
from app.rules.moment import S
from app.rules.refusal import Refusal

Stats = Mapping[str, bool | int | str | None]
"""What a thing does, in the game's own terms. They are stored with the thing, so old ones must stay readable."""


class Equipment(NamedTuple):
    """How a thing fits on a sheet."""

    name: str
    """Its key in `Armoury.equipped` while it is in use."""
    slot: str
    """A sheet has one thing in use in each slot."""
    summary: str
    rank: int = 0
    """A new thing is put to use if its slot is free, or holds something of a lower rank."""


class Armoury(Generic[S]):
    fields: tuple[str, ...] = ()
    """The fields of the sheet that `equip` changes."""
    kinds: Sequence[str] = ()
    """Names that `recognise` knows, from which a person can pick what a thing works as."""

    def recognise_in(self, language: Language, name: str, note: str, house_rules: Mapping[str, str]) -> Stats | None:
        """Like `recognise`, for a name that may be in this language."""
        return self.recognise(name, note, house_rules)

    def recognise(self, name: str, note: str, house_rules: Mapping[str, str]) -> Stats | None:
        """The stats of a newly typed thing, or None if it does nothing on a sheet."""
        return None

    def read(self, name: str, stats: Stats) -> Equipment:
        """Refuses stats that are not this game's, since they may come from a file."""
        raise Refusal(_("{name} has stats that this game does not know.", name=name))

    def equipped(self, sheet: S) -> dict[str, Stats]:
        """All that the sheet has in use, by name, however it got there."""
        return {}

    def is_innate(self, sheet: S, name: str) -> bool:
        """Whether something that is `equipped` cannot be handed over, as claws cannot."""
        return False

    def equip(self, sheet: S, name: str, stats: Stats, house_rules: Mapping[str, str]) -> S:
        """The sheet with a thing in use, in place of whatever had its slot. It may refuse."""
        return sheet

    def unequip(self, sheet: S, name: str, stats: Stats) -> S:
        return sheet
