"""Marked texts as JSON, for the log and for undo steps."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from app.i18n.marking import join, listed, ngettext
from app.i18n.text import JOIN, LIST, Event, Text, new_text

StoredText = str | dict[str, Any]
"""A plain string, or the `key` and `params` of a `Text`."""

_PLACEHOLDER = re.compile(r"\{(\w+)(?::\+?,?(?:\.\d\d?)?[fg%]?)?\}")
# Without these limits, nested messages that repeat their parts could turn a small imported file into gigabytes.
_MAX_SEPARATOR = 20
_MAX_REPEATED = 1_000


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
    if text.context:
        stored["context"] = text.context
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
        if key == JOIN:
            if len(params["separator"]) > _MAX_SEPARATOR:
                raise ValueError("A stored separator is too long")
            return join(**params)
        if key == LIST:
            return listed(**params)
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
        if plural:
            return ngettext(key, plural, params["count"], **params)
        if not isinstance(context := stored.get("context"), str | None):
            raise ValueError("A stored context is not a string")
        return new_text(key.format_map(params), key, params, context=context)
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
