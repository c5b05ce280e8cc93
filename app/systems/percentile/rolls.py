"""Rolling checks and opposed rolls: whether a figure can roll, which edge it has, and what Luck costs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.dice import Piece
from app.rules import Attempt, Card, Choice, Event, Figure, Moment, Refusal, Tone, _, join
from app.rules.contest import WON, Scores, chances_in_words, placing
from app.rules.harm import roll_until
from app.systems.percentile.checks import VERDICTS, WITH_LUCK, Check, net_edge
from app.systems.percentile.conditions import CONDITIONS, hindrance
from app.systems.percentile.sheet import PercentileSheet
from app.systems.percentile.terms import TERMS

Character = Figure[PercentileSheet]
SUCCESSES = ("success", "critical")
_CHOSEN = _("Chosen")


def pass_or_fail(made: str, missed: str) -> dict[str, str]:
    """A verdict for each tone, for a check in which a critical counts as a plain success or failure."""
    return {tone: made if tone in SUCCESSES else missed for tone in VERDICTS}


def _out_of_play(figure: Character, gm: bool) -> Iterator[str]:
    sheet, name = figure.sheet, figure.name
    if sheet.dead:
        yield _("{name} is dead.", name=name)
    if "body" in sheet.shock:
        yield _("{name} is unconscious from shock.", name=name)
    if sheet.shock and not gm:
        yield _("{name} is in shock, so the GM plays them until they recover.", name=name)


def inabilities(figure: Character, physical: bool, gm: bool, fighting: bool) -> Iterator[str]:
    """A sentence for each reason why the figure cannot act."""
    sheet, name = figure.sheet, figure.name
    if sheet.incapacitated and not sheet.dead:
        yield _("{name} has a pool at 0 and is incapacitated.", name=name)
    yield from _out_of_play(figure, gm)
    if physical and "Immobilized" in sheet.conditions:
        yield _("{name} is Immobilized, and can neither move nor take a physical action.", name=name)
    # A stun that has yet to begin costs the next turn, and not what is left of this one.
    if "Stunned" in sheet.conditions and not (fighting and sheet.conditions["Stunned"]):
        yield _("{name} is Stunned, and can neither move nor act this turn.", name=name)


def require_in_play(moment: Moment, figure: Character) -> None:
    for reason in _out_of_play(figure, moment.gm):
        moment.require(False, reason)


def require_able(moment: Moment, figure: Character, physical: bool) -> None:
    for reason in inabilities(figure, physical, moment.gm, moment.in_fight):
        moment.require(False, reason)


def check(
    moment: Moment,
    figure: Character,
    attempt: Attempt,
    title: str,
    edges: Mapping[str, str] | None = None,
    verdicts: Mapping[str, str] = VERDICTS,
    physical: bool = False,
    negotiable: bool = False,
) -> Tone:
    """Roll and log one check, and return its outcome.

    `edges` maps each reason for advantage or disadvantage to the edge that it gives.
    A `physical` check needs the figure to move, whatever its stat.
    With `verdicts` of its own, a check can be a success at a cost only if it is `negotiable`.
    """
    sheet, picks = figure.sheet, attempt.picks
    value, hindered = sheet.stat(attempt.stat), hindrance(sheet.conditions, attempt.stat)
    if picks.get("kind") != "save":
        require_able(moment, figure, physical or hindered.cannot_act)
    elif hindered.fails_saves and not moment.ruling:
        reason = _("Immobilized: Dexterity saves fail")
        moment.tell(Card(title, verdict=verdicts["failure"], tone="failure", reasons=(reason,), chance=0), figure)
        return "failure"
    edge, reasons = settle_edge(moment, figure, attempt, edges)
    card = Check(value, sheet.die, picks["difficulty"], edge).roll(title, attempt.stat, moment.dice)
    tone = card.tone
    if moment.ruling and (tone in SUCCESSES) == (moment.ruling == "failure"):
        tone = "failure" if moment.ruling == "failure" else "success"
    is_open = (negotiable or verdicts is VERDICTS) and tone == "failure" and not moment.ruling
    verdict = _("{verdict}, or success at a cost", verdict=verdicts[tone]) if is_open else verdicts[tone]
    moment.tell(replace(card, tone=tone, verdict=verdict, reasons=reasons, open=is_open), figure)
    return tone


def settle_edge(
    moment: Moment, figure: Character, attempt: Attempt, edges: Mapping[str, str] | None = None
) -> tuple[str, tuple[str, ...]]:
    """The roll's edge and the reasons for it. If the attempt uses Luck, this also spends the point."""
    picks, hindered = attempt.picks, hindrance(figure.sheet.conditions, attempt.stat)
    edges = {
        _CHOSEN: picks["edge"],
        CONDITIONS["Deafened"]: "disadvantage" if hindered.disadvantage else "none",
        **(edges or {}),
    }
    edge = net_edge(edges.values())
    reasons: list[str] = [
        _("{reason}: advantage", reason=why) if gives == "advantage" else _("{reason}: disadvantage", reason=why)
        for why, gives in edges.items()
        if gives != "none"
    ]
    if attempt.luck:
        if edge not in WITH_LUCK:
            raise Refusal(_("This roll already has advantage, so a Luck point would buy nothing."))
        edge = WITH_LUCK[edge]
        reasons.append(_pay_for_luck(moment, figure, picks["luck_from"]))
    return edge, tuple(reasons)


