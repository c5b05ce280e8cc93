"""Says in plain words why the grammar stopped."""

import re

_OPERATORS = tuple("+-*/=")


def explain_mistake(read: str, rest: str) -> str:
    """`read` is the notation that made sense, and `rest` what follows it."""
    if rest.startswith("[") and "]" not in rest:
        return "A label starts with [ but is not closed with ]."
    if read.endswith(_OPERATORS):
        instead = f", not “{rest}”" if rest else ""
        return f"A number or dice must follow “{read}”{instead}."
    if not rest:
        return f"“{read}” is not finished: a bracket or a value is missing."
    if not read:
        return f"“{rest}” is not a roll. Start with the dice, such as 2d6+1."
    if rest.startswith((")", "}", "]")):
        return f"The bracket {rest[0]} after “{read}” is out of place."
    if read.endswith(")") and rest.startswith("d"):
        return "The number of dice must be a plain number, as in 3d6."
    if re.match(r"[0-9({]|d[0-9%]", rest):
        return f"Something such as + is missing between “{read}” and “{rest}”. A comment goes after #."
    return f"“{rest}” makes no sense after “{read}”. A comment goes after #."
