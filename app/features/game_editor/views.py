"""What tells a GM's page that it has a game to edit, and when that game has changed."""

from typing import TypedDict

from app.engine import GameDefinition, Table, View, ViewerRole
from app.features.game_editor.editing import is_untouched


class OwnGame(TypedDict):
    edition: str
    """Changes with the game."""
    untouched: bool


class EditorView(TypedDict):
    own_game: OwnGame | None
    """For a GM of a campaign that defines its game."""


def editor_view(table: Table, role: ViewerRole) -> EditorView:
    if not (role.gm and table.system.from_definition):
        return {"own_game": None}
    return {"own_game": {"edition": table.system.edition, "untouched": is_untouched(table)}}


# It needs no panel, since every page gets a new snapshot when the game changes.
EDITOR = View("game_editor", editor_view, reads=[GameDefinition])
