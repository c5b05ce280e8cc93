"""Percentile's moves other than attacks and effects."""

from typing import Literal

from pydantic import Field

from app.rules import Attempt, Id, Moment, Move, Refusal, StatName, chosen, units_of
from app.systems.percentile.attack import one_target
from app.systems.percentile.checks import EDGE
from app.systems.percentile.hindrances import Condition
from app.systems.percentile.referee import end_condition
from app.systems.percentile.rolls import MADE, Hero, check, either, require_able
from app.systems.percentile.travel import MOVE


class Act(Move):
    """Percentile: what takes part of a turn and no roll."""

    label = "Action"

    type: Literal["percentile_act"]
    character: Id
    act: Literal["move", "double_move", "evade", "stand", "douse"]
    targets: list[Id] | None = Field(None, description="For `douse`: the one who burns, if it is someone else.")

    def play(self, moment: Moment) -> None:
        figure: Hero = moment.own(self.character)
        require_able(moment, figure, physical=True)
        if self.act == "evade":
            moment.require(moment.round is not None, "Evading lasts until the next turn, so it needs a fight.")
            moment.spend_action(figure)
            figure.change(evading=True)
            moment.say(f"{figure.name} evades until their next turn.")
        elif self.act == "stand":
            _shed(figure, "Prone")
            moment.spend_move(figure, 1, on_the_spot=True)
            moment.say(f"{figure.name} stands up, for half their move.")
        elif self.act == "douse":
            burning = figure if self.targets is None else one_target(moment, self.targets)
            _shed(burning, "Ablaze")
            moment.require_beside(figure, burning)
            moment.spend_action(figure)
            moment.say(f"{figure.name} puts out the flames{'' if burning is figure else f' on {burning.name}'}.")
        else:
            units = units_of(moment.house_rules)
            halves = moment.spend_move(figure, 4 if self.act == "double_move" else 2)
            moment.say(f"{figure.name} moves up to {MOVE[units] * halves / 2:g} {units}.")


def _require_condition(figure: Hero, condition: Condition) -> None:
    if condition not in figure.sheet.conditions:
        raise Refusal(f"{figure.name} is not {condition}.")


def _shed(figure: Hero, condition: Condition) -> None:
    _require_condition(figure, condition)
    end_condition(figure, condition)


class Aid(Move):
    """Percentile: a Hard medical check that stops an incapacitated character's death rolls."""

    label = "Stabilising"
    amendable = (EDGE,)
    success_matters = True

    type: Literal["percentile_aid"]
    character: Id
    targets: list[Id] = Field(description="The one patient.")
    stat: StatName
    picks: dict[Id, Id] = Field({}, description="`edge` and `luck_from`.")
    luck: bool = False

    def play(self, moment: Moment) -> None:
        medic: Hero = moment.own(self.character)
        patient = one_target(moment, self.targets)
        if not patient.sheet.dying:
            raise Refusal(f"Stabilising stops death rolls, and {patient.name} is not dying. Rest heals wounds.")
        moment.require_beside(medic, patient)
        moment.spend_action(medic)
        picks = chosen((*self.amendable, medic.sheet.luck_from), self.picks) | {"difficulty": "hard"}
        attempt, title = Attempt(self.stat, picks, self.luck), f"{self.stat} for {patient.name}"
        if (
            check(
                moment, medic, attempt, title, verdicts=either("Stable", "Still dying"), physical=True, negotiable=True
            )
            in MADE
        ):
            patient.change(stable=True)


class CallForSave(Move):
    """Percentile: let a character save against a condition, at most once a round."""

    label = "Call for a save"
    gm_only = "call for a save"

    type: Literal["percentile_call_for_save"]
    character: Id
    condition: Condition
    stat: StatName

    def play(self, moment: Moment) -> None:
        figure: Hero = moment.own(self.character)
        sheet = figure.sheet
        sheet.stat(self.stat)
        _require_condition(figure, self.condition)
        if moment.round is not None:
            again = sheet.saves_called.get(self.condition) == moment.round
            moment.require(not again, f"{figure.name} has had this round’s save against {self.condition}.")
            figure.change(saves_called=sheet.saves_called | {self.condition: moment.round})
        moment.ask(figure, self.stat, {"kind": "save"}, f"Against being {self.condition}", f"end {self.condition}")
