"""What the people at a table do, and how the others can tell that it has reached them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle, islice
from typing import Any

from bench.campaigns import GAMES, GM, SCREENS, Campaign
from bench.party import ON_THE_MAP, Action
from bench.wire import Failure

ID_PREFIX = "bench-"
Move = Callable[[Campaign, int], Action]

_numbers = count()
_EXPRESSIONS = ("1d20+{}", "2d6+{}", "4d6kh3+{}", "2d20kh1+{}", "8d6+{}", "1d100-{}", "1d8+2d6+{}")
_ACTIVE = re.compile(rb'"active":"(\w+)"|data-turn="\w+ \d+ (\w+)"')


def action(seat: int, sign: str, **command: Any) -> Action:
    return Action(seat, {"id": f"{ID_PREFIX}{next(_numbers)}", **command}, sign)


def roll(campaign: Campaign, seat: int, dice: str = "") -> Action:
    number = next(_numbers)
    # No two are alike, so that a cache of parsed rolls cannot flatter the figures.
    comment = f"attack {number}"
    dice = dice or _EXPRESSIONS[number % len(_EXPRESSIONS)].format(number % 9 + 1)
    return action(seat, comment, type="roll", expression=f"{dice} # {comment}")


def chat(campaign: Campaign, seat: int) -> Action:
    text = f"I creep along the wall and listen at door {next(_numbers)} before we go in."
    return action(seat, text, type="say", text=text)


def drop(campaign: Campaign, seat: int) -> Action:
    # The GM's, since in a fight a player can move only on their own turn.
    campaign.advanced ^= {seat}
    move = {"character": campaign.heroes[seat], "x": 50 + 100 * seat, "y": 50 if seat in campaign.advanced else 150}
    return action(GM, ON_THE_MAP, type="move_tokens", scene=campaign.scene, moves=[move], free=True)


def attack(campaign: Campaign, seat: int) -> Action:
    """By whoever is acting, at the other side. The GM overrules the range, as the tokens stand anywhere."""
    weapon = GAMES[campaign.system].weapon
    target = campaign.fighters[-1] if campaign.active in campaign.heroes.values() else campaign.heroes[seat]
    aim = {"character": campaign.active, "weapon": weapon, "targets": [target], "overrule": True}
    return action(GM, f"{weapon} at", type=f"{campaign.system}_attack", **aim)


def hit_points(campaign: Campaign, seat: int) -> Action:
    # Hurt and healed in turn: healing the unhurt would change nothing, and nothing would be sent.
    campaign.wounded ^= {seat}
    hero, by = campaign.heroes[seat], -1 if seat in campaign.wounded else 1
    return action(seat, hero, type="adjust_meter", character=hero, meter=campaign.meter, by=by)


def next_turn(campaign: Campaign, seat: int) -> Action:
    return action(GM, campaign.active, type="next_turn", ending=campaign.active)


def edit(campaign: Campaign, seat: int) -> Action:
    campaign.promoted ^= {seat}
    hero, level = campaign.heroes[seat], 21 if seat in campaign.promoted else 20
    return action(seat, hero, type="edit_character", character=hero, field="level", value=level)


TALK: Sequence[Move] = (roll, chat)
WORKLOADS: dict[str, Sequence[Move]] = {
    "rolls, chat, drops": (*TALK, drop),
    # In an order in which no frame of one action can be taken for the sign of the next.
    "mix": (next_turn, roll, edit, attack, chat, drop),
}


def script(campaign: Campaign, moves: Sequence[Move], offset: int = 0) -> Iterator[Action]:
    """The players act in turn. The offset keeps tables from all doing the same thing at once."""
    for move, seat in islice(zip(cycle(moves), cycle(range(1, SCREENS))), offset, None):
        yield move(campaign, seat)


def active_in(frame: bytes) -> str:
    """Whose turn a tracker shows, in JSON or in HTML."""
    if not (match := _ACTIVE.search(frame)):
        raise Failure(f"Expected a tracker with someone acting, and got {frame[:300]!r}")
    return (match[1] or match[2]).decode()
