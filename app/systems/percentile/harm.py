"""Resistance, lost hit points, shock and death."""

from collections.abc import Iterable, Mapping

from app.rules import Card, Choice, Moment, _
from app.rules.harm import death_roll, meter_change, resisted, tell_wound
from app.systems.percentile.benchmarks import COVER
from app.systems.percentile.rolls import Character
from app.systems.percentile.sheet import PercentileSheet
from app.systems.percentile.stats import ABILITIES, modifier
from app.systems.percentile.terms import TERMS
from app.systems.percentile.weapons import ARMOUR, Pool

EVASION = Choice(
    "evasion", _("Evading resists"), {"five": _("5 points"), "dexterity": _("The Dexterity modifier")}, "five"
)
EVADING = Choice(
    "evading",
    _("Evading counts"),
    {"seen": _("If the attacker is seen"), "counts": _("Even if unseen"), "ignored": _("Not this time")},
    "seen",
)
COVER_NAMES = {
    "none": _("None"),
    "poor": _("Poor"),
    "fair": _("Fair"),
    "good": _("Good"),
    "excellent": _("Excellent"),
    "great": _("Great"),
}
_COVERS = {key: _("{cover} ({points})", cover=name, points=COVER[key]) for key, name in COVER_NAMES.items()}
COVERED = Choice("cover", _("Cover"), _COVERS, "none")
SHOCK_SAVES: dict[Pool, str] = {"body": "Constitution", "mind": "Intelligence", "spirit": "Wisdom"}
USUAL = "usual"
Resistances = list[tuple[str, int]]


def _shock_save(stats: Iterable[str]) -> Choice:
    options = {USUAL: _("The usual stat"), **{stat: TERMS.label(stat) for stat in stats}}
    return Choice("shock_save", _("Save against shock"), options, USUAL)


SHOCK_SAVE = _shock_save(ABILITIES)


def shock_save(moment: Moment, target: Character | None, picks: Mapping[str, str]) -> Choice:
    """The choice of stat for a save against shock. Only the GM gets the target's own, which a refusal would list."""
    named = picks.get(SHOCK_SAVE.id, USUAL) != USUAL
    moment.require(moment.gm or not named, _("Only the GM can name another stat for a save against shock."))
    return _shock_save(target.sheet.stats) if target and named else SHOCK_SAVE


def can_evade(moment: Moment, target: Character, attacker: Character, picks: Mapping[str, str], unseen: bool) -> bool:
    """Whether the target knows of the attack. With `unseen`, the attacker says that the target does not."""
    seen, ruling = moment.sees(target, attacker), picks[EVADING.id]
    return seen and not unseen if ruling == EVADING.default else ruling == "counts"


def require_evading_left_to_gm(moment: Moment, picks: Mapping[str, str]) -> None:
    moment.require(moment.gm or picks[EVADING.id] == EVADING.default, _("Only the GM can say whether evading counts."))


def resistances(moment: Moment, target: Character, pool: Pool, cover: str, seen: bool) -> Resistances:
    sheet = target.sheet
    by_dexterity = moment.house_rules.get(EVASION.id) == "dexterity"
    evasion = max(0, modifier(sheet.stat("Dexterity"))) if by_dexterity else 5
    aware = seen and not sheet.incapacitated and "body" not in sheet.shock
    shelter = [(_("armour"), ARMOUR[sheet.armour]), (_("cover"), COVER[cover])] if pool == "body" else []
    return [
        *shelter,
        (_("resistance"), sheet.resistances.get(pool, 0)),
        (_("evading"), evasion * (sheet.evading and aware)),
    ]


def hit(
    moment: Moment,
    target: Character,
    pool: Pool,
    amount: int,
    resisting: Resistances,
    save: str = USUAL,
    attacker: Character | None = None,
) -> None:
    """Take damage off a pool through the target's resistances, log it, and call for whatever roll follows."""
    pieces, loss = resisted(amount, resisting)
    if loss <= 0:
        moment.tell(Card(target.name, pieces, 0, _("No harm")), target, by=attacker)
        return
    was, before = target.sheet, target.sheet.pool(pool)
    target.sheet = was.with_meter(before, before.value - loss)
    card = Card(target.name, pieces, loss, meter_change(before, target.sheet.pool(pool)), "harm")
    tell_wound(moment, target, card, target.sheet.tags()[:2] if target.sheet.incapacitated else (), attacker)
    after_hit(moment, target, was, pool, loss, save)


def after_hit(
    moment: Moment, target: Character, was: PercentileSheet, pool: Pool, loss: int, save: str = USUAL
) -> None:
    """The death roll or the save against shock that a hit calls for. `was` is the sheet before the hit."""
    before = was.pool(pool)
    if was.incapacitated:
        face_death(moment, target, 1)
    shocking = before.maximum < 2 * loss and loss < before.value
    if shocking and pool not in target.sheet.shock and not target.sheet.dead:
        stat = SHOCK_SAVES[pool] if save == USUAL else save
        moment.ask(target, stat, {"kind": "save"}, _("Against shock to {pool}", pool=before.label), f"shock {pool}")


def face_death(moment: Moment, figure: Character, rounds: int) -> None:
    if rounds and figure.sheet.dying:
        figure.change(dead=death_roll(moment, figure, 10, rounds))
