"""Rules of harm that games have in common: resisted damage, lost points and death rolls."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from app.dice import Dice, Face, Piece
from app.i18n import _, join
from app.rules.card import Card, sums
from app.rules.moment import Figure, Moment
from app.rules.sheet import Meter


def resisted(damage: int, resistances: Iterable[tuple[str, int]]) -> tuple[tuple[Piece, ...], int]:
    """The pieces of a card that takes labelled resistances off damage, and what is left, which may be negative."""
    pieces, left = sums(str(damage), (), [(label, -points) for label, points in resistances])
    # With nothing taken off, the pieces would only repeat the total.
    return pieces if left != damage else (), left


def meter_change(before: Meter, after: Meter) -> str:
    return _("{meter} {before} → {after}", meter=before.label, before=before.value, after=after.value)


def tell_wound(
    moment: Moment, target: Figure[Any], card: Card, states: Sequence[str], attacker: Figure[Any] | None
) -> None:
    """Log a card of lost points, adding the `states` that the loss caused. Its cover shows those, or else health."""
    state = join(", ", states)
    card = replace(card, verdict=join(". ", (card.verdict, state))) if state else card
    moment.tell(card, target, state or target.sheet.health(), attacker)


def roll_until(dice: Dice, sides: int, at_most: int, rounds: int) -> tuple[tuple[Face, ...], bool]:
    """Roll one die a round. Returns the faces, and whether one of `at_most` or less came up within `rounds`."""
    faces = [Face(dice(sides), sides)]
    while faces[-1].value > at_most and len(faces) < rounds:
        faces.append(Face(dice(sides), sides))
    return tuple(faces), faces[-1].value <= at_most


def death_roll(moment: Moment, figure: Figure[Any], sides: int, rounds: int) -> bool:
    """Roll and log a death roll for each of `rounds`. Returns whether a 1 came up, which is death."""
    faces, dies = roll_until(moment.dice, sides, 1, rounds)
    card = Card(
        _("{name}’s death roll", name=figure.name),
        (Piece(f"1d{sides}", faces),),
        verdict=_("Dies") if dies else _("Holds on"),
        tone="fumble" if dies else "plain",
        target=_("dies on a 1"),
        milestone="death" if dies else None,
    )
    moment.tell(card, figure)
    return dies
