"""The GMs' private notes."""

from typing import Annotated

from app.engine import Limits, Listed, Ref, record
from app.engine.records import LongText, limited
from app.engine.references import NewIds
from app.features.characters.model import Character


@record(table="notes", limit=lambda limits: 10 * limits.max_characters, undoable=False)
class Note(Listed):
    """The GMs' private note on a character. It stays if the character is deleted, since undo may bring that back."""

    text: Annotated[LongText, limited(Limits.note)]

    @staticmethod
    def key(character_id: str) -> str:
        return f"note-{character_id}"

    def new_id(self, ids: NewIds) -> str:
        return self.key(ids.new_id_for(Ref(Character), self.id.removeprefix(self.key(""))))
