"""The rules that the table applies by itself in Percentile: turns, checks, conditions, shock, death rolls and rest."""

from collections.abc import Mapping, Sequence
from typing import cast

from app.dice import Dice, Face
from app.rules import Attempt, Card, Choice, Event, Figure, Gap, Moment, Place, Referee, TurnOrder, Units, _, join, sums
from app.rules.choice import DIFFICULTY
from app.rules.harm import meter_change
from app.systems.percentile.benchmarks import MOVE
from app.systems.percentile.checks import EDGE, KIND
from app.systems.percentile.conditions import CONDITIONS, FADING, Condition
from app.systems.percentile.harm import after_hit, face_death, hit
from app.systems.percentile.rolls import SUCCESSES, Character, check, even_chance, inabilities, oppose, pass_or_fail
from app.systems.percentile.sheet import POOLS, SHOCKS, PercentileSheet
from app.systems.percentile.terms import TERMS
from app.systems.percentile.weapons import Pool

OPENER = Choice(
    "opener",
    _("Who opens a round"),
    {"dexterity": _("The highest Dexterity"), "picked": _("Whoever the last to act picks")},
    "dexterity",
)


class PickNext(TurnOrder[PercentileSheet]):
    """The highest Dexterity opens each round, and whoever has just acted picks who is next."""

    picks_next = True

    def place(self, figure: Figure[PercentileSheet], dice: Dice) -> tuple[Place, Card | None]:
        # Everyone has the same rank: a list sorted by Dexterity would give away the opponents' scores.
        return Place(figure.id), None

    def opener(self, figures: Sequence[Figure[PercentileSheet]]) -> Figure[PercentileSheet] | None:
        return max(figures, key=lambda f: f.sheet.abilities["Dexterity"], default=None)

    def picks_opener(self, house_rules: Mapping[str, str]) -> bool:
        return house_rules.get(OPENER.id) == "picked"


FIRE_DAMAGE = 5
_RANGES = {"effective": _("in range"), "far": _("disadvantage"), "beyond": _("out of range")}
_BURNED = Event("percentile.burned", "{name} burns.")
_SAVE_LAPSED = Event("percentile.save_lapsed", "{name} no longer needs that save.")


def end_condition(figure: Character, condition: str) -> None:
    figure.change(conditions={name: fresh for name, fresh in figure.sheet.conditions.items() if name != condition})


def _face_peril(moment: Moment, figure: Character, rounds: int) -> None:
    face_death(moment, figure, rounds)
    for pool, name in SHOCKS.items():
        suffers = rounds and pool in figure.sheet.shock and not figure.sheet.dead
        if suffers and even_chance(moment, figure, name, (_("Recovers from shock"), _("Still in shock")), rounds):
            figure.change(shock={other: True for other in figure.sheet.shock if other != pool})


def _called_save(moment: Moment, figure: Character, attempt: Attempt) -> None:
    """Roll a save that the rules called for. Its purpose is `shock <pool>` or `end <condition>`."""
    kind, _space, subject = attempt.purpose.partition(" ")
    title = _("{name}’s {stat} save", name=figure.name, stat=TERMS.label(attempt.stat))
    if kind == "shock":
        verdicts = pass_or_fail(_("No shock"), _("In shock: {state}", state=SHOCKS[cast(Pool, subject)]))
        if check(moment, figure, attempt, title, verdicts=verdicts) not in SUCCESSES:
            figure.change(shock=dict.fromkeys([*figure.sheet.shock, subject], True))
    else:
        name = CONDITIONS[cast(Condition, subject)]
        verdicts = pass_or_fail(_("No longer {condition}", condition=name), _("Still {condition}", condition=name))
        if check(moment, figure, attempt, title, verdicts=verdicts) in SUCCESSES:
            end_condition(figure, subject)


