"""One language's gettext catalogue."""

import hashlib
from gettext import GNUTranslations, NullTranslations
from importlib.resources.abc import Traversable
from io import BytesIO, StringIO

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# Every plural category that has whole numbers has one among these.
_SAMPLE_COUNTS = (*range(1, 102), 0, 1_000_000)


class Catalogue:
    """A message that is missing, empty or marked fuzzy stays in English."""

    def __init__(self, locale: Locale, file: Traversable | None) -> None:
        self._translations = NullTranslations()
        self._plural_category = locale.plural_form
        self._samples = {locale.plural_form(count): count for count in reversed(_SAMPLE_COUNTS)}
        self.version = ""
        """It changes with the file."""
        self.for_scripts: dict[str, str | dict[str, str]] = {}
        """The messages that `core/i18n.js` looks up. A plural has a form for each category of `Intl.PluralRules`."""
        if file:
            self._read(file)

    def gettext(self, message: str, context: str | None = None) -> str:
        if context:
            return self._translations.pgettext(context, message)
        # gettext keeps the catalogue's header under the empty message.
        return message and self._translations.gettext(message)

    def ngettext(self, singular: str, plural: str, count: float) -> str:
        # gettext takes whole numbers, so a fraction stands for one of its category, or else for a usual plural.
        whole = count if isinstance(count, int) else self._samples.get(self._plural_category(count), 2)
        return self._translations.ngettext(singular, plural, whole)

    def add_fallback(self, other: "Catalogue") -> None:
        self._translations.add_fallback(other._translations)

    def _read(self, file: Traversable) -> None:
        with file.open("rb") as source:
            content = source.read()
        self.version = hashlib.blake2s(content, digest_size=8).hexdigest()
        messages = read_po(BytesIO(content), ignore_obsolete=True)
        write_mo(compiled := BytesIO(), messages)
        self._translations = GNUTranslations(BytesIO(compiled.getvalue()))
        for message in messages:
            if not any(path.endswith(".js") for path, _line in message.locations):
                continue
            if isinstance(english := message.id, str):
                if (words := self.gettext(english)) != english:
                    self.for_scripts[english] = words
            else:
                forms = {name: self.ngettext(english[0], english[1], count) for name, count in self._samples.items()}
                self.for_scripts[english[0]] = {"other": self.ngettext(english[0], english[1], 2), **forms}


def read_context(file: Traversable, context: str) -> dict[str, str]:
    with file.open("rb") as source:
        entries = source.read().decode().replace("\r\n", "\n").split("\n\n")
    wanted = "\n\n".join(entry for entry in entries if f'msgctxt "{context}"' in entry)
    messages = read_po(StringIO(wanted), ignore_obsolete=True)
    return {str(each.id): str(each.string) for each in messages if each.id and each.string and not each.fuzzy}
