"""The rules that the table applies by itself in Fast RPG: initiative, checks, death rolls and healing."""

from collections.abc import Mapping, Sequence

from app.dice import Dice, Piece
from app.rules import Attempt, Card, Choice, Figure, Gap, Moment, Place, Referee, TurnOrder, Units, _, join, sums
from app.rules.choice import DIFFICULTY
from app.rules.harm import death_roll, meter_change
from app.systems.fast.distances import MOVE, band_name
from app.systems.fast.rolls import Character, oppose, require_awake, roll_task, why_helpless
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import KIND, MINIMUM, TARGET, d6
from app.systems.fast.terms import TERMS

BEFORE, OPPONENTS, AFTER = range(3)
ROLLED_BY = Choice(
    "initiative",
    _("Initiative is rolled"),
    {"together": _("For everyone at once"), "players": _("By each player")},
    "together",
)


class Initiative(TurnOrder[FastSheet]):
    """Heroes roll each round: 8 or more acts before the non-player characters, 7 or less after them."""

    def place(self, figure: Figure[FastSheet], dice: Dice) -> tuple[Place, Card | None]:
        if figure.npc:
            return Place(figure.id, (OPPONENTS,)), None
        aptitude = figure.sheet.initiative_aptitude
        bonus = figure.sheet.stat(aptitude)
        pieces, total = sums("2d6", d6(2, dice), [(TERMS.label(aptitude), bonus)])
        group, when = (BEFORE, _("before foes")) if total >= TARGET else (AFTER, _("after foes"))
        return Place(figure.id, (group, -total, -bonus), total), Card(figure.name, pieces, total, target=when)

    def players_roll(self, house_rules: Mapping[str, str]) -> bool:
        return house_rules.get(ROLLED_BY.id) == "players"


class FastReferee(Referee[FastSheet]):
    round_seconds = 6
    ask_choices = (DIFFICULTY, KIND, MINIMUM)

    def check(self, moment: Moment, figure: Character, attempt: Attempt) -> None:
        if not figure.sheet.can_roll(attempt.picks):
            require_awake(moment, figure)
        stat = TERMS.label(attempt.stat)
        title = _("{stat} save", stat=stat) if attempt.picks["kind"] == "save" else stat
        roll_task(moment, figure, attempt, title)

    def oppose(self, moment: Moment, entrants: Sequence[tuple[Character, Attempt]]) -> None:
        oppose(moment, entrants)

    def stride(self, units: Units) -> float:
        return MOVE[units]

    def rooted(self, figure: Character, gm: bool, fighting: bool) -> str | None:
        return why_helpless(figure)

    def range_band(self, gap: Gap, units: Units, figure: Character | None) -> str:
        return band_name(gap, units)

    def turn_ends(self, moment: Moment, figure: Character) -> None:
        _face_death(moment, figure, 1)

    def time_passes(self, moment: Moment, figure: Character, rounds: int) -> None:
        if figure.sheet.luck_returns is not None and figure.sheet.luck_returns <= moment.clock:
            figure.change(luck_returns=None)
            moment.tell(Card(figure.name, verdict=_("Luck is back"), tone="success"), figure)
        _face_death(moment, figure, rounds)

    def rescue(self, moment: Moment, figure: Character, recover: bool) -> None:
        if recover:
            figure.sheet = figure.sheet.with_meter(figure.sheet.hp, 1)
        else:
            figure.change(stable=True)

    def rest(self, moment: Moment, figure: Character, hours: int, carers: Sequence[Character]) -> None:
        if figure.sheet.takes_turns:
            restore_hit_points(moment, figure, hours, [carer for carer in carers if carer.id != figure.id], "Medical")


def _face_death(moment: Moment, figure: Character, rounds: int) -> None:
    if rounds and figure.sheet.in_peril:
        figure.change(dead=death_roll(moment, figure, 6, rounds))


def restore_hit_points(
    moment: Moment, figure: Character, hours: int, helpers: Sequence[Character], aptitude: str
) -> None:
    """Rest or repair: each hour restores one hit point, plus the best helper's bonus in `aptitude`."""
    before = figure.sheet.hp
    if before.value == before.maximum:
        return
    able = [helper for helper in helpers if not helper.sheet.down]
    bonus = max([0, *(helper.sheet.stat(aptitude) for helper in able)])
    figure.sheet = figure.sheet.with_meter(before, before.value + hours * (1 + bonus))
    rate = join("", (f"{hours} × (1 + {bonus} [", TERMS.label(aptitude), "])")) if bonus else f"{hours} × 1"
    change = meter_change(before, figure.sheet.hp)
    verdict = change if figure.sheet.wounds else _("{change}, the maximum", change=change)
    card = Card(figure.name, (Piece(rate),), hours * (1 + bonus), verdict, "success")
    if figure.npc:
        moment.tell(card, figure, figure.sheet.health())
    else:
        # The card's numbers would show a non-player helper's bonus, or that it is no higher than a hero's.
        moment.tell(card, next((helper for helper in able if helper.npc), figure))
