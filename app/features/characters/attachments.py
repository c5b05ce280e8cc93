"""What other features keep about a character, outside its sheet. A feature lists its own in `Feature.extensions`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from app.engine import Table, Transaction
from app.features.characters.model import Character


class Attachment(NamedTuple):
    name: str
    """Its key in a character file."""
    read: Callable[[Table, Character], object]
    """As JSON, for anyone who may read the sheet. None if there is nothing."""
    attach: Callable[[Transaction, Character, object], None]
    """Gives a new character what was `read`. It must check that, since it may come from a file."""
    print_template: str
    """Its macro `printed(value, game_id)` shows what was `read` on the printed sheet."""


def attachments_of(table: Table, character: Character) -> dict[str, object]:
    values = {each.name: each.read(table, character) for each in table.features.extensions(Attachment)}
    return {name: value for name, value in values.items() if value is not None}


def attach(tx: Transaction, character: Character, values: Mapping[str, object]) -> None:
    """Keys that are no attachment's are passed over."""
    for each in tx.table.features.extensions(Attachment):
        if (value := values.get(each.name)) is not None:
            each.attach(tx, character, value)
