"""Percentile's moves other than attacks and effects."""

from typing import Literal

from pydantic import Field

from app.rules import Attempt, Event, Id, Moment, Move, Refusal, StatName, _, chosen, in_units, units_of
from app.systems.percentile.attack import one_target
from app.systems.percentile.checks import EDGE
from app.systems.percentile.conditions import CONDITIONS, Condition
from app.systems.percentile.referee import end_condition
from app.systems.percentile.rolls import SUCCESSES, Character, check, pass_or_fail, require_able
from app.systems.percentile.travel import MOVE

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
        attempt, title = Attempt(self.stat, picks, self.luck), _("{stat} for {name}", stat=self.stat, name=patient.name)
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
