"""Playing a line-up's fight to its end, as often as is asked. The tracker's order and the game's rules do the rest."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from app.dice import Dice
from app.features.forecast.fighter import Fighter
from app.features.forecast.line_up import LineUp, UnderWay
from app.features.forecast.moment import TrialMoment
from app.features.rolls import owed
from app.features.rolls.context import MAX_ROUNDS_AT_ONCE
from app.features.rolls.model import Faces
from app.features.rolls.replayed_dice import ReplayedDice
from app.features.tracker import order
from app.rules import Figure, Moment, Move, Place, Refusal

MAX_ROUNDS = 100
_NEW_ROUND = UnderWay()
Verdict = Literal["win", "loss", "undecided"]


class Ending(NamedTuple):
    verdict: Verdict
    rounds: int
    fallen: frozenset[str]
    dead: frozenset[str]


@dataclass
class _NewDice:
    """A `DiceSource` that needs no transaction."""

    roll: Dice
    rolled: bool = False


class Trial:
    """`dice` are the ones that the rules roll. `choose` is a die too, which picks among foes."""

    def __init__(self, line_up: LineUp, dice: Dice, choose: Dice) -> None:
        self.line_up, self._choose = line_up, choose
        self.fighters = [Fighter(entrant, line_up.tactics) for entrant in line_up.entrants]
        self.moment = TrialMoment(line_up, self.fighters, dice)
        self._by_id = {fighter.id: fighter for fighter in self.fighters}
        self._turns, self._referee = line_up.system.turns, line_up.system.referee
        self._turn_starts, self._turn_ends = self._referee.turn_starts, self._referee.turn_ends
        self._fresh = {fighter.id: fighter.fresh() for fighter in self.fighters}
        self._moves: dict[tuple[str, str], Sequence[Move]] = {}
        self._party_standing: list[Fighter] = []
        self._opponents_standing: list[Fighter] = []
        self._shared_dice: dict[str, Faces] = {}
        """By roller, this round's dice for its place, if another fighter may need them again."""
        self._fallen: set[str] = set()
        self._kept: dict[str, int] = {}

    def fight(self) -> Generator[Fighter, None, Ending]:
        """Play one fight. It yields each fighter whose turn has ended, so that the caller can share the processor."""
        moment, start = self.moment, self._begin()
        for rounds in range(1, MAX_ROUNDS + 1):
            begun = start.begun
            for place in self._open_round(start):
                fighter = self._by_id[place.character]
                if not (self._party_standing and self._opponents_standing):
                    break
                if fighter.state.takes_turns:
                    self._take_turn(fighter, fighter.id in begun, begun.get(fighter.id, False))
                    yield fighter
            if not (self._party_standing and self._opponents_standing):
                return self._end("win" if self._party_standing else "loss", rounds)
            if self._is_stalemate():
                break
            start = _NEW_ROUND
            moment.round_number += 1
            moment.seconds += self._referee.round_seconds
            self._pass_time(self.fighters, 0)
        return self._end("undecided", rounds)

    def _begin(self) -> UnderWay:
        start = self.line_up.under_way or _NEW_ROUND
        self.moment.seconds, self.moment.round_number = self.line_up.clock, start.round
        self._kept, self._fallen = dict(start.initiatives), set()
        for fighter in self.fighters:
            fighter.reset()
        for request in start.owed:
            owing = self._by_id.get(request.character)
            if owing and (due := owed.roll_due(self._referee, request, owing)):
                self.moment.ask(owing, *due, "", request.purpose)
        self._count_standing()
        return start

    def _open_round(self, start: UnderWay) -> Sequence[Place]:
        """The turns that are left of this round. Only the first can have been begun at the table."""
        turns, skipped = self._turns, order.sitting_out(self.moment.round_number, self.line_up.surprised)
        ready = [fighter for fighter in self.fighters if fighter.state.takes_turns and fighter.id not in skipped]
        self._shared_dice = {roller: () for each in ready if (roller := turns.roller(each)) != each.id}
        self._shared_dice.update(start.dice)
        if not (start.ahead or start.finished):
            places = order.with_arrivals(turns, (), ready, self._roll, self._kept, {}, False)
            return order.opened(turns, ready, places, None)
        ahead = [place for place in start.ahead if place.character in self._by_id]
        placed = start.finished.union(place.character for place in ahead)
        arrivals = [fighter for fighter in ready if fighter.id not in placed]
        places = order.with_arrivals(turns, ahead, arrivals, self._roll, self._kept, start.sides, bool(start.begun))
        return order.with_ties_as_listed(places, list(self._by_id)) if start.awaits_rolls else places

    def _roll(self, fighter: Fighter, roller: str) -> Place:
        moment = self.moment
        if roller not in self._shared_dice:
            return moment.step(self._roll_place, fighter)
        dice = moment.dice
        moment.dice = shared = ReplayedDice(_NewDice(dice), self._shared_dice[roller])
        place = moment.step(self._roll_place, fighter)
        moment.dice, self._shared_dice[roller] = dice, shared.faces
        return place

    def _roll_place(self, moment: Moment, figure: Figure[Any]) -> Place:
        return self._turns.place(figure, moment.dice)[0]

    def _take_turn(self, fighter: Fighter, has_begun: bool, has_acted: bool) -> None:
        """At the table, the turn may have begun already, and its action may be used."""
        step, was_standing = self.moment.step, fighter.state.is_standing
        if not has_begun:
            step(self._turn_starts, fighter)
        if fighter.state.is_standing and not has_acted:
            self._act(fighter)
        if fighter.state.is_standing != was_standing:
            self._count_standing()
        # The fight is over as the last of a side falls, before anything that the end of this turn would bring.
        if fighter.state.takes_turns and self._party_standing and self._opponents_standing:
            was_standing = fighter.state.is_standing
            step(self._turn_ends, fighter)
            if fighter.state.is_standing != was_standing:
                self._count_standing()

    def _act(self, fighter: Fighter) -> None:
        for move in fighter.state.openers:
            with suppress(Refusal):
                move.play(self.moment)
            fighter.settle()
        foe = fighter.foe
        if foe is None or not foe.state.is_standing:
            if not (foes := self._foes(fighter)):
                return
            foe = fighter.foe = foes[self._choose(len(foes)) - 1]
        attacks, key = fighter.state.attacks, (foe.id, foe.state.key_without_harm)
        if attack := attacks.get(key):
            # A game that does not split its move with `prepare` makes its checks each time.
            try:
                attack()
            except Refusal:
                self._first_allowed(fighter, foe)
        elif key not in attacks:
            attacks[key] = self._first_allowed(fighter, foe)
        fighter.settle()
        if not foe.settle().is_standing:
            self._count_standing()

    def _first_allowed(self, fighter: Fighter, foe: Fighter) -> Callable[[], None] | None:
        """Make the best attack that the rules allow, and return it to be made again."""
        before = fighter.sheet, foe.sheet
        for move in self._attacks(fighter, foe):
            try:
                (attack := move.prepare(self.moment))()
            except Refusal:
                fighter.sheet, foe.sheet = before
            else:
                return attack
        return None

    def _attacks(self, fighter: Fighter, foe: Fighter) -> Sequence[Move]:
        if (moves := self._moves.get(pair := (fighter.id, foe.id))) is None:
            fresh = self._fresh[fighter.id], self._fresh[foe.id]
            moves = self._moves[pair] = self.line_up.tactics.attacks(self.moment, *fresh)
        return moves

    def _foes(self, fighter: Fighter) -> list[Fighter]:
        """Those of the other side who are standing, and whom the fighter has a way to hurt."""
        others = self._party_standing if fighter.is_opponent else self._opponents_standing
        return [foe for foe in others if self._attacks(fighter, foe)]

    def _count_standing(self) -> None:
        self._party_standing, self._opponents_standing = [], []
        for fighter in self.fighters:
            if fighter.settle().is_standing:
                (self._opponents_standing if fighter.is_opponent else self._party_standing).append(fighter)
            else:
                self._fallen.add(fighter.id)

    def _is_stalemate(self) -> bool:
        """Whether nobody can hurt anybody, and time alone will change nothing."""
        for fighter in (*self._party_standing, *self._opponents_standing):
            if fighter.state.minds_time or (fighter.foe and fighter.foe.state.is_standing) or self._foes(fighter):
                return False
        return True

    def _pass_time(self, fighters: Iterable[Fighter], rounds: int) -> None:
        for fighter in fighters:
            if (state := fighter.state).minds_time:
                self.moment.step(self._referee.time_passes, fighter, rounds)
                if fighter.state.is_standing != state.is_standing:
                    self._count_standing()

    def _end(self, verdict: Verdict, rounds: int) -> Ending:
        """A beaten party's dying get no help, and keep rolling. Otherwise they are taken to be stabilised at once."""
        if verdict == "loss":
            party = [fighter for fighter in self.fighters if not fighter.is_opponent]
            for fighter in party:
                self.moment.step(self._referee.fight_ends, fighter)
            self._pass_time(party, MAX_ROUNDS_AT_ONCE)
        dead = frozenset(fighter.id for fighter in self.fighters if fighter.sheet.is_dead)
        return Ending(verdict, rounds, frozenset(self._fallen), dead)
