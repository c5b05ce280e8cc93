"""Compiling the templates costs as much as starting a server, so each process does it once."""

from functools import partial

from jinja2 import BytecodeCache, Environment

from app.web import templating


class _InMemory(BytecodeCache):
    """Jinja checks what it is given against the template's source."""

    def __init__(self):
        self._kept = {}

    def load_bytecode(self, bucket):
        if bucket.key in self._kept:
            bucket.bytecode_from_string(self._kept[bucket.key])

    def dump_bytecode(self, bucket):
        self._kept[bucket.key] = bucket.bytecode_to_string()


def compile_templates_once():
    templating.Environment = partial(Environment, bytecode_cache=_InMemory())
