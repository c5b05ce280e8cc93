"""Rounds and turns, for any game: everyone who can act gets exactly one turn a round."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import attrgetter

from app.rules import Card, Place
from app.table import order
from app.table.access import running
from app.table.action import Action
from app.table.entry import told
from app.table.records import Character, Encounter, Memory, Spent
from app.table.stage import Stage

REMEMBERED_ROUNDS = 10
_PLACES = attrgetter("turn", "round", "members", "order", "unrolled", "surprised")


def begin(action: Action, encounter: Encounter) -> None:
    action.put(encounter)
    _open_round(action, 1)


def end_turn(action: Action, picked: str | None) -> None:
    ending = running(action.table).active
    assert ending
    with _moment(action, f"{ending} end") as stage:
        figure = stage.figure(action.table.characters[ending])
        stage.roll_owed(figure)
        action.table.system.referee.turn_ends(stage, figure)
    encounter = _expired(running(action.table), ending, "end")
    turn = encounter.turn + 1
    action.put(
        replace(encounter, order=encounter.order[:turn] + order.first(encounter.order[turn:], picked), turn=turn)
    )
    if turn == len(encounter.order) and order.able(action.table, encounter):
        _open_round(action, encounter.round + 1, picked)


def roll_places(action: Action, characters: Sequence[Character], headline: str) -> None:
    """Put characters in the order, rolling for those whom the game rolls for."""
    encounter = running(action.table)
    ahead, cards = list(encounter.order[encounter.turn :]), list[Card]()
    for character in characters:
        with _moment(action, f"{character.id} place") as stage:
            place, card = action.table.system.turns.place(character.figure(), stage.dice)
        ahead.insert(order.slot(ahead, place, begun=bool(encounter.spent)), place)
        cards += [card] if card else []
    placed = {character.id for character in characters}
    unrolled = tuple(member for member in encounter.unrolled if member not in placed)
    if encounter.unrolled:
        # Who clicked first must not break a tie.
        ahead.sort(key=lambda place: (place.rank, encounter.members.index(place.character)))
    action.put(replace(encounter, order=(*encounter.order[: encounter.turn], *ahead), unrolled=unrolled))
    action.log("notice", "public", None, headline, cards=tuple(map(told, cards)))


def leave(action: Action, character: str) -> None:
    if encounter := action.table.encounter:
        members = tuple(member for member in encounter.members if member != character)
        marks = {key: mark for key, mark in encounter.marks.items() if mark.character != character}
        action.put(replace(encounter, members=members, marks=marks))


def is_disturbed(action: Action, was: Encounter | None) -> bool:
    """Whether there may be anything to `settle`."""
    now = action.table.encounter
    if now is None or was is None:
        return now is not None
    if _PLACES(was) != _PLACES(now) or now.active not in now.spent:
        return True
    characters = [change for change in action.changes.values() if type(change.after or change.before) is Character]
    return any(getattr(old, "is_able", None) != getattr(new, "is_able", None) for old, new in characters)


def settle(action: Action) -> None:
    """After any change: place arrivals, drop those who cannot act, and begin the turn or round that is due."""
    while action.table.encounter:
        encounter = _arranged(action)
        if encounter.unrolled or encounter.active in encounter.spent:
            return
        if encounter.active:
            _begin_turn(action, encounter.active)
        elif order.able(action.table, encounter):
            _open_round(action, encounter.round + 1)
        else:
            return


def restart_timer(action: Action) -> None:
    if action.table.encounter and action.table.campaign.turn_seconds:
        action.put(replace(_memory(action), started=action.world.now()))


def _open_round(action: Action, number: int, opener: str | None = None) -> None:
    system, encounter = action.table.system, running(action.table)
    marks = {key: mark for key, mark in encounter.marks.items() if mark.round is None or mark.round >= number}
    encounter = replace(encounter, round=number, order=(), turn=0, spent={}, marks=marks)
    action.put(encounter)
    if number > 1:
        with _moment(action, "clock") as stage:
            stage.pass_time(system.referee.round_seconds)
    ready = order.ready(action.table, encounter)
    by_hand = system.turns.players_roll(action.table.campaign.house_rules)
    unrolled = tuple(c.id for c in ready if by_hand and not c.npc and c.figure().attended)
    roll_places(action, [character for character in ready if character.id not in unrolled], f"Round {number}")
    figures = [character.figure() for character in ready]
    if all(figure.id != opener for figure in figures) and (figure := system.turns.opener(figures)):
        opener = figure.id
    encounter = running(action.table)
    action.put(replace(encounter, order=order.first(encounter.order, opener), unrolled=unrolled))


def _arranged(action: Action) -> Encounter:
    encounter = running(action.table)
    ready = order.ready(action.table, encounter)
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
        action.put(replace(encounter, order=places, turn=len(acted), unrolled=unrolled))
    placed = {*unrolled, *[place.character for place in places]}
    if arrivals := [character for character in ready if character.id not in placed]:
        roll_places(action, arrivals, f"Joining the fight: {', '.join(arrival.name for arrival in arrivals)}")
    return running(action.table)


def _begin_turn(action: Action, character: str) -> None:
    encounter = _expired(running(action.table), character, "start")
    resumed = encounter.spent_ahead.get(encounter.round, {}).get(character)
    action.put(replace(encounter, spent={**encounter.spent, character: resumed or Spent()}))
    if resumed:
        return
    with _moment(action, f"{character} start") as stage:
        action.table.system.referee.turn_starts(stage, stage.figure(action.table.characters[character]))


def _expired(encounter: Encounter, character: str, edge: str) -> Encounter:
    due = (character, edge, encounter.round)
    marks = {key: m for key, m in encounter.marks.items() if (m.anchor, m.edge, m.round) != due}
    return encounter if len(marks) == len(encounter.marks) else replace(encounter, marks=marks)


def _memory(action: Action) -> Memory:
    memory, encounter = action.table.memory, running(action.table)
    if memory and memory.encounter == encounter.id:
        return memory
    return Memory(f"memory-{action.table.campaign.id}", encounter.id)


@contextmanager
def _moment(action: Action, name: str) -> Iterator[Stage]:
    """Each moment of a round rolls once. Going back a turn and forward again finds the same dice."""
    memory, number = _memory(action), running(action.table).round
    key = f"{number} {name}"
    stage = Stage(action, faces=memory.rolls.get(key, ()))
    yield stage
    stage.close()
    if stage.reel.used:
        recent = {old: faces for old, faces in memory.rolls.items() if int(old.split()[0]) > number - REMEMBERED_ROUNDS}
        action.put(replace(memory, rolls=recent | {key: stage.reel.faces}))
