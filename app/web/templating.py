"""The Jinja environment, and a cache for the output of macros."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from gettext import NullTranslations
from pathlib import Path
from threading import Lock

from cachetools import FIFOCache
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup, escape
from pydantic_core import to_json

from app.folders import TEMPLATES
from app.imaging import formats
from app.web.package_files import PackageLoader

Macro = Callable[..., str]


class StripIndentation(Extension):
    """Removes the templates' indentation, which a socket would carry uncompressed."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # After a tag Jinja drops the line break, so there one space must stay.
        return re.sub(r"(?<![%#]})\n +|(?<=\n ) +", lambda found: found[0].strip(" "), source)


def make_environment(game_folders: Mapping[str, Path] | None = None) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([FileSystemLoader(TEMPLATES), PackageLoader(game_folders or {})]),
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

    @lru_cache(maxsize=4_096, typed=True)
    def translate(message: str, /, **params: object) -> Markup:
        """Gives what the extension's own `_` does, but does not ask for the template's context, so it can be cached."""
        return Markup(translations.gettext(message)) % params

    environment.globals.update(_=translate, command_attributes=command)
    environment.globals.update(picture_types=formats.ACCEPT, picture_formats=formats.NAMES)
    environment.policies["json.dumps_function"] = lambda value: to_json(value).decode()
    environment.policies["json.dumps_kwargs"] = {}
    return environment


def macro_cache(max_characters: int) -> Macro:
    """Makes `cached(macro, *arguments)`, which calls a macro unless a recent call had the same arguments as JSON."""
    kept, lock = FIFOCache[tuple[Macro, bytes], str](max_characters, getsizeof=len), Lock()

    def cached(macro: Macro, *arguments: object) -> str:
        try:
            return kept[key := (macro, to_json(arguments))]
        except KeyError:
            html = macro(*arguments)
        # cachetools raises for a value that is larger than the whole cache.
        with lock, suppress(ValueError):
            kept[key] = html
        return html

    return cached


def command(type: str, **fields: object) -> Markup:
    """The attributes that make a button, form or field send a command. It is no macro, since most pushes have some."""
    values = to_json(fields).decode().replace("&", "&amp;").replace("<", "&lt;").replace("'", "&#39;")
    attribute = f'data-command="{escape(type)}"'
    return Markup(f"{attribute} data-with='{values}'" if fields else attribute)
