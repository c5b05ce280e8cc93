"""The game that a GM's changes start from."""

from functools import cache

from app.engine import GameDefinition, Table
from app.i18n import Language
from app.systems.custom import sheet_of
from app.systems.custom.rules import Rules
from app.systems.custom.sheet import CustomSheet, sheet_for
from app.systems.custom.translating import starting_game


def is_untouched(table: Table) -> bool:
    return table.one(GameDefinition) is None


def sheet_to_edit(table: Table, language: Language) -> type[CustomSheet]:
    """An untouched game reads in each person's language. Its first change stores it in that of the GM's editor."""
    sheet = sheet_of(table.system)
    return _blank(language) if is_untouched(table) else sheet


@cache
def _blank(language: Language) -> type[CustomSheet]:
    return sheet_for(Rules(starting_game("blank", language)))
