"""Asked-for rolls name their button by its label, which a change to the game can alter."""

from dataclasses import replace

from app.engine import Table, Transaction
from app.features.characters.model import Character
from app.features.rolls.model import RollRequest
from app.systems.custom import buttons
from app.systems.custom.sheet import CustomSheet
from app.systems.custom.values import Values


def follow_renaming(tx: Transaction, before: Table) -> None:
    """Give each waiting request the label that its button has now."""
    for request in before.all(RollRequest).values():
        if button := _buttons(before, request.character).get(request.stat):
            labels = {each.key: label for label, each in _buttons(tx.table, request.character).items()}
            if (label := labels.get(button.key, request.stat)) != request.stat:
                tx.put(replace(request, stat=label))


def _buttons(table: Table, character_id: str) -> dict[str, buttons.Button]:
    sheet = table.all(Character)[character_id].sheet
    assert isinstance(sheet, CustomSheet)
    return buttons.by_label(Values(sheet))
