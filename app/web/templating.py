"""The Jinja environment, and a cache for the output of macros."""

import re
from collections.abc import Callable
from functools import cache
from gettext import NullTranslations
from threading import Lock

from cachetools import LRUCache, cached
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup
from pydantic_core import from_json, to_json

from app.folders import TEMPLATES

Macro = Callable[..., str]


class StripIndentation(Extension):
    """Removes the templates' indentation, which a socket would carry uncompressed."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # After a tag Jinja drops the line break, so there one space must stay.
        return re.sub(r"(?<![%#]})\n +|(?<=\n ) +", lambda found: found[0].strip(" "), source)


def make_environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        extensions=["jinja2.ext.i18n", StripIndentation],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    translations = NullTranslations()
    # The i18n extension adds this method.
    environment.install_gettext_translations(translations, newstyle=True)  # type: ignore[attr-defined]

    as_html = cache(lambda message: Markup(translations.gettext(message)))

    def translate(message: str, /, **params: object) -> Markup:
        """Gives what the extension's own `_` does, in a third of the time, by not asking for the template's context."""
        html = as_html(message)
        return html % params if "%" in message else html

    environment.globals["_"] = translate
    environment.policies["json.dumps_function"] = lambda value: to_json(value).decode()
    environment.policies["json.dumps_kwargs"] = {}
    return environment


def macro_cache(max_characters: int) -> Macro:
    """Makes `cached(macro, *arguments)`, which calls a macro unless a recent call had equal arguments.

    The macro gets its arguments back from the JSON that is their key, so it can show nothing that is not in the key.
    """

    @cached(LRUCache(max_characters, getsizeof=len), lock=Lock())
    def render(macro: Macro, arguments: bytes) -> str:
        return macro(*from_json(arguments))

    return lambda macro, *arguments: render(macro, to_json(arguments))
