"""The base class of all commands, and `Move`, the kind that a game can add."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import ClassVar, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError

from app.i18n import _
from app.rules.choice import Choice
from app.rules.ids import Id
from app.rules.moment import Moment
from app.rules.sheet import Sheet
from app.rules.validation import refusal_for

MAX_VALUES = 2_000


class BaseCommand(BaseModel, ABC):
    """What all commands share. Subclass `Command`, `Move` or `AnonymousCommand`."""

    # A misspelt field must not pass: `visibilty` would make a secret roll public.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    gm_only: ClassVar[str] = ""
    """The refusal that a player gets, as a whole sentence. Empty if players may send the command."""
    label: ClassVar[str | None] = None
    """What the Undo button calls the command. Without one, it cannot be undone."""
    held_by_pause: ClassVar[bool] = False
    allowed_when_archived: ClassVar[bool] = False
    """For commands that end a pause or a handout, or that change who can read the campaign."""
    ends_turn: ClassVar[bool] = False

    id: Id = Field(description="Of your own making. A repeat gets the first answer and changes nothing.")

    @classmethod
    def type_name(cls) -> str:
        """The value of the `type` field. Empty for a command that only the server can send."""
        return str(get_args(cls.model_fields["type"].annotation)[0]) if "type" in cls.model_fields else ""

    @property
    def about(self) -> str | None:
        """The id of the character that the Undo button names."""
        return vars(self).get("character")

    @property
    def subject(self) -> str | None:
        """The id of a log entry that the command needs. It is loaded into `Transaction.subject`."""
        return None

    @model_validator(mode="wrap")
    @classmethod
    def _explain_errors(cls, fields: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Errors are put into words here, where the titles of the command's fields are known."""
        try:
            _check_size(fields)
            return validate(fields)
        except ValidationError as error:
            refusal = refusal_for(error.errors(), cls)
            context = {"detail": refusal.detail, "field": refusal.field}
            raise PydanticCustomError("explained", "{detail}", context) from error


class Move(BaseCommand):
    """A command that happens in the story, under the game's rules. It can be previewed, and the GM can overrule it."""

    held_by_pause = True
    amendable: ClassVar[tuple[Choice, ...]] = ()
    """The choices in the move's `picks` that the GM can change afterwards, keeping the dice."""
    is_check: ClassVar[bool] = False
    """Whether the move is a plain check, so that the GM can amend any of the game's choices for checks."""
    success_matters: ClassVar[bool] = False
    """Whether success changes the table, so that a failure ruled a success at a cost must be played again."""

    overrule: bool = Field(False, description="GM only: go ahead against the rules. The log says so.")
    confirm: bool = Field(False, description="Go ahead with something that the game asks about first.")

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: object) -> None:
        # A game may give just the end of the sentence, such as "grant a level".
        if cls.gm_only and not cls.gm_only.endswith("."):
            cls.gm_only = _("Only the GM can {do_this}.", do_this=cls.gm_only)

    def targets_optional(self, sheet: type[Sheet]) -> bool:
        """Whether the move works with `targets` and without, so that an amendment can add some or take all away."""
        return False

    def uses(self, choice: Choice, sheet: type[Sheet]) -> bool:
        """Whether one of the game's choices for checks matters to this move, so that an amendment offers it."""
        return choice.sways

    def as_check(self, sheet: Sheet) -> str | None:
        """The stat of a `check` that does all that this move does, so that the log can offer it again."""
        return None

    @abstractmethod
    def play(self, moment: Moment) -> None: ...

    def prepare(self, moment: Moment) -> Callable[[], None]:
        """Make the move's checks, and return the rest of `play`. A forecast checks once and calls the rest often.

        So the checks must roll no dice, change no sheet, and not depend on the clock or on a target's `harm`.
        """
        return partial(self.play, moment)


def _check_size(fields: object) -> None:
    """pydantic makes an error for every bad item, and half a million of them would hold up the server."""
    pending, count = [fields], 0
    while pending:
        value = pending.pop()
        if isinstance(value, dict | list):
            if (count := count + len(value)) > MAX_VALUES:
                raise ValueError(_("A command can hold at most {limit:,} values.", limit=MAX_VALUES))
            pending += value.values() if isinstance(value, dict) else value
