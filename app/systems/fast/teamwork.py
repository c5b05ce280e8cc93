"""Several characters at one task."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Card, Forbidden, Id, Moment, Move, Refusal, StatName, chosen, sums
from app.systems.fast.rolls import Hero, judged, lose_luck, require_awake
from app.systems.fast.tasks import DIFFICULTY, d6


class Teamwork(Move):
    """Fast RPG: everyone rolls, and the best pair counts with the best bonus. A player must be in the team."""

    label = "Teamwork"
    amendable = (DIFFICULTY,)

    type: Literal["fast_teamwork"]
    characters: list[Id] = Field(max_length=50)
    stat: StatName
    picks: dict[Id, Id] = Field({}, description="`difficulty`.")

    def play(self, moment: Moment) -> None:
        team, own = self._team(moment)
        if not any(self.stat in member.sheet.stats for member in team):
            raise Refusal(f"Nobody in the team has anything called “{self.stat}”.")
        best = max(team, key=self._bonus)
        if self.stat == "Luck" and best.sheet.luck > 0:
            moment.require(best.id in own, f"A failure would drain {best.name}’s Luck, so their player must call this.")
        pairs = [d6(2, moment.dice) for _ in team]
        pair = max(pairs, key=lambda faces: sum(face.value for face in faces))
        bonus = (f"{best.name}’s {self.stat}", self._bonus(best))
        difficulty = chosen(self.amendable, self.picks)["difficulty"]
        made, card = judged(moment, f"Teamwork: {self.stat}", pair, bonus, difficulty, tries=len(team))
        # With a non-player character in the team, even a hero's bonus winning would bound the other's.
        secret = next((member for member in team if member.npc), None)
        moment.tell(card, secret)
        for member, faces in zip(team, pairs, strict=True):
            card = Card(member.name, *sums("2d6", faces))
            moment.tell(replace(card, target="best pair") if faces is pair else card, secret, "In the team")
        if not made or moment.ruling == "cost":
            lose_luck(moment, best, self.stat)

    def _bonus(self, member: Hero) -> int:
        return member.sheet.stats.get(self.stat, 0)

    def _team(self, moment: Moment) -> tuple[list[Hero], set[str]]:
        """Its members, and the ids of those whom the actor plays."""
        team: list[Hero] = [moment.known(member) for member in dict.fromkeys(self.characters)]
        if len(team) < 2:
            raise Refusal("Teamwork takes at least two characters.")
        own = set()
        for member in team:
            with suppress(Forbidden):
                own.add(moment.own(member.id).id)
        if not own:
            raise Forbidden("None of these is your character. Join the team, or ask one of them to roll.")
        for member in team:
            moment.require(member.id in own or not member.npc, f"Only the GM can bring in {member.name}.")
            require_awake(moment, member)
        return team, own
