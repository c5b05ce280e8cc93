"""Resistance, lost hit points, shock and death."""

from collections.abc import Iterable, Mapping

from app.dice import Piece
from app.rules import Card, Choice, Moment, sums
from app.rules.peril import death_roll
from app.systems.percentile.arms import ARMOUR, Pool
from app.systems.percentile.benchmarks import COVER
from app.systems.percentile.rolls import Hero
from app.systems.percentile.sheet import PercentileSheet
from app.systems.percentile.stats import ABILITIES, modifier

EVASION = Choice("evasion", "Evading resists", {"five": "5 points", "dexterity": "The Dexterity modifier"}, "five")
EVADING = Choice(
    "evading",
    "Evading counts",
    {"seen": "If the attacker is seen", "counts": "Even if unseen", "ignored": "Not this time"},
    "seen",
)
COVERED = Choice("cover", "Cover", {name: f"{name.title()} ({points})" for name, points in COVER.items()}, "none")
SHOCK_SAVES: dict[Pool, str] = {"body": "Constitution", "mind": "Intelligence", "spirit": "Wisdom"}
USUAL = "usual"
Resistances = list[tuple[str, int]]


def _shock_save(stats: Iterable[str]) -> Choice:
    return Choice("shock_save", "Save against shock", {USUAL: "The usual stat"} | {s: s for s in stats}, USUAL)


SHOCK_SAVE = _shock_save(ABILITIES)


def shock_save(moment: Moment, target: Hero | None, picks: Mapping[str, str]) -> Choice:
    """The GM can name any of the target's stats. A player must not learn from a refusal which it has."""
    named = picks.get(SHOCK_SAVE.id, USUAL) != USUAL
    moment.require(moment.gm or not named, "Only the GM can name another stat for a save against shock.")
    return _shock_save(target.sheet.stats) if target and named else SHOCK_SAVE


def can_evade(moment: Moment, target: Hero, attacker: Hero, picks: Mapping[str, str], unseen: bool) -> bool:
    """Whether the target knows of the attack. `unseen` is the attacker's own word that it does not."""
    seen, ruling = moment.sees(target, attacker), picks[EVADING.id]
    if ruling == EVADING.default:
        return seen and not unseen
    moment.require(moment.gm, "Only the GM can say whether evading counts.")
    return ruling == "counts"


def resistances(moment: Moment, target: Hero, pool: Pool, cover: str, seen: bool) -> Resistances:
    sheet = target.sheet
    by_dexterity = moment.house_rules.get(EVASION.id) == "dexterity"
    evasion = max(0, modifier(sheet.stat("Dexterity"))) if by_dexterity else 5
    aware = seen and not sheet.incapacitated and "body" not in sheet.shock
    shelter = [("armour", ARMOUR[sheet.armour]), ("cover", COVER[cover])] if pool == "body" else []
    return [
        *shelter,
        ("resistance", sheet.resistances.get(pool, 0)),
        ("evading", evasion * (sheet.evading and aware)),
    ]


def through(amount: int, resisting: Resistances) -> tuple[tuple[Piece, ...], int]:
    pieces, left = sums(str(amount), (), [(name, -points) for name, points in resisting])
    # With nothing taken off, the working would only repeat the total.
    return pieces if left != amount else (), max(0, left)


def hit(
    moment: Moment,
    target: Hero,
    pool: Pool,
    amount: int,
    resisting: Resistances,
    save: str = USUAL,
    attacker: Hero | None = None,
) -> None:
    pieces, loss = through(amount, resisting)
    if not loss:
        moment.tell(Card(target.name, pieces, 0, "No harm"), target, by=attacker)
        return
    was, before = target.sheet, target.sheet.pool(pool)
    target.sheet = target.sheet.with_meter(before, before.value - loss)
    down = ", ".join(target.sheet.tags()[:2]) if target.sheet.incapacitated else ""
    left = ". ".join(filter(None, [f"{before.label} {before.value} → {target.sheet.pool(pool).value}", down]))
    moment.tell(Card(target.name, pieces, loss, left, "harm"), target, down or target.sheet.health(), attacker)
    after_hit(moment, target, was, pool, loss, save)


def after_hit(moment: Moment, target: Hero, was: PercentileSheet, pool: Pool, loss: int, save: str = USUAL) -> None:
    """The death roll or the save against shock that a hit calls for. `was` is the sheet before the hit."""
    before = was.pool(pool)
    if was.incapacitated:
        face_death(moment, target, 1)
    shocking = before.maximum < 2 * loss and loss < before.value
    if shocking and pool not in target.sheet.shock and not target.sheet.dead:
        stat = SHOCK_SAVES[pool] if save == USUAL else save
        moment.ask(target, stat, {"kind": "save"}, f"Against shock to {before.label}", f"shock {pool}")


def face_death(moment: Moment, figure: Hero, rounds: int) -> None:
    if rounds and figure.sheet.dying:
        figure.change(dead=death_roll(moment, figure, 10, rounds))
