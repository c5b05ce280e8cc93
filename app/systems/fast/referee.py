"""What happens by itself in Fast RPG: death rolls, healing, and Luck coming back."""

from collections.abc import Sequence

from app.dice import Piece
from app.rules import Attempt, Card, Gap, Moment, Referee
from app.rules.peril import death_roll
from app.rules.reference import Units
from app.systems.fast import opposed
from app.systems.fast.ranges import MOVE, band_name
from app.systems.fast.rolls import Hero, helpless, require_awake, task
from app.systems.fast.sheet import FastSheet
from app.systems.fast.tasks import DIFFICULTY, KIND, MINIMUM


class FastReferee(Referee[FastSheet]):
    round_seconds = 6
    ask_choices = (DIFFICULTY, KIND, MINIMUM)

    def check(self, moment: Moment, figure: Hero, attempt: Attempt) -> None:
        if not figure.sheet.can_roll(attempt.picks):
            require_awake(moment, figure)
        task(moment, figure, attempt, f"{attempt.stat} save" if attempt.picks["kind"] == "save" else "")

    def oppose(self, moment: Moment, entrants: Sequence[tuple[Hero, Attempt]]) -> None:
        opposed.oppose(moment, entrants)

    def stride(self, units: Units) -> float:
        return MOVE[units]

    def rooted(self, figure: Hero, gm: bool, fighting: bool) -> str | None:
        return helpless(figure)

    def range_band(self, gap: Gap, units: Units, figure: Hero | None) -> str:
        return band_name(gap, units)

    def turn_ends(self, moment: Moment, figure: Hero) -> None:
        _face_death(moment, figure, 1)

    def time_passes(self, moment: Moment, figure: Hero, rounds: int) -> None:
        if figure.sheet.luck_returns is not None and figure.sheet.luck_returns <= moment.clock:
            figure.change(luck_returns=None)
            moment.tell(Card(figure.name, verdict="Luck is back", tone="success"), figure)
        _face_death(moment, figure, rounds)

    def rescue(self, moment: Moment, figure: Hero, recover: bool) -> None:
        if recover:
            figure.sheet = figure.sheet.with_meter(figure.sheet.hp, 1)
        else:
            figure.change(stable=True)

    def rest(self, moment: Moment, figure: Hero, hours: int, carers: Sequence[Hero]) -> None:
        if figure.sheet.takes_turns:
            mend(moment, figure, hours, [carer for carer in carers if carer.id != figure.id], "Medical")


def _face_death(moment: Moment, figure: Hero, rounds: int) -> None:
    if rounds and figure.sheet.in_peril:
        figure.change(dead=death_roll(moment, figure, 6, rounds))


def mend(moment: Moment, figure: Hero, hours: int, helpers: Sequence[Hero], aptitude: str) -> None:
    """One hit point an hour, plus the best helper's bonus."""
    before = figure.sheet.hp
    if before.value == before.maximum:
        return
    able = [helper for helper in helpers if not helper.sheet.down]
    bonus = max([0, *(helper.sheet.stat(aptitude) for helper in able)])
    figure.sheet = figure.sheet.with_meter(before, before.value + hours * (1 + bonus))
    rate = f"{hours} × (1 + {bonus} [{aptitude}])" if bonus else f"{hours} × 1"
    verdict = f"Hit points {before.value} → {figure.sheet.hp.value}{'' if figure.sheet.wounds else ', the maximum'}"
    card = Card(figure.name, (Piece(rate),), hours * (1 + bonus), verdict, "success")
    if figure.npc:
        moment.tell(card, figure, figure.sheet.health())
    else:
        # The working would show a non-player helper's bonus, or that it is no higher than a hero's.
        moment.tell(card, next((helper for helper in able if helper.npc), figure))
