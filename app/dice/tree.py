"""The nodes of a parsed roll, and how they are written back out in clean notation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from app.dice.arithmetic import COMPARISONS, Exact


class Target(NamedTuple):
    """The faces that a modifier acts on, such as `>=9`."""

    comparison: str
    number: int

    def hits(self, value: Exact) -> int:
        return COMPARISONS[self.comparison](value, self.number)

    def among(self, faces: range) -> range:
        first = faces.start if self.comparison == "<=" else max(faces.start, self.number)
        stop = faces.stop if self.comparison == ">=" else min(faces.stop, self.number + 1)
        return range(first, stop)


class Selection(NamedTuple):
    """Keep or drop: `kind` is kh, kl, dh or dl."""

    kind: str
    amount: int


def kept_ranks(selections: tuple[Selection, ...], size: int) -> range:
    """Which of `size` values are kept, as positions from lowest to highest."""
    ranks = range(size)
    for kind, amount in selections:
        rest = max(len(ranks) - amount, 0)
        ranks = {"kh": ranks[rest:], "kl": ranks[:amount], "dh": ranks[:rest], "dl": ranks[amount:]}[kind]
    return ranks


@dataclass(frozen=True)
class Pool:
    """A dice term. Each die is rerolled, exploded and bounded; then dice are kept, and added or counted."""

    text: str
    size: int
    faces: range
    rerolls: range = range(0)
    reroll_once: bool = False
    explodes: range = range(0)
    compounds: bool = False
    at_least: int | None = None
    at_most: int | None = None
    selections: tuple[Selection, ...] = ()
    counts: Target | None = None
    is_tens: bool = False
    """Whether it is the first die of a d66."""

    @property
    def grows(self) -> bool:
        """Whether explosions add dice to the pool, rather than to the die that exploded."""
        return bool(self.explodes) and not self.compounds

    def bound(self, value: int) -> int:
        if self.at_least is not None and value < self.at_least:
            return self.at_least
        if self.at_most is not None and value > self.at_most:
            return self.at_most
        return value

    def score(self, value: Exact) -> Exact:
        """What a kept die adds to the term."""
        return value if self.counts is None else self.counts.hits(value)


class Number(NamedTuple):
    text: str
    value: Exact


class Named(NamedTuple):
    """A value that was typed as @name."""

    name: str
    value: int


class Group(NamedTuple):
    members: tuple[Node, ...]
    selections: tuple[Selection, ...]


class Brackets(NamedTuple):
    inner: Node


class Labelled(NamedTuple):
    inner: Node
    label: str


class Negative(NamedTuple):
    inner: Node


class Call(NamedTuple):
    function: str
    arguments: tuple[Node, ...]


class Chain(NamedTuple):
    """Operators of equal precedence, left to right. It is flat, so that a long sum is not a deep tree."""

    first: Node
    steps: tuple[tuple[str, Node], ...]


class Comparison(NamedTuple):
    left: Node
    comparison: str
    right: Node


Node = Pool | Number | Named | Group | Brackets | Labelled | Negative | Call | Chain | Comparison


def unwrapped(node: Node) -> Node:
    """The node inside any brackets and labels."""
    while isinstance(node, Brackets | Labelled):
        node = node.inner
    return node


def sides_of(node: Node) -> Comparison | None:
    """The comparison that a whole roll is, if it is one. Labels on the whole of it move to its left side."""
    if isinstance(node, Brackets):
        return sides_of(node.inner)
    if isinstance(node, Labelled):
        test = sides_of(node.inner)
        return test and test._replace(left=Labelled(test.left, node.label))
    return node if isinstance(node, Comparison) else None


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
        case Named(name, value):
            yield f"{value} [{name}]"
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
