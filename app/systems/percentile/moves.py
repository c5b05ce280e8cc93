"""Percentile's moves other than the attack."""

from typing import Literal

from pydantic import Field

from app.dice import Face
from app.rules import Attempt, Card, Event, Id, Line, Moment, Move, Refusal, StatName, _, chosen, sums
from app.rules.choice import DIFFICULTY
from app.rules.reference import DAY, HOUR, in_units, units_of
from app.systems.percentile.attack import one_target
from app.systems.percentile.benchmarks import MOVE
from app.systems.percentile.checks import EDGE, VERDICTS
from app.systems.percentile.conditions import CONDITIONS, Condition
from app.systems.percentile.harm import (
    COVERED,
    EVADING,
    SHOCK_SAVE,
    can_evade,
    hit,
    require_evading_left_to_gm,
    resistances,
    shock_save,
)
from app.systems.percentile.referee import PercentileReferee, end_condition
from app.systems.percentile.rolls import SUCCESSES, Character, check, pass_or_fail, require_able, require_in_play
from app.systems.percentile.stats import modifier
from app.systems.percentile.terms import TERMS
from app.systems.percentile.weapons import Pool

_MOVED = Event("percentile.moved", "{name} moves up to {distance}.")
_EVADED = Event("percentile.evaded", "{name} evades until their next turn.")
_STOOD = Event("percentile.stood", "{name} stands up, for half their move.")
_DOUSED = Event("percentile.doused", "{name} puts out the flames.")
_DOUSED_OTHER = Event("percentile.doused_other", "{name} puts out the flames on {other}.")


class Act(Move):
    """Percentile: use part of a turn on something that needs no roll."""

    label = _("Action")
    type: Literal["percentile_act"]
    character: Id
    act: Literal["move", "double_move", "evade", "stand", "douse"]
    targets: list[Id] | None = Field(None, description="For `douse`: the one who burns, if it is someone else.")

    def play(self, moment: Moment) -> None:
        figure: Character = moment.own(self.character)
        require_able(moment, figure, physical=True)
        if self.act == "evade":
            moment.require(moment.round is not None, _("Evading lasts until the next turn, so it needs a fight."))
            moment.spend_action(figure)
            figure.change(evading=True)
            moment.say(_EVADED(name=figure.name))
        elif self.act == "stand":
            _require_condition(figure, "Prone")
            end_condition(figure, "Prone")
            moment.spend_move(figure, 1, on_the_spot=True)
            moment.say(_STOOD(name=figure.name))
        elif self.act == "douse":
            burning = figure if self.targets is None else one_target(moment, self.targets)
            _require_condition(burning, "Ablaze")
            end_condition(burning, "Ablaze")
            moment.require_beside(figure, burning)
            moment.spend_action(figure)
            name = figure.name
            moment.say(_DOUSED(name=name) if burning is figure else _DOUSED_OTHER(name=name, other=burning.name))
        else:
            units = units_of(moment.house_rules)
            halves = moment.spend_move(figure, 4 if self.act == "double_move" else 2)
            moment.say(_MOVED(name=figure.name, distance=in_units(MOVE[units] * halves / 2, units)))


def _require_condition(figure: Character, condition: Condition) -> None:
    if condition not in figure.sheet.conditions:
        raise Refusal(_("{name} is not {condition}.", name=figure.name, condition=CONDITIONS[condition]))


class Aid(Move):
    """Percentile: a Hard medical check that stops an incapacitated character's death rolls."""

    label = _("Stabilising")
    amendable = (EDGE,)
    success_matters = True
    type: Literal["percentile_aid"]
    character: Id
    targets: list[Id] = Field(description="The one patient.")
    stat: StatName
    picks: dict[Id, Id] = Field({}, description="`edge` and `luck_from`.")
    luck: bool = False

    def play(self, moment: Moment) -> None:
        medic: Character = moment.own(self.character)
        patient = one_target(moment, self.targets)
        if not patient.sheet.dying:
            raise Refusal(
                _("Stabilising stops death rolls, and {name} is not dying. Rest heals wounds.", name=patient.name)
            )
        moment.require_beside(medic, patient)
        moment.spend_action(medic)
        picks = chosen((*self.amendable, medic.sheet.luck_from), self.picks) | {"difficulty": "hard"}
        attempt = Attempt(self.stat, picks, self.luck)
        title = _("{stat} for {name}", stat=TERMS.label(self.stat), name=patient.name)
        verdicts = pass_or_fail(_("Stable"), _("Still dying"))
        if check(moment, medic, attempt, title, verdicts=verdicts, physical=True, negotiable=True) in SUCCESSES:
            patient.change(stable=True)


