"""Writes a tree back out in clean notation, with a place for the faces of each dice term."""

from collections.abc import Iterator
from itertools import groupby

from app.dice.tree import Brackets, Call, Chain, Comparison, Group, Labelled, Negative, Node, Number, Pool

Layout = tuple[str | Pool, ...]


def reading_of(node: Node) -> str:
    """The expression as it was understood, in clean notation."""
    return "".join(part if isinstance(part, str) else part.text for part in _parts(node))


def layout_of(node: Node) -> Layout:
    """The dice terms in the order in which they are rolled, and the text between them."""
    layout: list[str | Pool] = []
    for is_text, run in groupby(_parts(node), key=lambda part: isinstance(part, str)):
        parts = list(run)
        layout.extend(["".join(map(str, parts)).strip()] if is_text else parts)
    return tuple(layout)


def _parts(node: Node) -> Iterator[str | Pool]:
    match node:
        case Pool():
            yield node
        case Number(text, _):
            yield text
        case Group(members, selections):
            yield from _listed("{", members, "}" + "".join(f"{kind}{amount}" for kind, amount in selections))
        case Call(function, arguments):
            yield from _listed(f"{function}(", arguments, ")")
        case Brackets(inner):
            yield from _listed("(", (inner,), ")")
        case Labelled(inner, label):
            yield from (*_parts(inner), f" {label}")
        case Negative(inner):
            yield from ("-", *_parts(inner))
        case Comparison(left, comparison, right):
            yield from (*_parts(left), f" {comparison} ", *_parts(right))
        case Chain(first, steps):
            yield from _parts(first)
            for operator, operand in steps:
                yield from (f" {operator} ", *_parts(operand))


def _listed(opening: str, members: tuple[Node, ...], closing: str) -> Iterator[str | Pool]:
    for position, member in enumerate(members):
        yield ", " if position else opening
        yield from _parts(member)
    yield closing
