"""The messages in the source, and the catalogues in `app/locales`."""

import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.pofile import read_po

from tests.i18n.source import ROOT

EXTRACT = "pybabel extract -F pyproject.toml --add-location=file -o messages.pot app templates static/js"
FILES = {path.parts[-3]: path for path in sorted(ROOT.glob("app/locales/*/LC_MESSAGES/messages.po"))}


@cache
def extracted():
    with TemporaryDirectory() as folder:
        pot = Path(folder) / "messages.pot"
        arguments = [str(pot) if word == pot.name else word for word in EXTRACT.split()[1:]]
        subprocess.run([sys.executable, "-m", "babel.messages.frontend", "-q", *arguments], cwd=ROOT, check=True)
        with pot.open("rb") as file:
            return read_po(file)


@cache
def catalogue(locale):
    with FILES[locale].open("rb") as file:
        return read_po(file, abort_invalid=True)


def messages(of):
    """Without the header."""
    return [message for message in of if message.id]


def forms(text):
    """A message's or a translation's singular and plurals."""
    return (text,) if isinstance(text, str) else tuple(text)
