"""Reading a page's history and bringing text back. These are routes, since a command cannot read the database."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Header, Response
from pydantic import BaseModel, ConfigDict, Field

from app.engine import Seat
from app.engine.access import current
from app.features.journal import access, schema
from app.features.journal.commands.pages import BringBack
from app.features.journal.history.views import SeenHistory
from app.features.journal.history.weave import Weave
from app.features.journal.routes.api import in_thread
from app.i18n import current_language
from app.realtime import Room
from app.rules import Id, Refusal, Stale, _
from app.web import Json, Seated, Site, TheSite

ATTEMPTS = 3
T = TypeVar("T")
HeldTag = Annotated[str, Header(alias="if-none-match")]

api = APIRouter(prefix="/api/campaigns/{campaign_id}/pages/{page_id}/history", tags=["Journal"])
fragments = APIRouter(prefix="/tables/{campaign_id}/journal/pages/{page_id}/history", include_in_schema=False)


class RestoreRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: Id | None = Field(None, description="Your own id, as for a command, so that a repeat changes nothing.")
    passage: int | None = Field(
        None, title=_("The passage"), description="Left out, the whole page becomes as it was before the entry."
    )


@api.get("")
async def history(site: TheSite, seated: Seated, page_id: Id) -> Json:
    """Who changed the page and when, newest first, since this seat could read it."""
    return Json({"entries": await _read(site, *seated, page_id, SeenHistory.entries)})


@api.get("/{entry_id}")
async def history_entry(site: TheSite, seated: Seated, page_id: Id, entry_id: Id) -> Json:
    """One entry, with what it added and removed as `pieces`."""
    return Json(await _read(site, *seated, page_id, lambda seen: seen.changes(entry_id)))


@api.post("/{entry_id}/restore")
async def restore(site: TheSite, seated: Seated, page_id: Id, entry_id: Id, asked: RestoreRequest) -> Json:
    """Bring back a passage that the entry removed, or the page as it was before it. Answers the new `version`."""
    (room, seat), command_id = seated, asked.id or site.hub.world.new_id()

    def command(seen: SeenHistory) -> BringBack:
        text = seen.version_before(entry_id) if asked.passage is None else seen.with_passage(entry_id, asked.passage)
        return BringBack(id=command_id, page=page_id, was=seen.weave.text, text=text, pictures=seen.cut_pictures())

    attempts = ATTEMPTS
    while True:
        try:
            return Json(await room.execute(seat, await _read(site, room, seat, page_id, command)))
        except Refusal as refusal:
            if (answer := await site.hub.store.answer(seat.id, command_id)) is not None:
                return Json(answer)
            # Someone may have saved between the reading and the command.
            if not isinstance(refusal, Stale) or not (attempts := attempts - 1):
                raise


@fragments.get("")
async def listed(site: TheSite, seated: Seated, page_id: Id, held: HeldTag = "") -> Response:
    yours = access.with_readable_history(seated[0].table, seated[1], page_id).owner_id == seated[1].id
    return await _fold(
        site, seated, page_id, held, "journal/history.html", lambda seen: {"entries": seen.entries(), "yours": yours}
    )


@fragments.get("/{entry_id}")
async def shown(site: TheSite, seated: Seated, page_id: Id, entry_id: Id, held: HeldTag = "") -> Response:
    return await _fold(
        site, seated, page_id, held, "journal/changes.html", lambda seen: {"entry": seen.changes(entry_id)}
    )


async def _fold(
    site: Site,
    seated: tuple[Room, Seat],
    page_id: str,
    held: str,
    template: str,
    values: Callable[[SeenHistory], dict[str, object]],
) -> Response:
    """An open fold asks again after every action at the table, so it is answered from memory while it is unchanged."""
    room, seat = seated
    page = access.with_readable_history(room.table, seat, page_id)
    names = zlib.crc32("\n".join(each.name for each in room.table.seats.values() if not each.display).encode())
    if held == (tag := f'"{page.version}-{names:x}-{current_language().tag}"'):
        return Response(status_code=304, headers={"etag": tag})
    response = await _read(
        site, *seated, page_id, lambda seen: site.pages.response(template, page=page_id, **values(seen))
    )
    response.headers["etag"] = tag
    return response


async def _read(site: Site, room: Room, seat: Seat, page_id: str, use: Callable[[SeenHistory], T]) -> T:
    store, history_id = site.hub.store, access.with_readable_history(room.table, seat, page_id).history
    rows = await store.database.snapshot(partial(schema.read_rows, history_id)) if history_id else None
    # Asked again, since those rows may have been written after the page was closed to this seat.
    await room.committer.catch_up(await store.revision(room.id) or 0)
    table = room.table
    page = access.with_readable_history(table, current(table, seat), page_id)
    return await in_thread(
        room, lambda: use(SeenHistory(table, seat, page, schema.woven(*rows) if rows else Weave.load(page.text)))
    )
