"""A marked text, and the events that the log stores."""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any, ClassVar, Protocol

from markupsafe import escape

JOIN, LIST = "join", "list"
"""The keys of the texts that are put together from `parts`."""


class Translator(Protocol):
    def words(self, text: str) -> str: ...


translator: ContextVar[Translator | None] = ContextVar("translator", default=None)
"""The language that is being rendered. Use `current_language`, `Language.run` and `Language.use`."""


class Text(str):
    """An English string that keeps the message and the parameters which it was made from."""

    __slots__ = ("context", "key", "params", "plural")

    key: str
    """An event's key, or else the gettext message."""
    plural: str | None
    context: str | None
    """Tells two senses of one English message apart."""
    params: Mapping[str, Any]

    def __html__(self) -> str:
        """Jinja calls this to escape a value, so a template shows a text in its reader's language."""
        language = translator.get()
        return escape(language.words(self) if language else str(self))


def new_text(
    english: str, key: str, params: Mapping[str, Any], plural: str | None = None, context: str | None = None
) -> Text:
    text = Text(english)
    text.key, text.params, text.plural, text.context = key, params, plural, context
    return text


class Event:
    """Something that the log can say. Only its key and parameters are stored, so never change a released key.

    JOINED = Event("seat.joined", "{name} joined the table.")
    tx.notice(JOINED(name=seat.name))
    """

    by_key: ClassVar[dict[str, "Event"]] = {}

    def __init__(self, key: str, message: str, plural: str | None = None) -> None:
        self.key, self.message, self.plural = key, message, plural
        self.stores_wording = False
        """Whether the log keeps the message too. An installed game's events do, since an update may drop them."""
        if Event.by_key.setdefault(key, self).message != message:
            raise ValueError(f"Two events have the key {key}.")

    def __call__(self, **params: object) -> Text:
        """With a `plural`, the parameter `count` picks the wording."""
        return new_text(self.wording(params).format_map(params), self.key, params)

    def wording(self, params: Mapping[str, object]) -> str:
        return self.plural if self.plural and params["count"] != 1 else self.message
