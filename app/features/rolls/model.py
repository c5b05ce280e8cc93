"""Rolls that are waiting to be made, damage that is waiting to be dealt, and long tasks."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from app.dice import Visibility
from app.engine import Key, Limits, Listed, Name, Ref, record
from app.engine.log import StoredEvent, in_words
from app.engine.records import LongText, limited
from app.features.characters.model import Character
from app.rules import StatName, _

MAX_GM_REQUESTS = 200
"""The requests that the rules make come on top of these."""

MAX_OFFERS = 100
"""Of public ones, and again of secret ones."""

Faces = tuple[tuple[int, int], ...]
"""Dice as they fell: sides and value."""


@record(table="asks", limit=lambda limits: MAX_GM_REQUESTS + 10 * limits.max_characters, undo_name="Ask")
class RollRequest(Listed):
    """A check that a character has been asked for."""

    character: Annotated[str, Ref(Character, foreign_key=True)]
    stat: StatName
    picks: Mapping[Key, Key]
    reason: Annotated[LongText, limited(Limits.message)] = ""
    purpose: str = ""
    """Set by the rules when they call for the roll, and empty when the GM does."""
    visibility: Visibility = "public"
    event: StoredEvent | None = None
    """The reason again, if any of its words are the server's."""

    @property
    def why(self) -> str:
        return in_words(self.event or self.reason)


@record(table="damage_offers", limit=2 * MAX_OFFERS)
class DamageOffer(Listed):
    """Damage from a roll, which waits for the GM or the target's player to deal it."""

    character: Annotated[str, Ref(Character, foreign_key=True)]
    meter: Key
    points: Annotated[int, Field(ge=1, le=1_000_000)]
    cause: Annotated[str, Field(max_length=300)]
    public: bool
    """Whether everyone could read the roll. If not, only the GMs get the offer."""


@record(
    table="tasks",
    limit=20,
    missing=_("There is no such task."),
    too_many=lambda limit: _("At most {limit} tasks can be under way. Close one first.", limit=limit),
)
class Task(Listed):
    """Long work towards a target, which everyone can watch. Each attempt takes `seconds` of story time."""

    name: Name
    target: Annotated[int, Field(ge=1, le=2**30)]
    seconds: Annotated[int, Field(ge=0, le=2**30)]
    progress: int = 0
