"""Characters: who plays them, who knows of them, and their faces."""

from app.engine import Feature, Seat
from app.features.characters import commands, faces, folders, portraits, routes, undo
from app.features.characters.model import Character

FEATURE = Feature(
    records=[Character, folders.CharacterFolder],
    views=[folders.ROSTER_FOLDERS],
    extensions=[folders.CHARACTER_FOLDERS],
    commands=[commands, portraits],
    routes=[routes.router],
    filters=[faces.icon_file, faces.initials_and_number],
    check_import=commands.check_import,
    on_delete={Seat: commands.release_characters},
    finish_undo_step=undo.name_character,
    may_undo=undo.may_undo,
    undo_depends_on={Character: ["owner_id", "borrower_id", "met_by"]},
)
