"""Fast RPG's moves other than the attack."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Attempt, Card, Event, Forbidden, Id, Moment, Move, Refusal, StatName, _, chosen, sums
from app.rules.choice import DIFFICULTY
from app.rules.reference import HOUR, duration, in_units, units_of
from app.systems.fast.distances import MOVE
from app.systems.fast.referee import restore_hit_points
from app.systems.fast.rolls import Character, lose_luck, require_awake, roll_task, task_result
from app.systems.fast.tasks import d6
from app.systems.fast.terms import TERMS

# By whether the move is slow, and whether it is hindered.
_MOVED = {
    (False, False): Event("fast.moved", "{name} moves up to {distance}."),
    (True, False): Event("fast.crawled", "{name} moves up to {distance} (halved for crawling, climbing or swimming)."),
    (False, True): Event("fast.moved_hindered", "{name} moves up to {distance} (halved for hindering ground)."),
    (True, True): Event(
        "fast.crawled_hindered",
        "{name} moves up to {distance} (halved for crawling, climbing or swimming and again for hindering ground).",
    ),
}
_REPAIRED = Event("fast.repaired", "{duration} of repair work.")


class Walk(Move):
    """Fast RPG: use the turn's move, or both the move and the action. The log says how far that is."""

    label = _("Move")
    type: Literal["fast_move"]
    character: Id
    double: bool = False
    slow: bool = Field(False, description="Crawling, climbing or swimming.")
    hindered: bool = Field(False, description="Over hindering ground.")

    def play(self, moment: Moment) -> None:
        figure: Character = moment.own(self.character)
        require_awake(moment, figure)
        halves = moment.spend_move(figure, 4 if self.double else 2, slow=self.slow)
        units = units_of(moment.house_rules)
        distance = MOVE[units] * halves / 2 / 2 ** (self.slow + self.hindered)
        moment.say(_MOVED[self.slow, self.hindered](name=figure.name, distance=in_units(distance, units)))


class Aid(Move):
    """Fast RPG: a Medical task that stops a dying character's death rolls."""

    label = _("Medical aid")
    success_matters = True
    amendable = (DIFFICULTY,)
    type: Literal["fast_aid"]
    character: Id
    targets: list[Id] = Field(description="The one patient.")
    picks: dict[Id, Id] = Field({}, description="`difficulty`.")
    luck: bool = False

    def play(self, moment: Moment) -> None:
        medic: Character = moment.own(self.character)
        if len(self.targets) != 1:
            raise Refusal(_("Pick the one who needs aid."))
        patient: Character = moment.known(self.targets[0])
        if not patient.sheet.in_peril:
            raise Refusal(
                _("Medical aid stops death rolls, and {name} is not dying. Rest heals wounds.", name=patient.name)
            )
        require_awake(moment, medic)
        moment.require_beside(medic, patient)
        moment.spend_action(medic)
        attempt = Attempt("Medical", chosen(self.amendable, self.picks), self.luck)
        title = _("Medical aid for {name}", name=patient.name)
        if roll_task(moment, medic, attempt, title, (_("Stable"), _("Still dying")), negotiable=True):
            patient.change(stable=True)


class Repair(Move):
    """Fast RPG: work on an object for some hours of story time."""

    label = _("Repair")
    gm_only = _("Only the GM can let hours of repair work pass.")
    type: Literal["fast_repair"]
    character: Id
    characters: list[Id] = Field(max_length=100, description="The workers.")
    hours: int = Field(ge=1, le=1000, title=_("Hours"))

    def play(self, moment: Moment) -> None:
        thing: Character = moment.own(self.character)
        workers: list[Character] = [moment.own(worker) for worker in self.characters]
        if thing.sheet.kind != "object":
            raise Refusal(_("Only objects are repaired. {name} heals by resting.", name=thing.name))
        if not thing.sheet.wounds and not thing.sheet.dead:
            raise Refusal(_("{name} is not damaged.", name=thing.name))
        if thing.sheet.dead:
            moment.require(False, _("{name} was damaged while inoperable, and is ruined for good.", name=thing.name))
        moment.require(any(not worker.sheet.down for worker in workers), _("A repair needs someone to do the work."))
        moment.require(moment.round is None, _("Repairs take hours, so end the fight first."))
        moment.say(_REPAIRED(duration=duration(self.hours * HOUR)))
        thing.change(dead=False)
        restore_hit_points(moment, thing, self.hours, workers, "Tech")
        moment.pass_time(self.hours * HOUR)


