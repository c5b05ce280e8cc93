"""Several characters at one task."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules import Card, Forbidden, Id, Moment, Move, Refusal, StatName, _, chosen, sums
from app.systems.fast.rolls import Character, lose_luck, require_awake, task_result
from app.systems.fast.tasks import DIFFICULTY, d6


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
        if not any(self.stat in member.sheet.stats for member in team):
            raise Refusal(_("Nobody in the team has anything called “{stat}”.", stat=self.stat))
        best = max(team, key=self._bonus)
        if self.stat == "Luck" and best.sheet.luck > 0:
            rule = _("A failure would drain {name}’s Luck, so their player must call this.", name=best.name)
            moment.require(best.id in own, rule)
        pairs = [d6(2, moment.dice) for _member in team]
        pair = max(pairs, key=lambda faces: sum(face.value for face in faces))
        bonus = (_("{name}’s {stat}", name=best.name, stat=self.stat), self._bonus(best))
        difficulty = chosen(self.amendable, self.picks)["difficulty"]
        made, card = task_result(moment, _("Teamwork: {stat}", stat=self.stat), pair, bonus, difficulty, len(team))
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
