"""The kinds of command. The other kind, `Move`, is in `app.rules`, since games define moves too."""

import operator
from abc import abstractmethod
from collections.abc import Iterable
from functools import reduce
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

from app.engine.fields import per_type
from app.engine.model import Seat
from app.engine.transaction import Transaction
from app.i18n import LANGUAGES, Language, _, listed
from app.rules import BaseCommand, Id


def one_of(models: Iterable[type[BaseModel]]) -> Any:
    """An annotation that picks among models by their `type`."""
    return Annotated[reduce(operator.or_, models), Field(discriminator="type")]


@per_type
def command_key(kind: type[BaseCommand]) -> str:
    """What undo steps call a command: its `type`, or the name of its class if only the server sends it."""
    return kind.type_name() or kind.__name__


class Command(BaseCommand):
    """The usual kind of command: it changes the table directly, in the name of the seat that sent it."""

    confirm: bool | None = Field(
        None, description="True answers a refusal's question. With false, a GM is also asked before uncovering the map."
    )

    @abstractmethod
    def apply(self, tx: Transaction, actor: Seat) -> None: ...

    def given(self, *names: str) -> dict[str, Any]:
        """The values of the named fields that were not left out or null."""
        return {name: value for name in names if (value := getattr(self, name)) is not None}


def _known_language(tag: str) -> str:
    if tag not in LANGUAGES:
        raise ValueError(_("The language must be {tags}.", tags=listed(LANGUAGES, "or")))
    return tag


LanguageTag = Annotated[Id, AfterValidator(_known_language)]


class CommandInLanguage(Command):
    """A command whose words depend on a language, as Force does. A page sends the one that it is in."""

    language: LanguageTag = Field(default="en", description="The language of its words, such as `pt-BR`.")

    @property
    def typed_in(self) -> Language:
        return LANGUAGES[self.language]


class AnonymousCommand(BaseCommand):
    """A command that is never told who sent it and leaves no receipt, so it must be harmless to repeat.

    Any seat can send it at any time, and it cannot be undone: the class attributes of `BaseCommand` do not apply.
    """

    @abstractmethod
    def apply(self, tx: Transaction) -> None: ...


class XCard(BaseModel):
    """Pause every screen. Nothing records who sent it, and it is never limited or held."""

    # Not a `BaseCommand`, which would refuse a tap that has an unknown field.
    id: Id
    type: Literal["x_card"]