class GrantLevel(Move):
    """Fast RPG: raise characters by a level. Each then has a point to place."""

    label = _("New level")
    gm_only = _("Only the GM can grant a level.")
    type: Literal["fast_grant_level"]
    characters: list[Id] = Field(max_length=100)

    def play(self, moment: Moment) -> None:
        if not self.characters:
            raise Refusal(_("Pick who gains a level."))
        for figure in map(moment.own, dict.fromkeys(self.characters)):
            figure.change(level=figure.sheet.level + 1)
            verdict = _("Level {level}, with a point to place", level=figure.sheet.level)
            card = Card(figure.name, verdict=verdict, tone="critical", milestone="level")
            moment.tell(card, figure, _("A new level"))


class DrainLuck(Move):
    """Fast RPG: set Luck to +0 for 1d6 minutes. Revealing a failed blind Luck roll does this by itself."""

    label = _("Lost Luck")
    gm_only = _("Only the GM can drain Luck.")
    type: Literal["fast_drain_luck"]
    character: Id

    def play(self, moment: Moment) -> None:
        lose_luck(moment, moment.own(self.character), "Luck")


class Teamwork(Move):
    """Fast RPG: everyone rolls, and the best pair counts with the best bonus. A player must be in the team."""

    label = _("Teamwork")
    amendable = (DIFFICULTY,)
    type: Literal["fast_teamwork"]
    characters: list[Id] = Field(max_length=50)
    stat: StatName
    picks: dict[Id, Id] = Field({}, description="`difficulty`.")

    def play(self, moment: Moment) -> None:
        team, own = self._team(moment)
        label = TERMS.label(self.stat)
        if not any(self.stat in member.sheet.stats for member in team):
            raise Refusal(_("Nobody in the team has anything called “{stat}”.", stat=label))
        best = max(team, key=self._bonus)
        if self.stat == "Luck" and best.sheet.luck > 0:
            rule = _("A failure would drain {name}’s Luck, so their player must call this.", name=best.name)
            moment.require(best.id in own, rule)
        pairs = [d6(2, moment.dice) for _member in team]
        pair = max(pairs, key=lambda faces: sum(face.value for face in faces))
        bonus = (_("{name}’s {stat}", name=best.name, stat=label), self._bonus(best))
        difficulty = chosen(self.amendable, self.picks)["difficulty"]
        made, card = task_result(moment, _("Teamwork: {stat}", stat=label), pair, bonus, difficulty, len(team))
        # With a non-player character in the team, even a hero's bonus is secret: as the best, it bounds the others.
        secret = next((member for member in team if member.npc), None)
        moment.tell(card, secret)
        for member, faces in zip(team, pairs, strict=True):
            card = Card(member.name, *sums("2d6", faces))
            moment.tell(replace(card, target=_("best pair")) if faces is pair else card, secret, _("In the team"))
        if not made or moment.ruling == "cost":
            lose_luck(moment, best, self.stat)

    def _bonus(self, member: Character) -> int:
        return member.sheet.stats.get(self.stat, 0)

    def _team(self, moment: Moment) -> tuple[list[Character], set[str]]:
        """The team's members, and the ids of the members whom the actor plays."""
        team: list[Character] = [moment.known(member) for member in dict.fromkeys(self.characters)]
        if len(team) < 2:
            raise Refusal(_("Teamwork takes at least two characters."))
        own = set()
        for member in team:
            with suppress(Forbidden):
                own.add(moment.own(member.id).id)
        if not own:
            raise Forbidden(_("None of these is your character. Join the team, or ask one of them to roll."))
        for member in team:
            moment.require(member.id in own or not member.npc, _("Only the GM can bring in {name}.", name=member.name))
            require_awake(moment, member)
        return team, own
