"""The words that users read: marking them, storing them, and giving each reader their own language.

    raise Refusal(_("{name} is not your character.", name=character.name))

Commands and views only mark texts. They are translated as they leave the server, so what is stored and what is shared
between viewers never depends on anyone's language. See docs/translating.md.
"""

from app.i18n.languages import ENGLISH, LANGUAGES, Language, best_language, current_language, translated
from app.i18n.marking import _, join, listed, ngettext, number, pgettext
from app.i18n.stored import StoredText, dump, load
from app.i18n.text import Event, Text

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Event",
    "Language",
    "StoredText",
    "Text",
    "_",
    "best_language",
    "current_language",
    "dump",
    "join",
    "listed",
    "load",
    "ngettext",
    "number",
    "pgettext",
    "translated",
]
