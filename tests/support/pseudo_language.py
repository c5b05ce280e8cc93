"""A language that is English with an accent on every letter, and a third longer.

Any plain letters on its pages were typed by someone, or are a text that is not marked. Run this module in place of
`storytable`, to see the pages in it: `uv run python -m tests.support.pseudo_language serve`.
"""

import re
import sys
from importlib.resources import files
from io import BytesIO
from string import ascii_letters

from babel.messages.pofile import read_po, write_po

from app.cli import main
from app.i18n import LANGUAGES, Language
from tests.support.server import Server

# Browsers and Babel must know the tag, and Esperanto has no catalogue.
TAG = "eo"
_ACCENTS = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķļɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
_KEPT = re.compile(r"(\{[^{}]*\}|%\(\w+\)[sd]|%%|<[^>]+>|&\w+;)")


def accented(english):
    """Each word grows, so that lines break where they would in a real language."""

    def grown(word):
        return (word[0] + word[0][-1].lower() * round(len(word[0]) / 3)).translate(_ACCENTS)

    parts = _KEPT.split(english)
    return "".join(part if at % 2 else re.sub("[A-Za-z]+", grown, part) for at, part in enumerate(parts))


class _CatalogueFile:
    """It has the messages of the Spanish catalogue, which a test keeps current."""

    def open(self, mode):
        with (files("app") / "locales/es/LC_MESSAGES/messages.po").open(mode) as file:
            catalogue = read_po(file)
        for message in filter(lambda message: message.id, catalogue):
            message.string = tuple(map(accented, message.id)) if message.pluralizable else accented(message.id)
        write_po(written := BytesIO(), catalogue, width=None)
        return BytesIO(written.getvalue())


PSEUDO = Language(TAG, TAG, _CatalogueFile())


class PseudoServer(Server):
    program = (sys.executable, "-m", __name__)


if __name__ == "__main__":
    LANGUAGES[TAG] = PSEUDO
    main()
