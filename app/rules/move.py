"""Commands that a game adds to the table's own."""

from abc import ABC, abstractmethod
from typing import Annotated, ClassVar, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError

from app.rules.choice import Choice
from app.rules.moment import Moment
from app.rules.validation import refusal_for

Id = Annotated[str, StringConstraints(min_length=1, max_length=100, pattern=r"^[^\x00]*$")]


MAX_VALUES = 2_000


class Sent(BaseModel, ABC):
    """Anything that a seat sends as a command."""

    # A misspelt field must not pass: `visibilty` would make a secret roll public.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    id: Id = Field(description="Of your own making. A repeat gets the first answer and changes nothing.")

    @model_validator(mode="wrap")
    @classmethod
    def _explained(cls, fields: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Errors are put into words here, where the titles of the command's fields are known."""
        try:
            return validate(cls._small_enough(fields))
        except ValidationError as error:
            refusal = refusal_for(error.errors(), cls)
            context = {"detail": str(refusal), "field": refusal.field}
            raise PydanticCustomError("explained", "{detail}", context) from error

    @classmethod
    def _small_enough(cls, fields: object) -> object:
        """pydantic makes an error for every bad item, and half a million of them would hold up the server."""
        pending, count = [fields], 0
        while pending:
            value = pending.pop()
            if isinstance(value, dict | list):
                if (count := count + len(value)) > MAX_VALUES:
                    raise ValueError(f"A command can hold at most {MAX_VALUES:,} values")
                pending += value.values() if isinstance(value, dict) else value
        return fields


class BaseCommand(Sent):
    gm_only: ClassVar[str | None] = None
    """What a player is told that only the GM can do."""
    held_by_pause: ClassVar[bool] = False
    label: ClassVar[str | None] = None
    """What Undo calls it. With none, it is outside undo."""
    ends_turn: ClassVar[bool] = False

    @classmethod
    def type_name(cls) -> str:
        """Empty for a command that only the server can send."""
        return str(get_args(cls.model_fields["type"].annotation)[0]) if "type" in cls.model_fields else ""

    @property
    def about(self) -> str | None:
        """The character whom Undo names."""
        return vars(self).get("character")

    @property
    def subject(self) -> str | None:
        """The id of the log entry that this command is about."""
        return None


class Play(BaseCommand):
    """A command that happens in the story, under the game's rules."""

    held_by_pause = True
    amendable: ClassVar[tuple[Choice, ...]] = ()
    """Those of its `picks` that the GM can change afterwards, keeping the dice."""
    is_check: ClassVar[bool] = False
    """Whether it is a plain check, which can be amended in whatever sways that game's checks."""
    success_matters: ClassVar[bool] = False
    """Whether allowing it a success at a cost changes the table, so that it must be played again."""

    overrule: bool = Field(False, description="GM only: go ahead against the rules. The log says so.")
    confirm: bool = Field(False, description="Go ahead with something that the game asks about first.")


class Move(Play):
    @abstractmethod
    def play(self, moment: Moment) -> None: ...
