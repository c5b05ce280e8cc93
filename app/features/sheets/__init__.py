"""The list of characters, and reading and editing their sheets."""

from app.engine import Feature
from app.features.sheets import commands, damage, notes, routes, terms, views
from app.features.sheets.model import Note

FEATURE = Feature(
    records=[Note],
    commands=[commands, damage],
    views=[views.CHARACTERS, views.SHEET],
    subscriptions=[views.OpenSheet],
    filters=[views.is_free_hero, notes.with_dice, terms.term, terms.term_options, terms.in_term_order],
    routes=[routes.router],
)
