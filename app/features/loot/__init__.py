"""Loot: items and money on characters, in the party's stash, and in the GM's containers."""

from app.engine import Feature
from app.features.characters.model import Character
from app.features.loot import belongings, routes, undo
from app.features.loot.commands import containers, dropping, things
from app.features.loot.folders import ITEM_FOLDERS, ItemFolder
from app.features.loot.listing import LINKS
from app.features.loot.model import Container, Holding
from app.features.loot.on_the_map import MARKER
from app.features.loot.views import LOOT

FEATURE = Feature(
    records=[Container, Holding, ItemFolder],
    commands=[things, containers, dropping],
    views=[LOOT],
    routes=[routes.api, routes.fragments],
    extensions=[MARKER, belongings.THINGS, *LINKS, ITEM_FOLDERS],
    check_import=belongings.check_import,
    on_delete={Character: belongings.drop_holding},
    finish_undo_step=undo.tie_to_sheets,
    may_undo=undo.may_undo,
    undo_depends_on={Container: ["access", "seats"], Character: ["exposure"]},
)
