"""The grammar of dice notation, which builds the tree and says in plain words where a text breaks it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from app.dice.ambiguity import check_comparison, check_roll_and_keep
from app.dice.arithmetic import ROUNDINGS, written
from app.dice.limits import DiceError, HashAdvised, NegativePool
from app.dice.modifiers import read_group_selections, read_pool, whole_number
from app.dice.roller import fixed_value
from app.dice.spelling import OTHER_LETTERS
from app.dice.tree import Brackets, Call, Chain, Comparison, Group, Labelled, Named, Negative, Node, Number, reading_of
from app.i18n import _, join

# The lexer is contextual: "d1" is a die where a value can start, and a drop after dice. So is "k3" a die or a keep.
# Dice and modifiers take decimals and missing numbers, so that the refusal can say what is wrong.
_GRAMMAR = r"""
?start: sum | sum COMPARE sum -> comparison
?sum: product | product (PLUS product)+ -> chain
?product: factor | factor (TIMES factor)+ -> chain
?factor: term | PLUS term -> signed
?term: atom | atom LABEL+ -> labelled
?atom: NUMBER -> number
     | VALUE -> named
     | DICE modifiers -> pool
     | "(" start ")" DICE modifiers -> counted_pool
     | "{" members "}" modifiers -> group
     | FUNCTION "(" members ")" -> call
     | "(" start ")" -> brackets
members: start ("," start)*
modifiers: MODIFIER*

DICE.2: /([0-9.]+ ?)?d ?([0-9.]+|%|f)?/
      | /[0-9.]*[OTHER_LETTERS]([0-9.]+|%)/
VALUE: /@-?[0-9]+\[[^\[\]]*\]/
TIMES.2: /\/\/?|\*|x(?= ?\.?[0-9])/
MODIFIER: /([kd][hl]?|p[hl]) ?[0-9.]*/
        | /(min|max) ?(-?[0-9.]+)?/
        | /(!!?|[xe]|r[or]|cs) ?([<>]?= ?-?[0-9.]+|[0-9.]*)/
