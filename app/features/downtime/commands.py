"""Story time: the clock, journeys, rests and long tasks."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import Command, Seat, Table, Transaction
from app.features.characters.model import Character
from app.features.rolls.context import RulesContext
from app.features.rolls.model import Task
from app.features.tracker.peril import PerilChoices
from app.rules import Event, Id, Missing, Moment, Move, Refusal, _, duration, in_units, join, units_of
from app.rules.reference import HOUR

TIME_PASSED = Event("time.passed", "Time passes: {duration}.")
JOURNEY = Event("time.journey", "A journey of {journey} takes {duration}.")
REST = Event("time.rest", "A rest of {duration}.")


def journey_seconds(table: Table, pace_name: str, distance: float) -> tuple[int, str]:
    """How long a journey takes, and the journey in words."""
    paces = {pace.name: pace for pace in table.system.paces(units_of(table.campaign.house_rules))}
    if pace_name not in paces:
        raise Missing(_("The speeds are: {names}.", names=join(", ", paces)))
    pace = paces[pace_name]
    journey = _("{distance} ({pace})", distance=in_units(distance, pace.unit), pace=pace.name)
    return round(distance / pace.distance * pace.seconds), journey


class PassTime(Move):
    """Move the story clock on."""

    label = _("Passing time")
    gm_only = _("Only the GM can move the story clock.")
    type: Literal["pass_time"]
    seconds: int = Field(ge=1, le=10**12)

    def play(self, moment: Moment) -> None:
        assert isinstance(moment, RulesContext)
        moment.say(TIME_PASSED(duration=duration(self.seconds)))
        moment.pass_time(self.seconds)


class Travel(Move):
    """Move the story clock on by the time that a journey takes at one of the game's speeds."""

    label = _("Journey")
    gm_only = _("Only the GM can move the story clock.")
    type: Literal["travel"]
    pace: Id
    distance: float = Field(gt=0, le=10**12)

    def play(self, moment: Moment) -> None:
        assert isinstance(moment, RulesContext)
        moment.require(moment.round is None, _("A journey takes longer than a fight, so end the fight first."))
        seconds, journey = journey_seconds(moment.tx.table, self.pace, self.distance)
        moment.say(JOURNEY(journey=journey, duration=duration(seconds)))
        moment.pass_time(seconds)


class Rest(Move, PerilChoices):
    """Rest some characters for some hours, and heal them as the game says."""

    label = _("Rest")
    gm_only = _("Only the GM can call a rest.")
    type: Literal["rest"]
    characters: list[Id] = Field(max_length=100)
    hours: int = Field(ge=1, le=1000)
    carers: list[Id] = Field([], max_length=100)

    def play(self, moment: Moment) -> None:
        assert isinstance(moment, RulesContext)
        if not self.characters:
            raise Refusal(_("Pick who rests."))
        moment.require(moment.round is None, _("Nobody can rest in a fight, so end it first."))
        table = moment.tx.table
        if not {*self.characters, *self.carers} <= table.all(Character).keys():
            raise Missing(_("There is no such character at this table."))
        moment.say(REST(duration=duration(self.hours * HOUR)))
        self.resolve_peril(moment, table.all(Character).values())
        moment.confirmed = True
        moment.pass_time(self.hours * HOUR)
        # Copies, so that a carer who only wakes during this rest does not count as having nursed the others.
        carers = [replace(moment.figure(table.all(Character)[carer])) for carer in self.carers]
        for key in dict.fromkeys(self.characters):
            table.system.referee.rest(moment, moment.figure(table.all(Character)[key]), self.hours, carers)


class CloseTask(Command):
    """Take an extended task's progress bar away."""

    label = _("Closed task")
    gm_only = _("Only the GM can close a task.")
    type: Literal["close_task"]
    task: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        tx.drop(tx.table.get(Task, self.task))
