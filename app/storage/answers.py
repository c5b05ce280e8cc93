"""A command's answer as its receipt holds it, so that a repeat is answered in its own reader's language."""

from typing import Any

from app.engine.log import in_words
from app.i18n import Text, dump

# No id or name of a field has a dollar sign.
_TEXT = "$text"


def dump_answer(value: Any) -> Any:
    if isinstance(value, Text):
        return {_TEXT: dump(value)}
    if isinstance(value, dict):
        return {key: dump_answer(item) for key, item in value.items()}
    return [dump_answer(item) for item in value] if isinstance(value, list | tuple) else value


def load_answer(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return [load_answer(item) for item in stored] if isinstance(stored, list) else stored
    return in_words(stored[_TEXT]) if _TEXT in stored else {key: load_answer(item) for key, item in stored.items()}