class PercentileReferee(Referee[PercentileSheet]):
    round_seconds = 10
    ask_choices = (DIFFICULTY, EDGE, KIND)

    def check(self, moment: Moment, figure: Character, attempt: Attempt) -> None:
        if not attempt.purpose:
            if figure.sheet.dead:
                moment.require(False, _("{name} is dead.", name=figure.name))
            stat = TERMS.label(attempt.stat)
            title = _("{stat} save", stat=stat) if attempt.picks["kind"] == "save" else stat
            check(moment, figure, attempt, title)
        elif self.still_owes(figure, attempt.purpose):
            _called_save(moment, figure, attempt)
        else:
            moment.say(_SAVE_LAPSED(name=figure.name))

    def still_owes(self, figure: Character, purpose: str) -> bool:
        sheet, (kind, _space, subject) = figure.sheet, purpose.partition(" ")
        can_shock = subject in SHOCKS and subject not in sheet.shock
        return not sheet.dead and (can_shock if kind == "shock" else subject in sheet.conditions)

    def after_damage(
        self, moment: Moment, figure: Character, before: PercentileSheet, meter_id: str, points: int
    ) -> None:
        after_hit(moment, figure, before, cast(Pool, meter_id), points)

    def oppose(self, moment: Moment, entrants: Sequence[tuple[Character, Attempt]]) -> None:
        oppose(moment, entrants)

    def stride(self, units: Units) -> float:
        return MOVE[units]

    def rooted(self, figure: Character, gm: bool, fighting: bool) -> str | None:
        return next(inabilities(figure, True, gm, fighting), None)

    def range_band(self, gap: Gap, units: Units, figure: Character | None) -> str:
        """This game has no range bands, so the ruler tells how the figure's first three ranged weapons would fare."""
        if gap.adjacent:
            return _("Melee")
        ranged = [(name, weapon) for name, weapon in figure.sheet.arms.items() if weapon.ranged] if figure else []
        ranges = (
            _("{name}: {text}", name=TERMS.label(name), text=_RANGES[weapon.range_at(gap, name, units)])
            for name, weapon in ranged[:3]
        )
        return join(", ", ranges) or _("Ranged")

    def turn_starts(self, moment: Moment, figure: Character) -> None:
        conditions = figure.sheet.conditions
        figure.change(evading=False)
        if "Stunned" in conditions:
            figure.change(conditions=conditions | {"Stunned": False})
            moment.tell(Card(figure.name, verdict=_("Stunned: loses this turn")), figure)
        if "Ablaze" in conditions:
            moment.say(_BURNED(name=figure.name))
            hit(moment, figure, "body", FIRE_DAMAGE, [])

    def turn_ends(self, moment: Moment, figure: Character) -> None:
        if figure.sheet.conditions.get("Stunned") is False:
            end_condition(figure, "Stunned")
        _face_peril(moment, figure, 1)
        for condition in FADING:
            suffers = condition in figure.sheet.conditions and not figure.sheet.dead
            if suffers and even_chance(moment, figure, CONDITIONS[condition], (_("It ends"), _("It goes on"))):
                end_condition(figure, condition)

    def time_passes(self, moment: Moment, figure: Character, rounds: int) -> None:
        # Outside a fight nobody has turns, and yet a fire must burn and a stun wear off.
        while rounds and figure.sheet.wearing_off:
            self.turn_starts(moment, figure)
            self.turn_ends(moment, figure)
            rounds -= 1
        _face_peril(moment, figure, rounds)

    def fight_ends(self, moment: Moment, figure: Character) -> None:
        figure.change(conditions={}, saves_called={}, evading=False)

    def rescue(self, moment: Moment, figure: Character, recover: bool) -> None:
        for meter in figure.sheet.meters() if recover else ():
            figure.sheet = figure.sheet.with_meter(meter, max(1, meter.value))
        figure.change(shock={}, stable=figure.sheet.incapacitated)

    def rest(self, moment: Moment, figure: Character, hours: int, carers: Sequence[Character]) -> None:
        for pool in () if figure.sheet.dead else POOLS:
            before, faces, gained = figure.sheet.pool(pool), list[Face](), 0
            while len(faces) < hours and before.value + gained < before.maximum:
                faces.append(Face(moment.dice(10), 10))
                gained += faces[-1].value
            if faces:
                figure.sheet = figure.sheet.with_meter(before, before.value + gained)
                verdict = meter_change(before, figure.sheet.pool(pool))
                card = Card(figure.name, *sums(f"{len(faces)}d10", faces), verdict, "success")
                moment.tell(card, figure, _("Regains {pool}", pool=before.label))
