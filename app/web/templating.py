"""The Jinja environments, and a cache for the output of macros."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock

from cachetools import FIFOCache
from jinja2 import BytecodeCache, ChoiceLoader, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape
from pydantic_core import to_json

from app.folders import TEMPLATES
from app.i18n import ENGLISH, Language, Text
from app.imaging import formats
from app.web.package_files import PackageLoader
from app.web.responses import json_for_reader

Macro = Callable[..., str]


class StripIndentation(Extension):
    """Removes the templates' indentation, which a socket would carry uncompressed."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # After a tag Jinja drops the line break, so there one space must stay.
        return re.sub(r"(?<![%#]})\n +|(?<=\n ) +", lambda found: found[0].strip(" "), source)


class CompiledTemplates(BytecodeCache):
    """Lets the environments of all the languages share the work of compiling."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := self._code.get(bucket.key):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


def make_environment(
    game_folders: Mapping[str, Path] | None = None,
    language: Language = ENGLISH,
    compiled: CompiledTemplates | None = None,
) -> Environment:
    """Each language has its own, since an environment keeps the top-level variables of the templates it imports."""
    environment = Environment(
        loader=ChoiceLoader([FileSystemLoader(TEMPLATES), PackageLoader(game_folders or {})]),
        extensions=["jinja2.ext.i18n", StripIndentation],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
        bytecode_cache=compiled,
    )
    _install_language(environment, language)
    environment.globals.update(command_attributes=command, picture_types=formats.ACCEPT, picture_formats=formats.NAMES)
    environment.policies["json.dumps_function"] = lambda value: json_for_reader(value).decode()
    environment.policies["json.dumps_kwargs"] = {}
    return environment


def _install_language(environment: Environment, language: Language) -> None:
    catalogue = language.catalogue()
    # The i18n extension adds this method.
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        catalogue.gettext,
        catalogue.ngettext,
        newstyle=True,
        pgettext=lambda context, message: catalogue.gettext(message, context),
    )

    @lru_cache(maxsize=4_096, typed=True)
    def fill_in(message: str, /, **params: object) -> Markup:
        """Gives what the extension's own `_` does, but does not ask for the template's context, so it can be cached."""
        return Markup(catalogue.gettext(message)) % params

    def translate(message: str, /, **params: object) -> Markup:
        """Two texts can be equal in English alone, so parameters are translated before they become a cache's key."""
        for name, value in params.items():
            if isinstance(value, Text | float):
                params[name] = language.format_field(value, "")
        return fill_in(message, **params)

    words = catalogue.for_scripts and htmlsafe_json_dumps(catalogue.for_scripts, lambda value: to_json(value).decode())
    environment.globals.update(_=fill_in if language is ENGLISH else translate, language=language, script_words=words)


def macro_cache(max_characters: int) -> Macro:
    """Makes `cached(macro, *arguments)`, which calls a macro unless a recent call had the same arguments as JSON.

    The JSON is translated, since a marked text and a typed one can be equal in English alone.
    """
    kept, lock = FIFOCache[tuple[Macro, bytes], str](max_characters, getsizeof=len), Lock()

    def cached(macro: Macro, *arguments: object) -> str:
        try:
            return kept[key := (macro, json_for_reader(arguments))]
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
