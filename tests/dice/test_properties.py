"""The roller and the odds agree, and no text upsets either."""

import contextlib
import math
import random
from collections import Counter
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from app.dice import DiceError, roll
from app.dice.odds import odds
from app.dice.odds.chart import chart

MODIFIERS = (
    ["ro1", "ro<=2", "rr1"],
    ["!", "!!", "e1", "!<=0"],
    ["min2", "max2", "max4"],
    ["kh", "kl", "kh2", "dl", "dh", "dl1kl1"],
    ["cs>=2", "cs<=1", "cs=2"],
)
FORMS = ["A+B", "A-B", "A*B", "A/B", "A//B", "-(A)", "(A)/2", "((A)>=B)", "((A)<=B)", "((A)=B)", "min(A,B)"]
FORMS += [
    "max(A,B)",
    "floor(A/2)",
    "ceil(A/3)",
    "round(A/2)",
    "{A,B}kh",
    "{A,B,2}kl2",
    "{A,B,2}dl1dh1",
    "{A,B}",
]


def small_expression(generator, depth):
    if depth:
        form = generator.choice(FORMS)
        first, second = small_expression(generator, depth - 1), small_expression(generator, 0)
        return form.replace("A", first).replace("B", second)
    if generator.random() < 0.2:
        return generator.choice(["0", "2", "3", "1.5"])
    dice = generator.choice(["d2", "d3", "d4", "2d2", "2d3", "3d2", "dF", "2dF"])
    return dice + "".join(generator.choice(choices) for choices in MODIFIERS if generator.random() < 0.25)


class ScriptEnded(Exception):
    pass


def enumerate_rolls(text, most):
    """The chance of each total over the shortest `most` scripts, and the chance of all other scripts."""
    chances, scripts = Counter(), [((), 1)]
    for faces, ways in scripts:
        script = iter(faces)

        def dice(sides, script=script):
            if face := next(script, None):
                return face
            raise ScriptEnded(sides)

        try:
            chances[roll(text, dice).total] += Fraction(1, ways)
        except ScriptEnded as ended:
            sides = ended.args[0]
            if len(scripts) < most:
                scripts += [((*faces, face), ways * sides) for face in range(1, sides + 1)]
    return chances, 1 - sum(chances.values())


def check_agreement(text, found):
    rolled, unseen = enumerate_rolls(text, most=400)
    low, high = -math.inf if found.min is None else found.min, math.inf if found.max is None else found.max
    assert all(low <= total <= high for total in rolled), text
    if not unseen:
        assert found.chances == rolled, text
        assert (low, high) == (min(rolled), max(rolled)), text
    if found.chances is not None:
        slack = 0 if found.chances_are_exact else 1e-12
        assert all(found.chances.get(total, 0) + slack >= chance for total, chance in rolled.items()), text
        mean = sum(total * chance for total, chance in found.chances.items())
        assert abs(mean - found.mean) <= slack * 10**4, text
        assert found.min in (None, min(found.chances)), text
        assert found.max in (None, max(found.chances)), text


def test_every_way_to_roll_adds_up_to_the_odds():
    generator, checked = random.Random(7), 0
    for _ in range(300):
        text = small_expression(generator, generator.choice([0, 1, 1, 2]))
        try:
            found = odds(text)
        except DiceError:
            continue
        check_agreement(text, found)
        checked += 1
    assert checked > 200


FRAGMENTS = "2d6 d20 4dF d% d 0 1 3 .5 + - * / // x × ( ) { } , [a] [ [[ ]] # kh dl k ! !! e ro rr r cs >= <= = <"
FRAGMENTS += " min max floor( max( /r word İ ß ２"
NEARLY_NOTATION = st.lists(st.sampled_from([*FRAGMENTS.split(), " ", " ", "\n"]), max_size=8).map("".join)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.text() | NEARLY_NOTATION | NEARLY_NOTATION.map(lambda text: f"2d6{text}"))
def test_any_text_is_rolled_or_refused(text):
    def roll_seeded(text):
        generator = random.Random(1)
        return roll(text, lambda sides: generator.randint(1, sides))

    try:
        result = roll_seeded(text)
    except DiceError:
        return
    assert type(result.total) is int
    again = roll_seeded(result.reading)
    assert (again.reading, again.working, again.total) == (result.reading, result.working, result.total)
    with contextlib.suppress(DiceError):
        chart(odds(text))
