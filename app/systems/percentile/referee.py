"""What happens by itself in Percentile: conditions, shock, death rolls and rest."""

from collections.abc import Sequence
from typing import cast

from app.dice import Face
from app.rules import Attempt, Card, Gap, Moment, Referee, sums
from app.rules.reference import Units
from app.systems.percentile.arms import Pool
from app.systems.percentile.checks import DIFFICULTY, EDGE, KIND
from app.systems.percentile.harm import after_hit, face_death, hit
from app.systems.percentile.hindrances import FADING
from app.systems.percentile.opposed import oppose
from app.systems.percentile.rolls import MADE, Hero, check, either, even_chance, inabilities
from app.systems.percentile.sheet import POOLS, SHOCKS, PercentileSheet
from app.systems.percentile.travel import MOVE

FLAMES = 5
_RANGES = {"effective": "in range", "far": "disadvantage", "beyond": "out of range"}


def end_condition(figure: Hero, condition: str) -> None:
    figure.change(conditions={name: fresh for name, fresh in figure.sheet.conditions.items() if name != condition})


def _face_peril(moment: Moment, figure: Hero, rounds: int) -> None:
    face_death(moment, figure, rounds)
    for pool, name in SHOCKS.items():
        suffers = rounds and pool in figure.sheet.shock and not figure.sheet.dead
        if suffers and even_chance(moment, figure, name, ("Recovers from shock", "Still in shock"), rounds):
            figure.change(shock={other: True for other in figure.sheet.shock if other != pool})


class PercentileReferee(Referee[PercentileSheet]):
    round_seconds = 10
    ask_choices = (DIFFICULTY, EDGE, KIND)

    def check(self, moment: Moment, figure: Hero, attempt: Attempt) -> None:
        title = f"{attempt.stat} save" if attempt.picks["kind"] == "save" else ""
        purpose, _, subject = attempt.purpose.partition(" ")
        named = f"{figure.name}’s {title}"
        if not purpose:
            moment.require(not figure.sheet.dead, f"{figure.name} is dead.")
            check(moment, figure, attempt, title)
        elif not self.still_owes(figure, attempt.purpose):
            moment.say(f"{figure.name} no longer needs that save.")
        elif shock := next((name for pool, name in SHOCKS.items() if pool == subject), None):
            if check(moment, figure, attempt, named, verdicts=either("No shock", f"In shock: {shock}")) not in MADE:
                figure.change(shock=dict.fromkeys([*figure.sheet.shock, subject], True))
        elif check(moment, figure, attempt, named, verdicts=either(f"No longer {subject}", f"Still {subject}")) in MADE:
            end_condition(figure, subject)

    def still_owes(self, figure: Hero, purpose: str) -> bool:
        sheet, (kind, _, subject) = figure.sheet, purpose.partition(" ")
        return not sheet.dead and (subject not in sheet.shock if kind == "shock" else subject in sheet.conditions)

    def after_damage(self, moment: Moment, figure: Hero, before: PercentileSheet, meter_id: str, points: int) -> None:
        after_hit(moment, figure, before, cast(Pool, meter_id), points)

    def oppose(self, moment: Moment, entrants: Sequence[tuple[Hero, Attempt]]) -> None:
        oppose(moment, entrants)

    def stride(self, units: Units) -> float:
        return MOVE[units]

    def rooted(self, figure: Hero, gm: bool, fighting: bool) -> str | None:
        return next(inabilities(figure, True, gm, fighting), None)

    def range_band(self, gap: Gap, units: Units, figure: Hero | None) -> str:
        """Past melee, this game's ranges belong to each weapon."""
        if gap.adjacent:
            return "Melee"
        ranged = [(name, weapon) for name, weapon in figure.sheet.arms.items() if weapon.ranged] if figure else []
        return ", ".join(f"{name}: {_RANGES[weapon.at(gap, name, units)]}" for name, weapon in ranged[:3]) or "Ranged"

    def turn_starts(self, moment: Moment, figure: Hero) -> None:
        conditions = figure.sheet.conditions
        figure.change(evading=False)
        if "Stunned" in conditions:
            figure.change(conditions=conditions | {"Stunned": False})
            moment.tell(Card(figure.name, verdict="Stunned: loses this turn"), figure)
        if "Ablaze" in conditions:
            moment.say(f"{figure.name} burns.")
            hit(moment, figure, "body", FLAMES, [])

    def turn_ends(self, moment: Moment, figure: Hero) -> None:
        if figure.sheet.conditions.get("Stunned") is False:
            end_condition(figure, "Stunned")
        _face_peril(moment, figure, 1)
        for condition in FADING:
            suffers = condition in figure.sheet.conditions and not figure.sheet.dead
            if suffers and even_chance(moment, figure, condition, ("It ends", "It goes on")):
                end_condition(figure, condition)

    def time_passes(self, moment: Moment, figure: Hero, rounds: int) -> None:
        # Outside a fight nobody has turns, and yet a fire must burn and a stun wear off.
        while rounds and figure.sheet.wearing_off:
            self.turn_starts(moment, figure)
            self.turn_ends(moment, figure)
            rounds -= 1
        _face_peril(moment, figure, rounds)

    def fight_ends(self, moment: Moment, figure: Hero) -> None:
        figure.change(conditions={}, saves_called={}, evading=False)

    def rescue(self, moment: Moment, figure: Hero, recover: bool) -> None:
        for meter in figure.sheet.meters() if recover else ():
            figure.sheet = figure.sheet.with_meter(meter, max(1, meter.value))
        figure.change(shock={}, stable=figure.sheet.incapacitated)

    def rest(self, moment: Moment, figure: Hero, hours: int, carers: Sequence[Hero]) -> None:
        for pool in () if figure.sheet.dead else POOLS:
            before, faces, gained = figure.sheet.pool(pool), list[Face](), 0
            while len(faces) < hours and before.value + gained < before.maximum:
                faces.append(Face(moment.dice(10), 10))
                gained += faces[-1].value
            if faces:
                figure.sheet = figure.sheet.with_meter(before, before.value + gained)
                verdict = f"{before.label} {before.value} → {figure.sheet.pool(pool).value}"
                card = Card(figure.name, *sums(f"{len(faces)}d10", faces), verdict, "success")
                moment.tell(card, figure, f"Regains {before.label}")
