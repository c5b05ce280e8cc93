"""Rounds and turns, for any game: everyone who can act gets exactly one turn a round."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import attrgetter

from app.engine import Seat, Table, Transaction
from app.engine.log import logged_card
from app.engine.slow import slow_work
from app.features.characters.model import Character
from app.features.encounters.model import Encounter, Spent, running
from app.features.rolls.context import RulesContext
from app.features.tracker import order
from app.features.tracker.model import TurnRolls
from app.rules import BaseCommand, Card, Place

REMEMBERED_ROUNDS = 10
MANY_COMBATANTS = 80
_PLACES = attrgetter("turn", "round", "members", "order", "unrolled", "surprised")


def begin(tx: Transaction, encounter: Encounter) -> None:
    tx.put(encounter)
    _open_round(tx, 1)


def end_turn(tx: Transaction, picked: str | None) -> None:
    ending = running(tx.table).active
    assert ending
    with _moment(tx, f"{ending} end") as context:
        figure = context.figure(tx.table.all(Character)[ending])
        context.roll_owed(figure)
        tx.table.system.referee.turn_ends(context, figure)
    encounter = _expired(running(tx.table), ending, "end")
    turn = encounter.turn + 1
    tx.put(replace(encounter, order=encounter.order[:turn] + order.first(encounter.order[turn:], picked), turn=turn))
    if turn == len(encounter.order) and order.able(tx.table, encounter):
        _open_round(tx, encounter.round + 1, picked)


def roll_places(tx: Transaction, characters: Sequence[Character], headline: str) -> None:
    """Put characters in the order, rolling for those whom the game rolls for."""
    encounter = running(tx.table)
    ahead, cards = list(encounter.order[encounter.turn :]), list[Card]()
    for character in characters:
        with _moment(tx, f"{character.id} place") as context:
            place, card = tx.table.system.turns.place(character.figure(), context.dice)
        ahead.insert(order.slot(ahead, place, begun=bool(encounter.spent)), place)
        cards += [card] if card else []
    placed = {character.id for character in characters}
    unrolled = tuple(member for member in encounter.unrolled if member not in placed)
    if encounter.unrolled:
        # Who clicked first must not break a tie.
        ahead.sort(key=lambda place: (place.rank, encounter.members.index(place.character)))
    tx.put(replace(encounter, order=(*encounter.order[: encounter.turn], *ahead), unrolled=unrolled))
    tx.log("notice", "public", None, headline, cards=tuple(map(logged_card, cards)))


def after_command(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    was = start.one(Encounter)
    if _needs_settling(tx, was):
        _settle(tx)
    if _present_turn(was) != _present_turn(tx.table.one(Encounter)):
        restart_timer(tx)


def _present_turn(encounter: Encounter | None) -> object:
    return encounter and (encounter.id, encounter.round, encounter.active)


def _needs_settling(tx: Transaction, was: Encounter | None) -> bool:
    now = tx.table.one(Encounter)
    if now is None or was is None:
        return now is not None
    if _PLACES(was) != _PLACES(now) or now.active not in now.spent:
        return True
    characters = [change for change in tx.changes.values() if type(change.after or change.before) is Character]
    return any(getattr(old, "is_able", None) != getattr(new, "is_able", None) for old, new in characters)


def _settle(tx: Transaction) -> None:
    """After any change: place arrivals, drop those who cannot act, and begin the turn or round that is due."""
    while tx.table.one(Encounter):
        encounter = _arranged(tx)
        if encounter.unrolled or encounter.active in encounter.spent:
            return
        if encounter.active:
            _begin_turn(tx, encounter.active)
        elif order.able(tx.table, encounter):
            _open_round(tx, encounter.round + 1)
        else:
            return


def restart_timer(tx: Transaction) -> None:
    if tx.table.one(Encounter) and tx.table.campaign.turn_seconds:
        tx.put(replace(_memory(tx), started=tx.world.now()))


def _open_round(tx: Transaction, number: int, opener: str | None = None) -> None:
    system, encounter = tx.table.system, running(tx.table)
    if len(encounter.members) > MANY_COMBATANTS:
        slow_work()
    marks = {key: mark for key, mark in encounter.marks.items() if mark.round is None or mark.round >= number}
    encounter = replace(encounter, round=number, order=(), turn=0, spent={}, marks=marks)
    tx.put(encounter)
    if number > 1:
        with _moment(tx, "clock") as context:
            context.pass_time(system.referee.round_seconds)
    ready = order.ready(tx.table, encounter)
    by_hand = system.turns.players_roll(tx.table.campaign.house_rules)
    unrolled = tuple(c.id for c in ready if by_hand and not c.npc and c.figure().attended)
    roll_places(tx, [character for character in ready if character.id not in unrolled], f"Round {number}")
    figures = [character.figure() for character in ready]
    if all(figure.id != opener for figure in figures) and (figure := system.turns.opener(figures)):
        opener = figure.id
    encounter = running(tx.table)
    tx.put(replace(encounter, order=order.first(encounter.order, opener), unrolled=unrolled))


def _arranged(tx: Transaction) -> Encounter:
    encounter = running(tx.table)
    ready = order.ready(tx.table, encounter)
    present = {character.id for character in ready}
    acted, ahead = list(encounter.order[: encounter.turn]), list[Place]()
    for place in encounter.order[encounter.turn :]:
        if place.character in present:
            ahead.append(place)
        elif encounter.spent.get(place.character, Spent()) != Spent():
            # Whoever has acted keeps their place even when gone, so that coming back is no second turn.
            acted.append(place)
    unrolled = tuple(member for member in encounter.unrolled if member in present)
    places = (*acted, *ahead)
    if (places, len(acted), unrolled) != (encounter.order, encounter.turn, encounter.unrolled):
        tx.put(replace(encounter, order=places, turn=len(acted), unrolled=unrolled))
    placed = {*unrolled, *[place.character for place in places]}
    if arrivals := [character for character in ready if character.id not in placed]:
        roll_places(tx, arrivals, f"Joining the fight: {', '.join(arrival.name for arrival in arrivals)}")
    return running(tx.table)


def _begin_turn(tx: Transaction, character: str) -> None:
    encounter = _expired(running(tx.table), character, "start")
    resumed = encounter.spent_ahead.get(encounter.round, {}).get(character)
    tx.put(replace(encounter, spent={**encounter.spent, character: resumed or Spent()}))
    if resumed:
        return
    with _moment(tx, f"{character} start") as context:
        tx.table.system.referee.turn_starts(context, context.figure(tx.table.all(Character)[character]))


def _expired(encounter: Encounter, character: str, edge: str) -> Encounter:
    due = (character, edge, encounter.round)
    marks = {key: m for key, m in encounter.marks.items() if (m.anchor, m.edge, m.round) != due}
    return encounter if len(marks) == len(encounter.marks) else replace(encounter, marks=marks)


def _memory(tx: Transaction) -> TurnRolls:
    memory, encounter = tx.table.one(TurnRolls), running(tx.table)
    if memory and memory.encounter == encounter.id:
        return memory
    return TurnRolls(f"memory-{tx.table.campaign.id}", encounter.id)


@contextmanager
def _moment(tx: Transaction, name: str) -> Iterator[RulesContext]:
    """Each moment of a round rolls once. Going back a turn and forward again finds the same dice."""
    memory, number = _memory(tx), running(tx.table).round
    key = f"{number} {name}"
    context = RulesContext(tx, faces=memory.rolls.get(key, ()))
    yield context
    context.close()
    if context.replayed_dice.used:
        recent = {old: faces for old, faces in memory.rolls.items() if int(old.split()[0]) > number - REMEMBERED_ROUNDS}
        tx.put(replace(memory, rolls=recent | {key: context.replayed_dice.faces}))
