"""Marking the words that users read, so that gettext can find them and each reader can get their own language.

    raise Refusal(_("{name} is not your character.", name=character.name))

Mark whole sentences. Put them together with `join`, since an f-string or `+` gives a plain string that cannot be
translated. Only English exists so far.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

StoredText = str | dict[str, Any]
"""A plain string, or the `key` and `params` of a `Text`."""

_JOIN = "join"
_PLACEHOLDER = re.compile(r"\{(\w+)(?::\+?,?(?:\.\d\d?)?[fg%]?)?\}")
# Without these limits, nested messages that repeat their parts could turn a small imported file into gigabytes.
_MAX_SEPARATOR = 20
_MAX_REPEATED = 1_000


class Text(str):
    """An English string that keeps the message and the parameters which it was made from."""

    __slots__ = ("key", "params", "plural")

    key: str
    """An event's key, or else the gettext message."""
    plural: str | None
    params: Mapping[str, Any]


def _(message: str, /, **params: object) -> Text:
    """A message with `{name}` placeholders. A parameter is a string, a number or another `Text`."""
    return _text(message.format_map(params), message, None, params)


def ngettext(singular: str, plural: str, count: float, /, **params: object) -> Text:
    """A message whose wording depends on a number, which it can show as `{count}`."""
    params["count"] = count
    return _text((singular if count == 1 else plural).format_map(params), singular, plural, params)


def join(separator: str, parts: Iterable[str]) -> Text:
    """Like `str.join`, but each part can still be translated."""
    listed = list(parts)
    return _text(separator.join(listed), _JOIN, None, {"separator": separator, "parts": listed})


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
        return _text(self.wording(params).format_map(params), self.key, None, params)

    def wording(self, params: Mapping[str, object]) -> str:
        return self.plural if self.plural and params["count"] != 1 else self.message


def dump(text: Any) -> Any:
    """A `Text` as JSON with its key and parameters. Any other value is returned as it is."""
    if isinstance(text, list):
        return [dump(part) for part in text]
    if not isinstance(text, Text):
        return text
    stored: dict[str, Any] = {"key": text.key}
    if text.params:
        stored["params"] = {name: dump(value) for name, value in text.params.items()}
    if text.plural:
        stored["plural"] = text.plural
    if (event := Event.by_key.get(text.key)) and event.stores_wording:
        stored["wording"] = event.wording(text.params)
    return stored


def load(stored: Any) -> Any:
    """The reverse of `dump`. Raises `ValueError` for JSON that `dump` cannot have made."""
    if isinstance(stored, list):
        return [load(part) for part in stored]
    if not isinstance(stored, dict):
        return stored
    try:
        key, plural = stored["key"], stored.get("plural")
        params = {name: load(value) for name, value in stored.get("params", {}).items()}
        if key == _JOIN:
            if len(params["separator"]) > _MAX_SEPARATOR:
                raise ValueError("A stored separator is too long")
            return join(**params)
        if key in Event.by_key:
            try:
                return Event.by_key[key](**params)
            except (LookupError, TypeError, ValueError):
                if "wording" not in stored:
                    raise
        if "wording" in stored:
            key = stored["wording"]
        for message in (key, plural) if plural else (key,):
            _check_stored(message, params)
        return ngettext(key, plural, params["count"], **params) if plural else _(key, **params)
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError) as error:
        raise ValueError("A stored message does not match its parameters") from error


def _check_stored(message: str, params: Mapping[str, object]) -> None:
    # The message may come from an imported file, and `format` would follow `{name.attribute}`.
    if "{" in _PLACEHOLDER.sub("", message):
        raise ValueError("A stored message has a placeholder that is not a plain name")
    names = _PLACEHOLDER.findall(message)
    if len(names) > len(set(names)):
        repeated = sum((uses - 1) * len(str(params[name])) for name, uses in Counter(names).items())
        if repeated > _MAX_REPEATED:
            raise ValueError("A stored message repeats too much")


def _text(english: str, key: str, plural: str | None, params: Mapping[str, Any]) -> Text:
    text = Text(english)
    text.key, text.plural, text.params = key, plural, params
    return text
