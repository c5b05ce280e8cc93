"""Fast RPG's moves other than the attack and teamwork."""

from typing import Literal

from pydantic import Field

from app.rules import Attempt, Card, Id, Moment, Move, Refusal, chosen, duration, units_of
from app.rules.reference import HOUR
from app.systems.fast.ranges import MOVE
from app.systems.fast.referee import mend
from app.systems.fast.rolls import Hero, lose_luck, require_awake, task
from app.systems.fast.tasks import DIFFICULTY


class Walk(Move):
    """Fast RPG: use the turn's move, or both the move and the action. The log says how far that is."""

    label = "Move"

    type: Literal["fast_move"]
    character: Id
    double: bool = False
    slow: bool = Field(False, description="Crawling, climbing or swimming.")
    hindered: bool = Field(False, description="Over hindering ground.")

    def play(self, moment: Moment) -> None:
        figure: Hero = moment.own(self.character)
        require_awake(moment, figure)
        halves = moment.spend_move(figure, 4 if self.double else 2, slow=self.slow)
        units = units_of(moment.house_rules)
        halvings = ["crawling, climbing or swimming"] * self.slow + ["hindering ground"] * self.hindered
        distance = MOVE[units] * halves / 2 / 2 ** len(halvings)
        why = f" (halved for {' and again for '.join(halvings)})" if halvings else ""
        moment.say(f"{figure.name} moves up to {distance:g} {units}{why}.")


class Aid(Move):
    """Fast RPG: a Medical task that stops a dying character's death rolls."""

    label = "Medical aid"
    success_matters = True
    amendable = (DIFFICULTY,)

    type: Literal["fast_aid"]
    character: Id
    targets: list[Id] = Field(description="The one patient.")
    picks: dict[Id, Id] = Field({}, description="`difficulty`.")
    luck: bool = False

    def play(self, moment: Moment) -> None:
        medic: Hero = moment.own(self.character)
        if len(self.targets) != 1:
            raise Refusal("Pick the one who needs aid.")
        patient: Hero = moment.known(self.targets[0])
        if not patient.sheet.in_peril:
            raise Refusal(f"Medical aid stops death rolls, and {patient.name} is not dying. Rest heals wounds.")
        require_awake(moment, medic)
        moment.require_beside(medic, patient)
        moment.spend_action(medic)
        attempt = Attempt("Medical", chosen(self.amendable, self.picks), self.luck)
        if task(moment, medic, attempt, f"Medical aid for {patient.name}", ("Stable", "Still dying"), negotiable=True):
            patient.change(stable=True)


class Repair(Move):
    """Fast RPG: work on an object for some hours of story time."""

    label = "Repair"
    gm_only = "let hours of repair work pass"

    type: Literal["fast_repair"]
    character: Id
    characters: list[Id] = Field(max_length=100, description="The workers.")
    hours: int = Field(ge=1, le=1000)

    def play(self, moment: Moment) -> None:
        thing: Hero = moment.own(self.character)
        workers: list[Hero] = [moment.own(worker) for worker in self.characters]
        if thing.sheet.kind != "object":
            raise Refusal(f"Only objects are repaired. {thing.name} heals by resting.")
        if not thing.sheet.wounds and not thing.sheet.dead:
            raise Refusal(f"{thing.name} is not damaged.")
        moment.require(not thing.sheet.dead, f"{thing.name} was damaged while inoperable, and is ruined for good.")
        moment.require(any(not worker.sheet.down for worker in workers), "A repair needs someone to do the work.")
        moment.require(moment.round is None, "Repairs take hours, so end the fight first.")
        moment.say(f"{duration(self.hours * HOUR)} of repair work.")
        thing.change(dead=False)
        mend(moment, thing, self.hours, workers, "Tech")
        moment.pass_time(self.hours * HOUR)


class GrantLevel(Move):
    """Fast RPG: raise characters by a level. Each then has a point to place."""

    label = "New level"
    gm_only = "grant a level"

    type: Literal["fast_grant_level"]
    characters: list[Id] = Field(max_length=100)

    def play(self, moment: Moment) -> None:
        if not self.characters:
            raise Refusal("Pick who gains a level.")
        for figure in map(moment.own, dict.fromkeys(self.characters)):
            figure.change(level=figure.sheet.level + 1)
            card = Card(figure.name, verdict=f"Level {figure.sheet.level}, with a point to place", tone="critical")
            moment.tell(card, figure, "A new level")


class DrainLuck(Move):
    """Fast RPG: set Luck to +0 for 1d6 minutes. Revealing a failed blind Luck roll does this by itself."""

    label = "Lost Luck"
    gm_only = "drain Luck"

    type: Literal["fast_drain_luck"]
    character: Id

    def play(self, moment: Moment) -> None:
        lose_luck(moment, moment.own(self.character), "Luck")
