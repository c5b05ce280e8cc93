"""Fast RPG's moves other than the attack."""

from typing import Literal

from pydantic import Field

from app.rules import Attempt, Card, Id, Move, Refusal, Scene, StatName, chosen, duration, sums, units_of
from app.systems.fast.ranges import MOVE
from app.systems.fast.referee import mend
from app.systems.fast.rolls import Hero, judged, lose_luck, require_awake, task
from app.systems.fast.tasks import DIFFICULTY, d6


class Walk(Move):
    """Fast RPG: use the turn's move, or both the move and the action. The log says how far that is."""

    label = "Move"

    type: Literal["fast_move"]
    character: Id
    double: bool = False
    slow: bool = Field(False, description="Crawling, climbing or swimming.")
    hindered: bool = Field(False, description="Over hindering ground.")

    def play(self, scene: Scene) -> None:
        figure: Hero = scene.own(self.character)
        require_awake(scene, figure)
        halves = scene.spend_move(figure, 4 if self.double else 2)
        units = units_of(scene.house_rules)
        halvings = ["crawling, climbing or swimming"] * self.slow + ["hindering ground"] * self.hindered
        distance = MOVE[units] * halves / 2 / 2 ** len(halvings)
        why = f" (halved for {' and again for '.join(halvings)})" if halvings else ""
        scene.say(f"{figure.name} moves up to {distance:g} {units}{why}.")


class Aid(Move):
    """Fast RPG: a Medical task that stops a dying character's death rolls."""

    label = "Medical aid"
    amendable = (DIFFICULTY,)

    type: Literal["fast_aid"]
    character: Id
    targets: list[Id] = Field(description="The one patient.")
    picks: dict[Id, Id] = Field({}, description="`difficulty`.")
    luck: bool = False

    def play(self, scene: Scene) -> None:
        medic: Hero = scene.own(self.character)
        if len(self.targets) != 1:
            raise Refusal("Pick the one who needs aid.")
        patient: Hero = scene.known(self.targets[0])
        if not patient.sheet.in_peril:
            raise Refusal(f"Medical aid stops death rolls, and {patient.name} is not dying. Rest heals wounds.")
        require_awake(scene, medic)
        scene.spend_action(medic)
        attempt = Attempt("Medical", chosen(self.amendable, self.picks), self.luck)
        if task(scene, medic, attempt, f"Medical aid for {patient.name}", ("Stable", "Still dying")):
            patient.change(stable=True)


class Teamwork(Move):
    """Fast RPG: everyone rolls, and the best pair counts with the best bonus. A player names their own first."""

    label = "Teamwork"
    amendable = (DIFFICULTY,)

    type: Literal["fast_teamwork"]
    characters: list[Id] = Field(max_length=50)
    stat: StatName
    picks: dict[Id, Id] = Field({}, description="`difficulty`.")

    def play(self, scene: Scene) -> None:
        members = list(dict.fromkeys(self.characters))
        if len(members) < 2:
            raise Refusal("Teamwork takes at least two characters.")
        team: list[Hero] = [scene.own(members[0]), *map(scene.known, members[1:])]
        for member in team:
            scene.require(scene.gm or not member.npc or member is team[0], f"Only the GM can bring in {member.name}.")
            require_awake(scene, member)
        best = max(team, key=lambda member: member.sheet.stats.get(self.stat, 0))
        bonus = max(member.sheet.stats.get(self.stat, 0) for member in team)
        if not any(self.stat in member.sheet.stats for member in team):
            raise Refusal(f"Nobody in the team has anything called “{self.stat}”.")
        pairs = [d6(2, scene.dice) for _ in team]
        pair = max(pairs, key=lambda faces: sum(face.value for face in faces))
        difficulty = chosen(self.amendable, self.picks)["difficulty"]
        made, card = judged(scene, f"Teamwork: {self.stat}", pair, (f"{best.name}’s {self.stat}", bonus), difficulty)
        # With a non-player character in the team, even a hero's bonus winning would bound the other's.
        secret = next((member for member in team if member.npc), None)
        scene.tell(card, secret)
        for member, faces in zip(team, pairs, strict=True):
            scene.tell(Card(member.name, *sums("2d6", faces)), secret)
        if not made:
            lose_luck(scene, best, self.stat)


class Repair(Move):
    """Fast RPG: work on an object for some hours of story time."""

    label = "Repair"
    gm_only = "let hours of repair work pass"

    type: Literal["fast_repair"]
    character: Id
    characters: list[Id] = Field(description="The workers.")
    hours: int = Field(ge=1, le=1000)

    def play(self, scene: Scene) -> None:
        thing: Hero = scene.own(self.character)
        workers: list[Hero] = [scene.own(worker) for worker in self.characters]
        if thing.sheet.kind != "object":
            raise Refusal(f"Only objects are repaired. {thing.name} heals by resting.")
        scene.require(not thing.sheet.dead, f"{thing.name} was damaged while inoperable, and is ruined for good.")
        scene.require(any(not worker.sheet.down for worker in workers), "A repair needs someone to do the work.")
        scene.require(scene.round is None, "Repairs take hours, so end the fight first.")
        scene.say(f"{duration(self.hours * 3600)} of repair work.")
        thing.change(dead=False)
        mend(scene, thing, self.hours, workers, "Tech")
        scene.pass_time(self.hours * 3600)


class GrantLevel(Move):
    """Fast RPG: raise characters by a level. Each then has a point to place."""

    label = "New level"
    gm_only = "grant a level"

    type: Literal["fast_grant_level"]
    characters: list[Id] = Field(min_length=1)

    def play(self, scene: Scene) -> None:
        for figure in map(scene.own, dict.fromkeys(self.characters)):
            figure.change(level=figure.sheet.level + 1)
            card = Card(figure.name, verdict=f"Level {figure.sheet.level}, with a point to place", tone="critical")
            scene.tell(card, figure, "A new level")


class DrainLuck(Move):
    """Fast RPG: set Luck to +0 for 1d6 minutes. Revealing a failed blind Luck roll does this by itself."""

    label = "Lost Luck"
    gm_only = "drain Luck"

    type: Literal["fast_drain_luck"]
    character: Id

    def play(self, scene: Scene) -> None:
        lose_luck(scene, scene.own(self.character), "Luck")
