"""Changing the order in the middle of a round, without giving or taking a turn. These only work out the new fight."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine import Table
from app.features.encounters.model import Encounter
from app.features.tracker import order
from app.rules import Place


def with_ahead(encounter: Encounter, ahead: Sequence[Place]) -> Encounter:
    """The fight with other places for those yet to act. If the active one is no longer first, their turn is put off."""
    active = encounter.active
    changed = replace(encounter, order=(*encounter.order[: encounter.turn], *ahead))
    if active is None or active == changed.active or active not in encounter.spent:
        return changed
    put_off = {**encounter.spent_ahead.get(encounter.round, {}), active: encounter.spent[active]}
    begun = {key: spent for key, spent in encounter.spent.items() if key != active}
    later = {number: turns for number, turns in encounter.spent_ahead.items() if number > encounter.round}
    return replace(changed, spent=begun, spent_ahead={**later, encounter.round: put_off})


def by_initiatives(table: Table, encounter: Encounter, may_interrupt: bool) -> Encounter:
    """The fight with each place that differs from its kept initiative moved. The others stay as the GM has them.

    Whoever has acted stays done. The active one keeps the turn, unless it `may_interrupt` at the top of a round.
    """
    kept, place_at = encounter.initiatives, table.system.turns.place_at
    # The place of someone who has been hidden stays as it is, or a player's refused undo would tell of the change.
    due = {character.id: place_at(character.id, kept.get(character.id)) for character in order.ready(table, encounter)}
    typed = [due[key] for key in encounter.unrolled if key in kept and key in due]
    places = [due.get(place.character, place) for place in encounter.order]
    if not typed and tuple(places) == encounter.order:
        return encounter
    holds_turn = encounter.active is not None and not (may_interrupt and order.is_top_of_round(encounter))
    fixed, listed = encounter.turn + holds_turn, {key: index for index, key in enumerate(encounter.members)}
    waiting = [new for new, old in zip(places[fixed:], encounter.order[fixed:], strict=True) if new == old]

    def standing(place: Place) -> tuple[tuple[int, ...], int]:
        return place.rank, listed[place.character]

    for place in [*(place for place in places[fixed:] if place not in waiting), *typed]:
        later = (index for index, other in enumerate(waiting) if standing(other) > standing(place))
        waiting.insert(next(later, len(waiting)), place)
    ranked = with_ahead(replace(encounter, order=tuple(places)), [*places[encounter.turn : fixed], *waiting])
    return replace(ranked, unrolled=tuple(key for key in encounter.unrolled if key not in kept))
