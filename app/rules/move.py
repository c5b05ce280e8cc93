"""Commands that a game adds to the table's own."""

from abc import ABC, abstractmethod
from typing import Annotated, ClassVar, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from app.rules.choice import Choice
from app.rules.scene import Scene

Id = Annotated[str, StringConstraints(min_length=1, max_length=100, pattern=r"^[^\x00]*$")]


class Intent(BaseModel, ABC):
    # A misspelt field must not pass: `visibilty` would make a secret roll public.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    gm_only: ClassVar[str | None] = None
    """What a player is told that only the GM can do."""
    held_by_pause: ClassVar[bool] = False
    label: ClassVar[str | None] = None
    """What Undo calls it. With none, it is outside undo."""

    id: Id = Field(description="Of your own making. A repeat gets the first answer and changes nothing.")

    @classmethod
    def type_name(cls) -> str:
        name: str = get_args(cls.model_fields["type"].annotation)[0]
        return name

    @property
    def subject(self) -> str | None:
        """The id of the log entry that this command is about."""
        return None


class Play(Intent):
    """A command that happens in a scene, under the game's rules."""

    held_by_pause = True
    amendable: ClassVar[tuple[Choice, ...]] = ()
    """Those of its `picks` that the GM can change afterwards, keeping the dice."""
    success_matters: ClassVar[bool] = False
    """Whether allowing it a success at a cost changes the table, so that it must be played again."""

    overrule: bool = Field(False, description="GM only: go ahead against the rules. The log says so.")
    confirm: bool = Field(False, description="Go ahead with something that the game asks about first.")


class Move(Play):
    @abstractmethod
    def play(self, scene: Scene) -> None: ...
