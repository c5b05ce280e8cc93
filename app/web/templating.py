"""Jinja, with short cuts for what our templates do all the time. They change no output."""

import re
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape
from pydantic_core import from_json, to_json

from app.folders import TEMPLATES

_needs_escaping = re.compile("[&<>\"']").search
# An `if` with no `else` gives the lenient Undefined, which is empty.
_HARMLESS = {int, float, Undefined}


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escape")


class _Context(Context):
    def call(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        """A macro needs none of the inspection that any other callable gets."""
        if type(function) is not Macro:
            return super().call(function, *args, **kwargs)
        if kwargs:
            kwargs.pop("_block_vars", None)
            kwargs.pop("_loop_vars", None)
        return function(self.eval_ctx, *args, **kwargs)


class Templates(Environment):
    code_generator_class = _Generator
    context_class = _Context

    def __init__(self) -> None:
        super().__init__(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.policies |= {"json.dumps_function": lambda value: to_json(value).decode(), "json.dumps_kwargs": {}}

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every `import` in a template goes through them, and Jinja's own ChainMap is slow at that."""
        return {**self.globals, **(d or {})}

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Views are dicts. Jinja would try each key as an attribute first, and pay for an exception."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    @staticmethod
    def escape(value: Any) -> str:
        """Output is only ever joined, so it need not be wrapped as `Markup`, which is most of what escaping costs."""
        kind = type(value)
        if kind is Markup or (kind is str and not _needs_escaping(value)):
            text: str = value
            return text
        return str(value) if kind in _HARMLESS else escape(value)


def remembering(most: int) -> Callable[..., str]:
    """Calls a macro, unless it is among the `most` recent calls.

    The macro gets its arguments back from the JSON that is their key, so it can show nothing that is not in the key.
    """

    @lru_cache(maxsize=most)
    def render(macro: Callable[..., str], arguments: bytes) -> str:
        return macro(*from_json(arguments))

    return lambda macro, *arguments: render(macro, to_json(arguments))
