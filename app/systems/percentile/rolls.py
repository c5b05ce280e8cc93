"""Making a check: who can, with what edge, and what Luck costs."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from app.rules import Attempt, Card, Figure, Moment, Refusal, Tone, sums
from app.rules.peril import roll_until
from app.systems.percentile.checks import EDGE, VERDICTS, WITH_LUCK, Check, net_edge
from app.systems.percentile.hindrances import hindrance
from app.systems.percentile.sheet import PercentileSheet

Hero = Figure[PercentileSheet]
MADE = ("success", "critical")


def either(made: str, missed: str) -> dict[str, str]:
    """The verdicts of a check whose criticals do nothing more."""
    return {tone: made if tone in MADE else missed for tone in VERDICTS}


def _out_of_play(figure: Hero, gm: bool) -> Iterator[str]:
    sheet, name = figure.sheet, figure.name
    if sheet.dead:
        yield f"{name} is dead."
    if "body" in sheet.shock:
        yield f"{name} is unconscious from shock."
    if sheet.shock and not gm:
        yield f"{name} is in shock, so the GM plays them until they recover."


def inabilities(figure: Hero, physical: bool, gm: bool, fighting: bool) -> Iterator[str]:
    sheet, name = figure.sheet, figure.name
    if sheet.incapacitated and not sheet.dead:
        yield f"{name} has a pool at 0 and is incapacitated."
    yield from _out_of_play(figure, gm)
    if physical and "Immobilized" in sheet.conditions:
        yield f"{name} is Immobilized, and can neither move nor take a physical action."
    # A stun that has yet to begin costs the next turn, and not what is left of this one.
    if "Stunned" in sheet.conditions and not (fighting and sheet.conditions["Stunned"]):
        yield f"{name} is Stunned, and can neither move nor act this turn."


def require_in_play(moment: Moment, figure: Hero) -> None:
    for reason in _out_of_play(figure, moment.gm):
        moment.require(False, reason)


def require_able(moment: Moment, figure: Hero, physical: bool) -> None:
    for reason in inabilities(figure, physical, moment.gm, fighting=moment.round is not None):
        moment.require(False, reason)


def check(
    moment: Moment,
    figure: Hero,
    attempt: Attempt,
    title: str = "",
    edges: Mapping[str, str] | None = None,
    verdicts: Mapping[str, str] = VERDICTS,
    physical: bool = False,
    negotiable: bool = False,
) -> Tone:
    """Roll and log one check.

    `edges` are the reasons for advantage and disadvantage, with which each gives.
    A `physical` check takes movement whatever its stat.
    A `negotiable` one can be a success at a cost, as a plain check can, though it has verdicts of its own.
    """
    sheet, picks, title = figure.sheet, attempt.picks, title or attempt.stat
    value, hindered = sheet.stat(attempt.stat), hindrance(sheet.conditions, attempt.stat)
    if picks.get("kind") != "save":
        require_able(moment, figure, physical or hindered.held)
    elif hindered.pinned and not moment.ruling:
        reason = "Immobilized: Dexterity saves fail"
        moment.tell(Card(title, verdict=verdicts["failure"], tone="failure", reasons=(reason,), chance=0), figure)
        return "failure"
    edge, reasons = settle_edge(moment, figure, attempt, edges)
    card = Check(value, sheet.die, picks["difficulty"], edge).roll(title, attempt.stat, moment.dice)
    tone = card.tone
    if moment.ruling and (tone in MADE) == (moment.ruling == "failure"):
        tone = "failure" if moment.ruling == "failure" else "success"
    is_open = (negotiable or verdicts is VERDICTS) and tone == "failure" and not moment.ruling
    verdict = f"{verdicts[tone]}, or success at a cost" if is_open else verdicts[tone]
    moment.tell(replace(card, tone=tone, verdict=verdict, reasons=reasons, open=is_open), figure)
    return tone


def settle_edge(
    moment: Moment, figure: Hero, attempt: Attempt, edges: Mapping[str, str] | None = None
) -> tuple[str, tuple[str, ...]]:
    """The roll's edge and the reasons for it, with any Luck paid for."""
    picks, hindered = attempt.picks, hindrance(figure.sheet.conditions, attempt.stat)
    edges = {
        "Chosen": picks["edge"],
        "Deafened": "disadvantage" if hindered.deaf else "none",
        **(edges or {}),
    }
    edge = net_edge(edges.values())
    reasons = [f"{why}: {EDGE.options[gives].lower()}" for why, gives in edges.items() if gives != "none"]
    if attempt.luck:
        if edge not in WITH_LUCK:
            raise Refusal("This roll already has advantage, so a Luck point would buy nothing.")
        edge = WITH_LUCK[edge]
        reasons.append(_pay_for_luck(moment, figure, picks["luck_from"]))
    return edge, tuple(reasons)


def _pay_for_luck(moment: Moment, figure: Hero, source: str) -> str:
    sheet = figure.sheet
    meter = sheet.meter(source)
    if not (meter.value if meter else sheet.luck_items[source]):
        raise Refusal(f"{meter.label if meter else source} has no points left to spend on Luck.")
    if meter is None:
        figure.change(luck_items=sheet.luck_items | {source: sheet.luck_items[source] - 1})
        return f"Luck from {'an item' if figure.npc else source}: one step better"
    if meter.value == 1:
        moment.confirm(f"That is {figure.name}’s last point of {meter.label}. Spending it incapacitates them.")
    figure.sheet = sheet.with_meter(meter, meter.value - 1)
    return f"Luck from {meter.label}: one step better"


def even_chance(moment: Moment, figure: Hero, title: str, verdicts: tuple[str, str], rounds: int = 1) -> bool:
    """A 50% roll, made each round until it comes up."""
    faces, made = roll_until(moment.dice, 100, 50, rounds)
    pieces, _ = sums("d100", faces)
    card = Card(
        f"{figure.name}: {title}",
        pieces,
        None,
        verdicts[not made],
        "success" if made else "plain",
        "50 or less",
    )
    moment.tell(card, figure)
    return made