NUMBER: /[0-9]*\.?[0-9]+/
FUNCTION: /floor|ceil|round|min|max/
COMPARE: /[<>]?=/
PLUS: /[-+]/
LABEL: /\[[^\[\]]*\]/
%ignore " "
""".replace("OTHER_LETTERS", f"{OTHER_LETTERS}k")
_OTHER_LETTER = re.compile(f"[{OTHER_LETTERS}k]")
_D6 = read_pool("1d6", ())
_TENS = Chain(replace(_D6, is_tens=True), (("*", Number("10", 10)),))
_TENS_AND_UNITS = Labelled(Brackets(Chain(_TENS, (("+", _D6),))), "[d66]")


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def comparison(self, left: Node, comparison: Token, right: Node) -> Node:
        test = Comparison(left, str(comparison), right)
        check_comparison(test)
        return test

    def chain(self, first: Node, *rest: Any) -> Node:
        operators = ("*" if operator == "x" else str(operator) for operator in rest[::2])
        return Chain(first, tuple(zip(operators, rest[1::2], strict=True)))

    def signed(self, sign: Token, inner: Node) -> Node:
        return Negative(inner) if sign == "-" else inner

    def labelled(self, inner: Node, *labels: Token) -> Node:
        return Labelled(inner, " ".join(labels))

    def number(self, digits: Token) -> Node:
        units, _point, decimals = digits.partition(".")
        whole = whole_number(units)
        if not decimals:
            return Number(str(whole), whole)
        return Number(f"{whole}.{decimals}", whole + Fraction(whole_number(decimals), 10 ** len(decimals)))

    def pool(self, dice: Token, modifiers: Sequence[str]) -> Node:
        check_roll_and_keep(dice)
        spelt = _OTHER_LETTER.sub("d", dice).replace(" ", "")
        if spelt in ("d66", "1d66") and not modifiers:
            return _TENS_AND_UNITS
        return read_pool(spelt, modifiers)

    def counted_pool(self, count: Node, dice: Token, modifiers: Sequence[str]) -> Node:
        spelt, size = _OTHER_LETTER.sub("d", dice), fixed_value(count)
        if not spelt.startswith("d"):
            raise _missing_operator(f"({reading_of(count)})", dice)
        if size is None:
            raise DiceError(_("The number of dice cannot itself be rolled. Write it as in 3d6 or (@Strength)d6."))
        if size < 0 or size.denominator != 1:
            error = NegativePool if size < 0 else DiceError
            raise error(_("The number of dice must be whole and not below 0, but is {n}.", n=written(size)))
        pool = read_pool(f"{size}{spelt}", modifiers)
        return replace(pool, text=f"({reading_of(count)}){pool.text.removeprefix(str(size))}")

    def named(self, token: Token) -> Node:
        value, _bracket, name = token[1:-1].partition("[")
        return Named(name, whole_number(value))

    def group(self, members: tuple[Node, ...], modifiers: Sequence[str]) -> Node:
        return Group(members, read_group_selections(modifiers, len(members)))

    def call(self, function: Token, arguments: tuple[Node, ...]) -> Node:
        if function in ROUNDINGS and len(arguments) != 1:
            raise DiceError(_("{name} takes one value, as in {name}(1d6/2).", name=str(function)))
        if function not in ROUNDINGS and len(arguments) == 1:
            raise DiceError(
                _(
                    "{name} takes two or more values, as in {name}(1d6,1d8). "
                    "For the highest or lowest die, write 2d6kh1 or 2d6kl1.",
                    name=str(function),
                )
            )
        return Call(str(function), arguments)

    def brackets(self, inner: Node) -> Node:
        return Brackets(inner)

    def members(self, *members: Node) -> tuple[Node, ...]:
        return members

    def modifiers(self, *modifiers: Token) -> tuple[str, ...]:
        return modifiers


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Builder())


def build_tree(notation: str) -> Node:
    try:
        tree: Any = _parser().parse(notation)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(notation) if ended else error.pos_in_stream or 0
        read, rest = (re.sub(r"@-?\d+\[(.*?)\]", r"@\1", part) for part in (notation[:position], notation[position:]))
        raise _mistake(read.strip(), rest) from None
    node: Node = tree
    return node


def _missing_operator(read: str, rest: str) -> DiceError:
    return _or_a_comment(_("Something such as + is missing between “{read}” and “{rest}”.", read=read, rest=str(rest)))


def _or_a_comment(cause: str) -> DiceError:
    return HashAdvised(join(" ", (cause, _("A comment goes after #."))), cause)


def _mistake(read: str, rest: str) -> DiceError:
    """Why parsing stopped. `read` is the notation that made sense, and `rest` is what follows it."""
    if rest.startswith("[") and "]" not in rest:
        return DiceError(_("A label starts with [ but is not closed with ]."))
    if read.endswith(tuple("+-*/=")):
        if rest:
            return DiceError(_("A number or dice must follow “{read}”, not “{rest}”.", read=read, rest=rest))
        return DiceError(_("A number or dice must follow “{read}”.", read=read))
    if not rest:
        return DiceError(_("“{read}” is not finished: a bracket or a value is missing.", read=read))
    if not read:
        return DiceError(_("“{rest}” is not a roll. Start with the dice, such as 2d6+1.", rest=rest))
    if rest.startswith((")", "}", "]")):
        return DiceError(_("The bracket {bracket} after “{read}” is out of place.", bracket=rest[0], read=read))
    if re.match(rf"[0-9({{@]|[d{OTHER_LETTERS}][0-9%]", rest):
        return _missing_operator(read, rest)
    return _or_a_comment(_("“{rest}” makes no sense after “{read}”.", read=read, rest=rest))
