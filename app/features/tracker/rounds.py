"""Rounds and turns, for any game: everyone who can act gets exactly one turn a round."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import attrgetter
from typing import Any

from app.engine import Seat, Table, Transaction, slow_work
from app.engine.log import LoggedCard, logged_card
from app.features.characters.model import Character
from app.features.encounters.model import Encounter, Spent, running
from app.features.rolls.context import RulesContext
from app.features.rolls.model import Faces
from app.features.tracker import order, reordering
from app.features.tracker.model import TurnRolls
from app.rules import BaseCommand, Event, Figure, Place

REMEMBERED_ROUNDS = 10
MANY_COMBATANTS = 80
_PLACE_STEP = " place"
_ORDER_FIELDS = attrgetter("turn", "round", "members", "order", "unrolled", "surprised", "initiatives", "ordered_by")

FIGHT_BEGAN = Event("fight.began", "Round 1")
ROUND_BEGAN = Event("fight.round", "Round {number}")
JOINED = Event("fight.joined", "Joining the fight: {names}")
REORDERED = Event("fight.reordered", "The turn order has changed.")


def begin(tx: Transaction, encounter: Encounter) -> None:
    tx.put(replace(encounter, ordered_by=tx.table.system.turns.name))
    open_round(tx, 1)


def end_turn(tx: Transaction, picked: str | None) -> None:
    ending = running(tx.table).active
    assert ending
    with _rules(tx, f"{ending} end") as context:
        figure = context.named(tx.table.all(Character)[ending])
        context.roll_owed(figure)
        tx.table.system.referee.turn_ends(context, figure)
    encounter = _without_expired(running(tx.table), ending, "end")
    turn = encounter.turn + 1
    tx.put(
        replace(encounter, order=encounter.order[:turn] + order.with_first(encounter.order[turn:], picked), turn=turn)
    )
    if turn == len(encounter.order) and order.able(tx.table, encounter):
        open_round(tx, encounter.round + 1, picked)


def roll_places(
    tx: Transaction,
    characters: Sequence[Character],
    headline: str,
    readers: Collection[str] | None = None,
    afresh: bool = False,
) -> None:
    """Put characters in the order, rolling their initiative if the game has any. `readers` are as in `log_for`.

    Placed `afresh`, they are no late arrivals, so none goes last because its rank has passed.
    """
    encounter, turns = running(tx.table), tx.table.system.turns
    placed, cards = {character.id: character for character in characters}, dict[str, LoggedCard]()

    def roll(figure: Figure[Any], roller: str) -> Place:
        with _rules(tx, f"{roller}{_PLACE_STEP}") as context:
            place, card = turns.place(figure, context.dice)
        character = placed[figure.id]
        if card and character.npc and turns.secret_for_npcs:
            cards[roller] = logged_card(card, "gm")
        elif card and character.shown:
            cards[roller] = logged_card(card)
        elif card:
            cards.setdefault(roller, logged_card(card, "gm", card, character.witnesses))
        return place

    figures, kept = [character.figure() for character in characters], dict(encounter.initiatives)
    sides, begun = ({}, False) if afresh else (order.rolled_sides(tx.table, encounter), bool(encounter.spent))
    ahead = order.with_arrivals(turns, encounter.order[encounter.turn :], figures, roll, kept, sides, begun)
    unrolled = tuple(member for member in encounter.unrolled if member not in placed)
    if encounter.unrolled:
        ahead = order.with_ties_as_listed(ahead, encounter.members)
    tx.put(replace(encounter, order=(*encounter.order[: encounter.turn], *ahead), unrolled=unrolled, initiatives=kept))
    tx.log_for(readers, "notice", None, headline, cards=tuple(cards.values()))


def place_dice(table: Table, encounter: Encounter) -> dict[str, Faces]:
    """By roller, the dice that it has rolled for its place in this round."""
    stored, this_round = table.one(TurnRolls), f"{encounter.round} "
    return {
        key.removeprefix(this_round).removesuffix(_PLACE_STEP): faces
        for key, faces in (stored.rolls.items() if stored and stored.encounter == encounter.id else ())
        if key.startswith(this_round) and key.endswith(_PLACE_STEP)
    }


def after_command(tx: Transaction, start: Table, command: BaseCommand, actor: Seat) -> None:
    was = start.one(Encounter)
    if (new_rules := tx.table.system is not start.system) or _needs_settling(tx, was):
        _settle(tx, new_rules)
    if _present_turn(was) != _present_turn(tx.table.one(Encounter)):
        restart_timer(tx)


def _present_turn(encounter: Encounter | None) -> object:
    return encounter and (encounter.id, encounter.round, encounter.active)


def _needs_settling(tx: Transaction, was: Encounter | None) -> bool:
    now = tx.table.one(Encounter)
    if now is None or was is None:
        return now is not None
    if _ORDER_FIELDS(was) != _ORDER_FIELDS(now) or now.active not in now.spent:
        return True
    characters = [change for change in tx.changes.values() if type(change.after or change.before) is Character]
    return any(getattr(old, "is_able", None) != getattr(new, "is_able", None) for old, new in characters)


def _settle(tx: Transaction, new_rules: bool) -> None:
    """Bring the order up to date, and begin the turn or round that is due."""
    turns = tx.table.system.turns
    while encounter := tx.table.one(Encounter):
        if encounter.ordered_by != turns.name:
            _change_order(tx, new_rules)
        encounter = _update_order(tx)
        if (
            turns.keeps_initiative
            and (ranked := reordering.by_initiatives(tx.table, encounter, new_rules)) != encounter
        ):
            tx.put(encounter := ranked)
        if encounter.unrolled or encounter.active in encounter.spent:
            return
        if encounter.active:
            characters = tx.table.all(Character)
            _begin_turn(tx, encounter.active)
            # Only a changed character, such as one who has just died, can upset the order again.
            if tx.table.all(Character) is characters:
                return
        elif order.taking_turns(tx.table, encounter):
            open_round(tx, encounter.round + 1)
        else:
            return


def restart_timer(tx: Transaction) -> None:
    if tx.table.one(Encounter) and tx.table.campaign.turn_seconds:
        tx.put(replace(_turn_rolls(tx), started=tx.world.now()))


def open_round(tx: Transaction, number: int, opener: str | None = None) -> None:
    system, encounter = tx.table.system, running(tx.table)
    if len(encounter.members) > MANY_COMBATANTS:
        slow_work()
    lasting = {key: each for key, each in encounter.marks.items() if each.round is None or each.round >= number}
    encounter = replace(encounter, round=number, order=(), turn=0, spent={}, marks=lasting)
    tx.put(encounter)
    if number > 1:
        with _rules(tx, "clock") as context:
            context.pass_time(system.referee.round_seconds)
    ready = order.ready(tx.table, encounter)
    unrolled = _rolling_by_hand(tx.table, ready)
    headline = FIGHT_BEGAN() if number == 1 else ROUND_BEGAN(number=number)
    roll_places(tx, [character for character in ready if character.id not in unrolled], headline)
    encounter = running(tx.table)
    places = order.opened(system.turns, [character.figure() for character in ready], encounter.order, opener)
    tx.put(replace(encounter, order=tuple(places), unrolled=unrolled))


def _rolling_by_hand(table: Table, ready: Sequence[Character]) -> tuple[str, ...]:
    if not table.system.turns.players_roll(table.campaign.house_rules):
        return ()
    kept = running(table).initiatives if table.system.turns.keeps_initiative else {}
    return tuple(c.id for c in ready if not c.npc and c.id not in kept and c.figure().attended)


def _change_order(tx: Transaction, new_rules: bool) -> None:
    """Place those yet to act by the game's present order. In mid-round the active one keeps the turn.

    `new_rules` is true if this command changed the game: kept initiatives are then cleared, and an unplayed round
    starts again. It is false if the game changed earlier, and Previous turn has now gone back to a turn before that.
    """
    turns, encounter = tx.table.system.turns, running(tx.table)
    restart = new_rules and order.is_top_of_round(encounter)
    active = None if restart or not turns.has_turns else encounter.active
    acted = {place.character: Place(place.character) for place in encounter.order[: encounter.turn]}
    emptied = reordering.with_ahead(encounter, ())
    initiatives = {} if new_rules else encounter.initiatives
    tx.put(replace(emptied, order=tuple(acted.values()), unrolled=(), initiatives=initiatives, ordered_by=turns.name))
    ready = [character for character in order.ready(tx.table, encounter) if character.id not in acted]
    unrolled = _rolling_by_hand(tx.table, ready) if restart else ()
    roll_places(tx, [character for character in ready if character.id not in unrolled], REORDERED(), afresh=True)
    placed = running(tx.table)
    ahead = order.with_first(placed.order[placed.turn :], active)
    placed = replace(placed, order=(*acted.values(), *ahead), unrolled=unrolled)
    # A turn that goes on was never put off.
    goes_on = placed.active == encounter.active
    tx.put(replace(placed, spent=encounter.spent, spent_ahead=encounter.spent_ahead) if goes_on else placed)


def _update_order(tx: Transaction) -> Encounter:
    """Take out the combatants who cannot act, and put in those who are new."""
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
    arrivals = [character for character in ready if character.id not in placed]
    for witnesses in dict.fromkeys(arrival.witnesses for arrival in arrivals):
        group = [arrival for arrival in arrivals if arrival.witnesses == witnesses]
        roll_places(tx, group, JOINED(names=", ".join(arrival.name for arrival in group)), witnesses or None)
    return running(tx.table)


def _begin_turn(tx: Transaction, character: str) -> None:
    encounter = _without_expired(running(tx.table), character, "start")
    resumed = encounter.spent_ahead.get(encounter.round, {}).get(character)
    tx.put(replace(encounter, spent={**encounter.spent, character: resumed or Spent()}))
    if resumed:
        return
    with _rules(tx, f"{character} start") as context:
        tx.table.system.referee.turn_starts(context, context.named(tx.table.all(Character)[character]))


def _without_expired(encounter: Encounter, character: str, edge: str) -> Encounter:
    due = (character, edge, encounter.round)
    lasting = {key: each for key, each in encounter.marks.items() if (each.anchor, each.edge, each.round) != due}
    return encounter if len(lasting) == len(encounter.marks) else replace(encounter, marks=lasting)


def _turn_rolls(tx: Transaction) -> TurnRolls:
    stored, encounter = tx.table.one(TurnRolls), running(tx.table)
    if stored and stored.encounter == encounter.id:
        return stored
    return TurnRolls(f"memory-{tx.table.campaign.id}", encounter.id)


@contextmanager
def _rules(tx: Transaction, name: str) -> Iterator[RulesContext]:
    """Run the rules for one named step of this round. Its dice are stored, and reused after `PreviousTurn`."""
    stored, number = _turn_rolls(tx), running(tx.table).round
    key = f"{number} {name}"
    context = RulesContext(tx, faces=stored.rolls.get(key, ()))
    yield context
    context.close()
    if context.replayed_dice.used:
        recent = {old: faces for old, faces in stored.rolls.items() if int(old.split()[0]) > number - REMEMBERED_ROUNDS}
        tx.put(replace(stored, rolls=recent | {key: context.replayed_dice.faces}))