def _pay_for_luck(moment: Moment, figure: Character, source: str) -> str:
    sheet = figure.sheet
    meter = sheet.meter(source)
    name = meter.label if meter else TERMS.label(source)
    if not (meter.value if meter else sheet.luck_items[source]):
        raise Refusal(_("{source} has no points left to spend on Luck.", source=name))
    if meter is None:
        figure.change(luck_items=sheet.luck_items | {source: sheet.luck_items[source] - 1})
        if figure.npc:
            return _("Luck from an item: one step better")
    else:
        if meter.value == 1:
            moment.confirm(
                _("That is {name}’s last point of {pool}. Spending it incapacitates them.", name=figure.name, pool=name)
            )
        figure.sheet = sheet.with_meter(meter, meter.value - 1)
    return _("Luck from {source}: one step better", source=name)


def even_chance(moment: Moment, figure: Character, title: str, verdicts: tuple[str, str], rounds: int = 1) -> bool:
    """Roll and log a 50% chance for each of `rounds`, until it comes up. Returns whether it did."""
    faces, made = roll_until(moment.dice, 100, 50, rounds)
    title, pieces = _("{name}: {text}", name=figure.name, text=title), (Piece("d100", faces),)
    moment.tell(Card(title, pieces, None, verdicts[not made], "success" if made else "plain", _("50 or less")), figure)
    return made


OPPOSED_DIE = Choice(
    "opposed",
    _("Opposed rolls use"),
    {"d20": _("d20: the highest total"), "d100": _("d100: the lowest success")},
    "d20",
)
CRITICAL = 100_000
_NOBODY_WON = Event("percentile.opposed_nobody", "Nobody wins the opposed roll.")


class Entrant(NamedTuple):
    figure: Character
    stat: str
    check: Check
    reasons: tuple[str, ...]


def oppose(moment: Moment, attempts: Sequence[tuple[Character, Attempt]]) -> None:
    """Roll on the one die that the campaign has picked for opposed rolls, until one entrant or none is left."""
    for figure, attempt in attempts:
        require_able(moment, figure, hindrance(figure.sheet.conditions, attempt.stat).cannot_act)
    entrants = first = [_entrant(moment, figure, attempt) for figure, attempt in attempts]
    # A Luck point pays for the first roll only, and not for the rolls that break a tie.
    again = [_entrant(moment, figure, attempt._replace(luck=False)) for figure, attempt in attempts]
    names = [figure.name for figure, _attempt in attempts]
    moment.foresee(lambda: chances_in_words(names, *([_scores(e.check) for e in each] for each in (first, again))))
    while len(entrants) > 1:
        leaders = _leaders(moment, entrants)
        entrants = [entrant for entrant in again if entrant.figure.id in leaders]
    moment.say(WON(name=moment.public_name(entrants[0].figure)) if entrants else _NOBODY_WON())


def _entrant(moment: Moment, figure: Character, attempt: Attempt) -> Entrant:
    edge, reasons = settle_edge(moment, figure, attempt)
    die = moment.house_rules.get(OPPOSED_DIE.id, OPPOSED_DIE.default)
    return Entrant(figure, attempt.stat, Check(figure.sheet.stat(attempt.stat), die, edge=edge), reasons)


def _leaders(moment: Moment, entrants: Sequence[Entrant]) -> list[str]:
    """Roll once for each entrant, and return the ids of the entrants who share the best score."""
    cards = [
        check.roll(_("{name}: {text}", name=figure.name, text=TERMS.label(stat)), stat, moment.dice)
        for figure, stat, check, _reasons in entrants
    ]
    scores = [_score(e.check, card.tone, card.total or 0) for e, card in zip(entrants, cards, strict=True)]
    best = max((score for score in scores if score is not None), default=CRITICAL**2)
    for entrant, card, score in zip(entrants, cards, scores, strict=True):
        # The chance of a lone check is not the chance of winning.
        card = replace(card, chance=None, reasons=entrant.reasons)
        moment.tell(_placed(card, score == best, scores.count(best), entrant.check.die), entrant.figure)
    return [entrant.figure.id for entrant, score in zip(entrants, scores, strict=True) if score == best]


def _score(check: Check, tone: Tone, total: int) -> int | None:
    """A roll's score: the highest wins, and None cannot win. A critical success beats any other result."""
    if tone == "fumble" or (check.die == "d100" and tone == "failure"):
        return None
    return CRITICAL * (tone == "critical") + (total if check.die == "d20" else -total)


def _scores(check: Check) -> Scores:
    faces = ((_score(check, check.outcome(face), face + check.bonus), face) for face in range(1, check.sides + 1))
    return {score: check.chance_of(face) for score, face in faces if score is not None}


def _placed(card: Card, leads: bool, leaders: int, die: str) -> Card:
    verdict, tone = placing(leads, leaders)
    # On d20 only the totals count, so there is no number to reach.
    card = replace(card, target=card.target if die == "d100" else "")
    if card.tone in ("critical", "fumble"):
        return replace(card, verdict=join(". ", (card.verdict, verdict)))
    return replace(card, verdict=verdict, tone=tone)
