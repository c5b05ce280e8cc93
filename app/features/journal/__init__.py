"""The journal's pages, handouts and the GM's outline."""

from app.engine import Feature, Seat
from app.features.journal import link_kinds, schema, views
from app.features.journal.commands import outline, pages
from app.features.journal.folders import PAGE_FOLDERS, PageFolder
from app.features.journal.history.saving import save_edited_pages
from app.features.journal.model import Handout, OutlineScene, Page
from app.features.journal.routes import api, fragments, history, links

FEATURE = Feature(
    records=[Page, OutlineScene, Handout, PageFolder],
    commands=[pages, outline],
    routes=[api.router, fragments.router, history.api, history.fragments, links.router],
    on_delete={Seat: pages.pass_on_pages},
    after_command=save_edited_pages,
    complete_rows={Page: schema.with_texts},
    upkeep=schema.compact_histories,
    views=[views.JOURNAL, views.OUTLINE, views.HANDOUT],
    extensions=[link_kinds.CHARACTERS, link_kinds.SCENES, PAGE_FOLDERS],
)
