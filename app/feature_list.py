"""The features of this server."""

from app.engine import Features
from app.features.campaigns import feature as campaigns
from app.features.character_files import feature as character_files
from app.features.characters import feature as characters
from app.features.chat import feature as chat
from app.features.clocks import feature as clocks
from app.features.desk import feature as desk
from app.features.downtime import feature as downtime
from app.features.encounters import feature as encounters
from app.features.journal import feature as journal
from app.features.maps import feature as maps
from app.features.rolls import feature as rolls
from app.features.safety import feature as safety
from app.features.seats import feature as seats
from app.features.sheets import feature as sheets
from app.features.story import feature as story
from app.features.tracker import feature as tracker
from app.features.undo import feature as undo

FEATURES = Features(
    [
        seats.FEATURE,
        undo.FEATURE,
        characters.FEATURE,
        encounters.FEATURE,
        maps.FEATURE,
        rolls.FEATURE,
        sheets.FEATURE,
        tracker.FEATURE,
        downtime.FEATURE,
        chat.FEATURE,
        safety.FEATURE,
        campaigns.FEATURE,
        character_files.FEATURE,
        journal.FEATURE,
        story.FEATURE,
        desk.FEATURE,
        clocks.FEATURE,
    ]
)
