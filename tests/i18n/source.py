"""The calls in the source of `app/`, with the objects that they call."""

import ast
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import app

ROOT = Path(app.__file__).parent.parent


class Call(NamedTuple):
    place: str
    node: ast.Call
    callee: object
    """None unless it is a global of the module, or an attribute of one."""


@cache
def trees():
    paths = sorted(path for path in (ROOT / "app").rglob("*.py") if path.name != "__main__.py")
    return {path.relative_to(ROOT): ast.parse(path.read_text(encoding="utf-8")) for path in paths}


@cache
def calls():
    found = []
    for path, tree in trees().items():
        module = import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
        nodes = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
        found += [Call(f"{path}:{node.lineno}", node, _resolve(node.func, module)) for node in nodes]
    return found


def _resolve(node, module):
    match node:
        case ast.Name(name):
            return vars(module).get(name)
        case ast.Attribute(owner, name):
            return getattr(_resolve(owner, module), name, None)
        case ast.Subscript(owner) if isinstance(options := _resolve(owner, module), dict):
            return next(iter(options.values()), None)
    return None
