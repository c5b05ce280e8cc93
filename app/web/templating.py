"""Jinja, with short cuts for what our templates do all the time. They change nothing that shows."""

import re
from collections.abc import Callable, Hashable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from pydantic_core import from_json, to_json

from app.folders import TEMPLATES
from app.web.template_code import DirectCode


class Templates(Environment):
    code_generator_class = DirectCode

    def __init__(self) -> None:
        super().__init__(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
        )
        self.filters["tojson"] = _as_json

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Indentation is for whoever reads the template, and a socket would carry it uncompressed."""
        # After a tag Jinja drops the line break, so there one space must stay.
        return re.sub(r"(?<![%#]})\n +|(?<=\n ) +", lambda found: found[0].strip(" "), source)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every `import` in a template goes through them, and Jinja's own ChainMap is slow at that."""
        return {**self.globals, **(d or {})}


def _as_json(value: object) -> Markup:
    """Safe in an element or a single-quoted attribute, like Jinja's own."""
    text = to_json(value).decode().replace("<", r"\u003c").replace(">", r"\u003e")
    return str.__new__(Markup, text.replace("&", r"\u0026").replace("'", r"\u0027"))


def remembering(most: int) -> Callable[..., str]:
    """Calls a macro, unless it is among the `most` recent calls.

    The macro gets its arguments back from the JSON that is their key, so it can show nothing that is not in the key.
    """

    @lru_cache(maxsize=most)
    def render(macro: Callable[..., str], arguments: bytes) -> str:
        return macro(*from_json(arguments))

    return lambda macro, *arguments: render(macro, to_json(arguments))


def recognising(most: int) -> Callable[..., str]:
    """Like `remembering`, for a view that comes again as the very same object. Views are never changed."""
    known: dict[object, tuple[object, str]] = {}

    def call(macro: Callable[..., str], view: object, *more: Hashable) -> str:
        if (found := known.get(key := (macro, id(view), more))) is None:
            if len(known) >= most:
                known.clear()
            # To keep the view keeps its id from being used again.
            found = known[key] = view, macro(view, *more)
        return found[1]

    return call
