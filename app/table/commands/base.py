"""What all commands share."""

from abc import ABC, abstractmethod
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from app.rules import Forbidden, Missing, Stale
from app.table.action import Action
from app.table.records import Character, Seat

Id = Annotated[str, StringConstraints(min_length=1, max_length=100, pattern=r"^[^\x00]*$")]


class Command(BaseModel, ABC):
    # A misspelt field must not pass: `visibilty` would make a secret roll public.
    model_config = ConfigDict(frozen=True, extra="forbid")

    gm_only: ClassVar[str | None] = None
    """What a player is told that only the GM can do."""
    held_by_pause: ClassVar[bool] = False

    id: Id = Field(description="Of your own making. A repeat gets the first answer and changes nothing.")

    @property
    def subject(self) -> str | None:
        """The id of the log entry that this command is about."""
        return None

    def run(self, action: Action, actor: Seat) -> None:
        if self.gm_only and not actor.gm:
            raise Forbidden(f"Only the GM can {self.gm_only}.")
        if self.held_by_pause:
            require_play(action)
        self.apply(action, actor)

    @abstractmethod
    def apply(self, action: Action, actor: Seat) -> None: ...


def require_play(action: Action) -> None:
    if action.table.pause:
        raise Stale("The table is paused. Play goes on when the GM resumes.")


def playable(action: Action, actor: Seat, character_id: str) -> Character:
    """A character that the actor may act for."""
    character = action.table.characters.get(character_id)
    if character and (actor.gm or character.played_by(actor)):
        return character
    if character and character.shown:
        raise Forbidden(f"{character.name} is not your character.")
    raise Missing("There is no such character at this table.")


def seated(action: Action, seat_id: str) -> Seat:
    if seat_id not in action.table.seats:
        raise Missing("There is no such seat at this table.")
    return action.table.seats[seat_id]
