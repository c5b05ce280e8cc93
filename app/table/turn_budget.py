"""A turn has one move and one action, or two moves."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from app.rules import Figure
from app.table.action import Action
from app.table.records import Spent

Require = Callable[[object, str], None]
_RULE = "A turn has one move and one action, or a double move."


def spend_action(action: Action, figure: Figure[Any], require: Require) -> None:
    if spent := _spent(action, figure, require):
        require(not spent.action, f"{figure.name} has used this turn’s action. {_RULE}")
        _keep(action, figure, replace(spent, action=True))


def spend_move(action: Action, figure: Figure[Any], halves: int, require: Require) -> int:
    spent = _spent(action, figure, require)
    if spent is None:
        return halves
    second = spent.half_moves >= 2 or halves > 2
    left = (4 if second else 2) - spent.half_moves
    allowed = left > 0 and not (second and spent.action and spent.half_moves <= 2)
    require(allowed, f"{figure.name} cannot move that far this turn. {_RULE}")
    taken = min(halves, left) if allowed else halves
    _keep(action, figure, Spent(spent.action or second, spent.half_moves + taken))
    return taken


def _spent(action: Action, figure: Figure[Any], require: Require) -> Spent | None:
    """None where there is nothing to count: outside a fight, and for those outside its order."""
    encounter, character = action.table.encounter, action.table.characters[figure.id]
    if encounter is None or figure.id not in encounter.members or not character.shown or not figure.sheet.takes_turns:
        return None
    require(
        figure.id == encounter.active,
        f"It is not {figure.name}’s turn. In a fight, each acts on their own turn.",
    )
    return encounter.spent.get(figure.id) if figure.id == encounter.active else None


def _keep(action: Action, figure: Figure[Any], spent: Spent) -> None:
    encounter = action.table.encounter
    assert encounter
    action.put(replace(encounter, spent={**encounter.spent, figure.id: spent}))
