"""Asking the GM before a change to the game that would harm a character."""

from collections.abc import Iterator

from app.dice import DiceError
from app.engine import Table
from app.features.characters.model import Character
from app.rules import Refusal, _, join
from app.systems.custom.definition import DiceField, ListField
from app.systems.custom.rules import Rules
from app.systems.custom.sheet import CustomSheet
from app.systems.custom.values import Values

_MAX_NAMES = 8


def ask_before_harm(before: Table, after: Table) -> None:
    """Refuse with a question if anyone would go down, or have dice on their sheet that stop working."""
    down, broken = [], []
    for character in after.all(Character).values():
        old, new = before.get(Character, character.id).sheet, character.sheet
        assert isinstance(old, CustomSheet)
        assert isinstance(new, CustomSheet)
        if new.lost and new.depleted and not old.depleted:
            down.append(character.name)
        if any(not _is_readable(new.rules, text) and _is_readable(old.rules, text) for text in _typed_dice(new)):
            broken.append(character.name)
    questions = []
    if down:
        cause = _("Meters stay as far below their maximum as they were, so this puts down: {names}.", names=_few(down))
        questions.append(cause)
    if broken:
        cause = _(
            "Dice that are typed on these sheets name a value that this takes away, and cannot be rolled until "
            "it is back or they are changed: {names}.",
            names=_few(broken),
        )
        questions.append(cause)
    if questions:
        raise Refusal(join(" ", questions), "confirm")


def _typed_dice(sheet: CustomSheet) -> Iterator[str]:
    """The stored formulas of the dice fields and cells that the game has."""
    values = Values(sheet)
    for key in sheet.dice.keys() | sheet.rows.keys():
        field = sheet.rules.fields.get(key)
        if isinstance(field, DiceField):
            yield sheet.dice.get(key, "")
        elif isinstance(field, ListField):
            for column in (column for column in field.columns if column.kind == "dice"):
                yield from (str(values.own_cell(field, row, column) or "") for row in values.own_rows(field))


def _is_readable(rules: Rules, stored: str) -> bool:
    try:
        return "@" not in stored or bool(rules.stored_scope.bind(stored))
    except DiceError:
        return False


def _few(names: list[str]) -> str:
    first, more = join(", ", names[:_MAX_NAMES]), len(names) - _MAX_NAMES
    return _("{names} and {count} more", names=first, count=more) if more > 0 else first
