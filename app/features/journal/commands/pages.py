"""Writing, sharing and showing the journal's pages. All of it is outside undo: the bin is there for mistakes."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import Command, Seat, Transaction, require_unarchived, seated
from app.features.journal.access import may_delete, may_show, owned, readable, writable
from app.features.journal.excerpts import Excerpt, WiderExcerptNeeded
from app.features.journal.history.saving import Restoring, without_history
from app.features.journal.merging import merge
from app.features.journal.model import MAX_GM_PAGES, MAX_PICTURES, Handout, Page
from app.features.journal.notices import CLASH
from app.features.journal.pictures import (
    picture_keys,
    with_cut_pictures_renamed,
    with_former_names,
    with_pasted_pictures,
    with_pictures,
)
from app.rules import Forbidden, Id, Line, Prose, Refusal, Stale, _

# For each seat, since a limit on the whole campaign would tell how many pages are private.
MAX_PLAYER_PAGES = 200

PictureKeys = Annotated[
    dict[Id, Id],
    Field(max_length=MAX_PICTURES, description="As given with a page or an upload, to bring those pictures along."),
]


def _save(tx: Transaction, page: Page) -> None:
    """Store a page under a new version, if it has changed."""
    if page != tx.table.all(Page)[page.id]:
        tx.put(replace(page, version=tx.world.new_id()))


def _stop_showing(tx: Transaction, page: Page) -> None:
    handout = tx.table.one(Handout)
    if handout and handout.page == page.id:
        tx.drop(handout)


class AddPage(Command):
    """Start a page of Markdown, private to you. The answer has `page_id`."""

    type: Literal["add_page"]
    title: Line
    text: Prose = ""
    picture_keys: PictureKeys = Field({})

    def apply(self, tx: Transaction, actor: Seat) -> None:
        limit = MAX_GM_PAGES if actor.gm else MAX_PLAYER_PAGES
        if sum(page.owner_id == actor.id for page in tx.table.all(Page).values()) >= limit:
            raise Refusal(_("You can keep {limit:,} pages, counting those in the bin. Erase one first.", limit=limit))
        page = Page(*tx.id_and_position(), self.title, actor.id, tx.world.new_id(), self.text)
        tx.put(with_pasted_pictures(tx.table, page, actor, self.picture_keys))
        tx.answer["page_id"] = page.id


class EditPage(Command):
    """Change a page's text. What others wrote meanwhile is kept, and the answer counts the `clashes` with it."""

    type: Literal["edit_page"]
    page: Id
    was: Prose = Field(description="The text that you started from.")
    text: Prose = Field(description="What you made of it.")
    head: Prose = Field("", description="What comes before both `was` and `text`, so that it is sent only once.")
    tail: Prose = Field("", description="What comes after both.")
    excerpt: Excerpt | None = Field(None, description="Given if `head` and `tail` do not reach the ends of the page.")
    picture_keys: PictureKeys = Field({})
    repeat: bool = Field(False, description="It may have been stored over a week ago, so add no line a second time.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        page = writable(tx.table, actor, self.page)
        above, below = self.excerpt.rest_of(page.text, self.head, self.was, self.tail) if self.excerpt else ("", "")
        head, tail = above + self.head, self.tail + below
        # Checked before the merge, whose work grows with their lengths.
        was, mine = (tx.world.limits.page(head + part + tail) for part in (self.was, self.text))
        merged = merge(was, page.text, mine, f"> {CLASH}{actor.name}", self.repeat)
        if merged.clashes and (above or below):
            # What looks like a clash here may be a line that was moved out of the excerpt.
            raise WiderExcerptNeeded
        page = replace(page, text=merged.text)
        _save(tx, with_pasted_pictures(tx.table, page, actor, self.picture_keys))
        tx.answer |= {"version": tx.table.all(Page)[page.id].version, "clashes": merged.clashes}
        changed_outside = self.excerpt and (len(above), len(below)) != (self.excerpt.before, self.excerpt.after)
        tx.answer["merged"] = bool(changed_outside) or merged.text != mine


class BringBack(Restoring):
    """Put text from a page's history into the page. Only the server sends it, since no table holds a history."""

    page: Id
    was: str
    text: str
    pictures: dict[str, str]
    """Those that were cut, by the names that they had then."""

    def apply(self, tx: Transaction, actor: Seat) -> None:
        page = writable(tx.table, actor, self.page)
        if page.text != self.was:
            raise Stale(_("Someone is changing the page. Try again."))
        page = replace(page, text=tx.world.limits.page(self.text))
        _save(tx, with_former_names(page, self.pictures))
        tx.answer["version"] = tx.table.all(Page)[page.id].version


class ClearPageHistory(Command):
    """Erase the history of your page for good. Its present text stays."""

    type: Literal["clear_page_history"]
    page: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        _save(tx, without_history(tx, owned(tx.table, actor, self.page)))


class RenamePage(Command):
    """Give a page another title."""

    type: Literal["rename_page"]
    page: Id
    title: Line

    def apply(self, tx: Transaction, actor: Seat) -> None:
        _save(tx, replace(writable(tx.table, actor, self.page), title=self.title))


class SharePage(Command):
    """Say who may read your page. With no field but `page`, it is private again."""

    type: Literal["share_page"]
    page: Id
    public: bool = Field(False, description="Everyone at the table, now and later.")
    gms: bool = Field(False, description="Whoever is a GM.")
    seats: list[Id] = Field([], description="Seats picked one by one.")
    joint: bool = Field(False, description="Those who may read it may write in it too.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        page = owned(tx.table, actor, self.page)
        readers = tuple(seated(tx.table, key).id for key in dict.fromkeys(self.seats) if key != actor.id)
        page = with_cut_pictures_renamed(page, tx.world.new_id)
        _save(tx, replace(page, public=self.public, gms=self.gms, readers=readers, joint=self.joint))
        # A GM may be showing a private page on purpose, but a page that was public until now comes down.
        if not self.public and (page.public or not actor.gm):
            _stop_showing(tx, page)


class DeletePage(Command):
    """Put a page in its owner's bin, where nobody else can read it. A GM can do so with any page that they read."""

    type: Literal["delete_page"]
    page: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        page = readable(tx.table, actor, self.page)
        if not may_delete(page, actor):
            raise Forbidden(_("Only the owner of a page, or the GM, can delete it."))
        _save(tx, replace(page, binned=True))
        _stop_showing(tx, page)


class RestorePage(Command):
    """Take a page out of your bin, shared as it was."""

    type: Literal["restore_page"]
    page: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        _save(tx, replace(owned(tx.table, actor, self.page), binned=False))


class ErasePage(Command):
    """Erase a page in your bin for good."""

    type: Literal["erase_page"]
    page: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        page = owned(tx.table, actor, self.page)
        if not page.binned:
            raise Stale(_("Only a page in the bin can be erased. Delete it first."))
        tx.drop(page)


class ShowPage(Command):
    """Put a page on the players' screens and the display link. They can read it for as long as it is shown."""

    gm_only = _("Only the GM can show a page to the players.")
    held_by_pause = True
    type: Literal["show_page"]
    page: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        table, new_id = tx.table, tx.world.new_id
        page = readable(table, actor, self.page)
        if not may_show(table, page, actor):
            raise Forbidden(_("You can show a GM’s page or a public one, if it is not in the bin."))
        handout = table.one(Handout)
        tx.put(Handout(handout.id if handout else new_id(), page.id, new_id()))
        if not (handout and handout.page == page.id):
            tx.log("handout", "public", None, page.title)


class HidePage(Command):
    """Take the handout off every screen."""

    gm_only = _("Only the GM can take a handout down.")
    allowed_when_archived = True
    type: Literal["hide_page"]
    keep: Id | None = Field(
        None, description="The shown page's id, to make it public and so leave it with the players."
    )

    def apply(self, tx: Transaction, actor: Seat) -> None:
        handout = tx.table.one(Handout)
        if self.keep:
            require_unarchived(tx.table)
            if handout is None or handout.page != self.keep:
                raise Stale(_("That page is no longer being shown."))
            page = with_cut_pictures_renamed(tx.table.all(Page)[handout.page], tx.world.new_id)
            # Its writers were picked one by one, so making it public must not let the whole table write.
            _save(tx, replace(page, public=True, joint=page.joint and page.public))
        if handout:
            tx.drop(handout)


class HoldPicture(Command):
    """Add an uploaded picture to a page. Only the server sends it, so that nobody can name another's picture."""

    page: Id
    name: Id
    picture: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        _save(tx, with_pictures(writable(tx.table, actor, self.page), {self.name: self.picture}))
        tx.answer.update(source=f"picture:{self.name}", picture_keys=picture_keys(actor, {self.name: self.picture}))


def pass_on_pages(tx: Transaction, seat: Seat) -> None:
    """When a seat is removed, each of its pages passes to the first seat that could read it, or else is erased."""
    others = [other for other in tx.table.seats.values() if other.id != seat.id]
    for page in tx.table.all(Page).values():
        if seat.id in page.readers:
            _save(tx, replace(page, readers=tuple(key for key in page.readers if key != seat.id)))
        elif page.owner_id == seat.id:
            if heir := next((other.id for other in others if page.readable_by(other)), None):
                _save(tx, replace(page, owner_id=heir, readers=tuple(key for key in page.readers if key != heir)))
            else:
                _stop_showing(tx, page)
                tx.drop(page)
