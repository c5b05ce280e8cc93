"""The state of a fight, and what a turn allows. The tracker runs it."""

from app.engine import Feature
from app.features.characters.model import Character
from app.features.encounters.model import Encounter, forget, may_undo

FEATURE = Feature(
    records=[Encounter], on_delete={Character: forget}, may_undo=may_undo, undo_depends_on={Encounter: ["members"]}
)
