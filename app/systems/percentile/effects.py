"""Effect rolls, and the extended tasks that they add up to."""

from typing import Literal

from pydantic import Field

from app.dice import Face
from app.rules import DAY, HOUR, Attempt, Card, Id, Line, Moment, Move, Refusal, StatName, _, chosen, sums
from app.systems.percentile.arms import Pool
from app.systems.percentile.attack import one_target
from app.systems.percentile.checks import DIFFICULTY, EDGE, VERDICTS
from app.systems.percentile.harm import COVERED, EVADING, SHOCK_SAVE, can_evade, hit, resistances, shock_save
from app.systems.percentile.referee import PercentileReferee
from app.systems.percentile.rolls import SUCCESSES, Character, check, require_able, require_in_play
from app.systems.percentile.stats import modifier

_SECONDS = {"round": PercentileReferee.round_seconds, "minute": 60, "hour": HOUR, "day": DAY, "week": 7 * DAY}


def _effect(moment: Moment, figure: Character, stat: str, resistance: int) -> int:
    bonuses = [(stat, modifier(figure.sheet.stat(stat))), (_("resistance"), -resistance)]
    pieces, total = sums("1d10", [Face(moment.dice(10), 10)], bonuses)
    moment.tell(Card(_("Effect of {stat}", stat=stat), pieces, max(0, total)), figure, _("Rolled in secret"))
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
        if check(moment, figure, attempt, f"{self.stat}: {task.name}", verdicts=verdicts, negotiable=True) in SUCCESSES:
            progress = min(task.target, task.progress + _effect(moment, figure, self.stat, self.resistance))
            moment.advance(task, progress)
            done = progress == task.target
            verdict = _("Done") if done else _("{progress} of {target}", progress=progress, target=task.target)
            moment.tell(Card(task.name, verdict=verdict, tone="critical" if done else "plain"))
        if moment.round is None:
            moment.pass_time(task.seconds)
