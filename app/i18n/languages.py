"""The languages, one for each catalogue in `app/locales`, and putting marked texts into them."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Formatter
from threading import Lock
from typing import Any, Literal, TypeVar, TypeVarTuple, cast

from babel import Locale, lists, numbers

from app.i18n.catalogue import Catalogue, read_context
from app.i18n.text import JOIN, LIST, Event, Text, translator
from app.slow import slow_work

T = TypeVar("T")
Args = TypeVarTuple("Args")
ListStyle = Literal["standard", "or"]

_ENGLISH_NUMBER = re.compile(r"(?P<sign>[+-]?)(?P<digits>[\d,]+(?:\.(?P<decimals>\d+))?)(?P<percent>%?)")
_LOADING = Lock()
_MAX_HEADER = 200


class Language(Formatter):
    def __init__(self, tag: str, locale: str, file: Traversable | None = None) -> None:
        self.tag = tag
        """As in HTML and HTTP: `pt-BR`."""
        self.locale = Locale.parse(locale)
        self._file = file
        self._catalogue: Catalogue | None = None
        self._packages: dict[Traversable, Catalogue] = {}

    @cached_property
    def name(self) -> str:
        """In the language itself."""
        name = Locale.parse(self.tag, sep="-").get_display_name() or self.tag
        return name[0].upper() + name[1:]

    def catalogue(self) -> Catalogue:
        """It is read when it is first needed, so a language that nobody speaks costs nothing."""
        if self._catalogue is None:
            if self._file:
                slow_work()
            with _LOADING:
                self._catalogue = self._catalogue or self._read()
        return self._catalogue

    def _read(self) -> Catalogue:
        catalogue = Catalogue(self.locale, self._file)
        for other in self._packages.values():
            catalogue.add_fallback(other)
        return catalogue

    def add_package(self, folder: Traversable) -> None:
        """Take the messages that ours lacks from an installed game's catalogue, if it has one. Call it at start-up."""
        file = folder / "locales" / str(self.locale) / "LC_MESSAGES" / "messages.po"
        if self._file and file not in self._packages and file.is_file():
            self._packages[file], self._catalogue = Catalogue(self.locale, file), None

    def in_context(self, context: str) -> dict[str, str]:
        """The translations that have this context, without the cost of reading the whole catalogue."""
        if self._file is None:
            return {}
        slow_work()
        found = (read_context(file, context) for file in (*self._packages, self._file))
        return {message: words for each in found for message, words in each.items()}

    def use(self) -> None:
        """Render in this language for the rest of the current task."""
        translator.set(self)

    def run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        """Render in this language for one call."""
        token = translator.set(self)
        try:
            return job(*args)
        finally:
            translator.reset(token)

    def words(self, text: str) -> str:
        """A marked text in this language, as a plain string. What somebody typed stays as it is."""
        if self is ENGLISH or not isinstance(text, Text):
            return str(text)
        try:
            return self._translated(text)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            # An imported log can give a message parameters that only its English wording takes.
            return str(text)

    def _translated(self, text: Text) -> str:
        params = text.params
        if text.key == JOIN:
            return self.words(params["separator"]).join(map(self.words, params["parts"]))
        if text.key == LIST:
            return self.format_list([*map(self.words, params["parts"])], params["style"])
        event = Event.by_key.get(text.key)
        message, plural = (event.message, event.plural) if event else (text.key, text.plural)
        if plural:
            return self.vformat(self.catalogue().ngettext(message, plural, params["count"]), (), params)
        return self.vformat(self.catalogue().gettext(message, text.context), (), params)

    def format_field(self, value: Any, format_spec: str) -> str:
        """Python decides a number's digits, and Babel writes them."""
        if isinstance(value, str):
            return self.words(value)
        english = format(value, format_spec)
        found = _ENGLISH_NUMBER.fullmatch(english)
        if self is ENGLISH or english.isdigit() or not found:
            return english
        amount = Decimal(found["digits"].replace(",", ""))
        if found["percent"]:
            return found["sign"] + numbers.format_percent(amount / 100, locale=self.locale, decimal_quantization=False)
        pattern = ("#,##0" if "," in english else "0") + ("." + "0" * len(found["decimals"]) if "." in english else "")
        return found["sign"] + numbers.format_decimal(amount, pattern, self.locale)

    def format_list(self, parts: Sequence[str], style: ListStyle = "standard") -> str:
        return lists.format_list(parts, style, self.locale)


ENGLISH = Language("en", "en_GB")


def _installed() -> dict[str, Language]:
    found = {folder.name: folder / "LC_MESSAGES" / "messages.po" for folder in (files("app") / "locales").iterdir()}
    others = [Language(name.replace("_", "-"), name, file) for name, file in sorted(found.items()) if file.is_file()]
    return {language.tag: language for language in (ENGLISH, *others)}


LANGUAGES = _installed()
"""By tag."""


def current_language() -> Language:
    """The language of the request or the connection that is being rendered for."""
    return cast(Language, translator.get() or ENGLISH)


def translated(value: T) -> T:
    """A text, or JSON with texts in it, in the current language."""
    language = current_language()
    return value if language is ENGLISH else cast(T, _in_language(value, language))


def _in_language(value: object, language: Language) -> object:
    if isinstance(value, Text):
        return language.words(value)
    if isinstance(value, dict):
        return {key: _in_language(item, language) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_in_language(item, language) for item in value]
    return value


def best_language(accept_language: str) -> Language:
    """The first that an `Accept-Language` header prefers. Another region's will do, as `pt-BR` does for `pt-PT`."""
    for tag in _preferred(accept_language[:_MAX_HEADER]):
        alike = [each for each in LANGUAGES.values() if each.locale.language == tag.partition("-")[0]]
        if alike:
            return next((each for each in alike if each.tag.lower() == tag), alike[0])
    return ENGLISH


@lru_cache(maxsize=256)
def _preferred(header: str) -> tuple[str, ...]:
    found = re.findall(r"([a-z][a-z0-9-]*)\s*(?:;\s*q=([01](?:\.\d*)?))?\s*(?:,|$)", header.lower())
    weights = {tag: float(weight or 1) for tag, weight in reversed(found)}
    return tuple(sorted((tag for tag, _weight in found if weights[tag]), key=lambda tag: -weights[tag]))