class CallForSave(Move):
    """Percentile: let a character save against a condition, at most once a round."""

    label = _("Call for a save")
    gm_only = _("Only the GM can call for a save.")
    type: Literal["percentile_call_for_save"]
    character: Id
    condition: Condition
    stat: StatName

    def play(self, moment: Moment) -> None:
        figure: Character = moment.own(self.character)
        sheet, condition = figure.sheet, CONDITIONS[self.condition]
        sheet.stat(self.stat)
        _require_condition(figure, self.condition)
        if moment.round is not None:
            rule = _("{name} has had this round’s save against {condition}.", name=figure.name, condition=condition)
            moment.require(sheet.saves_called.get(self.condition) != moment.round, rule)
            figure.change(saves_called=sheet.saves_called | {self.condition: moment.round})
        reason = _("Against being {condition}", condition=condition)
        moment.ask(figure, self.stat, {"kind": "save"}, reason, f"end {self.condition}")


_SECONDS = {"round": PercentileReferee.round_seconds, "minute": 60, "hour": HOUR, "day": DAY, "week": 7 * DAY}


def _effect(moment: Moment, figure: Character, stat: str, resistance: int) -> int:
    label = TERMS.label(stat)
    bonuses = [(label, modifier(figure.sheet.stat(stat))), (_("resistance"), -resistance)]
    pieces, total = sums("1d10", [Face(moment.dice(10), 10)], bonuses)
    moment.tell(Card(_("Effect of {stat}", stat=label), pieces, max(0, total)), figure, _("Rolled in secret"))
    return max(0, total)


class Effect(Move):
    """Percentile: 1d10 + modifier - resistance, after a success or a failed save. On a target, it is an action."""

    label = _("Effect")
    amendable = (COVERED, EVADING, SHOCK_SAVE)
    type: Literal["percentile_effect"]
    character: Id
    stat: StatName
    resistance: int = Field(
        0, ge=0, le=1_000_000, title=_("Resistance"), description="Besides any that the target has."
    )
    targets: list[Id] = Field([], description="None, or one.")
    pool: Pool = "body"
    picks: dict[Id, Id] = Field({}, description="`cover`, and the GM's `evading` and `shock_save`.")
    unseen: bool = Field(False, description="The target does not know of it, so cannot evade it.")

    def play(self, moment: Moment) -> None:
        figure: Character = moment.own(self.character)
        target = one_target(moment, self.targets) if self.targets else None
        if target and target is not figure:
            require_able(moment, figure, physical=False)
            moment.require_in_sight(figure, target)
            moment.require_line(figure, target, melee=False)
            moment.spend_action(figure)
        else:
            # An incapacitated figure may roll this: it may have spent its last point on the check that came before.
            require_in_play(moment, figure)
        save = shock_save(moment, target, self.picks)
        picks = chosen((COVERED, EVADING, save), self.picks)
        require_evading_left_to_gm(moment, picks)
        evades = target is not None and can_evade(moment, target, figure, picks, self.unseen)
        amount = _effect(moment, figure, self.stat, self.resistance)
        if target:
            resisting = resistances(moment, target, self.pool, picks["cover"], evades)
            hit(moment, target, self.pool, amount, resisting, picks[save.id], figure)


class StartTask(Move):
    """Percentile: begin an extended task, which everyone sees as a progress bar."""

    label = _("New task")
    gm_only = _("Only the GM can start an extended task.")
    type: Literal["percentile_start_task"]
    name: Line
    target: int = Field(20, ge=1, le=1_000_000, title=_("Points needed"))
    interval: Literal["round", "minute", "hour", "day", "week"] = "minute"

    def play(self, moment: Moment) -> None:
        moment.start_task(self.name, self.target, _SECONDS[self.interval])


class Work(Move):
    """Percentile: one attempt at an extended task: a check, its effect, and the time that it takes."""

    label = _("Work on a task")
    amendable = (DIFFICULTY, EDGE)
    success_matters = True
    type: Literal["percentile_work"]
    character: Id
    task: Id
    stat: StatName
    resistance: int = Field(0, ge=0, le=1_000_000, title=_("Resistance"))
    picks: dict[Id, Id] = Field({}, description="`difficulty`, `edge` and `luck_from`.")
    luck: bool = False

    def play(self, moment: Moment) -> None:
        figure: Character = moment.own(self.character)
        task = moment.task(self.task)
        if task.progress >= task.target:
            raise Refusal(_("{task} is already done.", task=task.name))
        if moment.round is not None:
            moment.require(task.seconds <= _SECONDS["round"], _("An attempt takes longer than a round of a fight."))
            moment.spend_action(figure)
        attempt = Attempt(self.stat, chosen((*self.amendable, figure.sheet.luck_from), self.picks), self.luck)
        verdicts = VERDICTS | {"failure": _("No progress")}
        title = _("{name}: {text}", name=TERMS.label(self.stat), text=task.name)
        if check(moment, figure, attempt, title, verdicts=verdicts, negotiable=True) in SUCCESSES:
            progress = min(task.target, task.progress + _effect(moment, figure, self.stat, self.resistance))
            moment.advance(task, progress)
            done = progress == task.target
            verdict = _("Done") if done else _("{progress} of {target}", progress=progress, target=task.target)
            moment.tell(Card(task.name, verdict=verdict, tone="critical" if done else "plain"))
        if moment.round is None:
            moment.pass_time(task.seconds)
