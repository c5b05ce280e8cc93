"""The folders in the JSON API, and the form that changes one."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.engine import Seat
from app.features.folders.model import GM_ONLY, FoldersAndPictures, find_folder
from app.features.folders.views import choices_view, folders_view
from app.realtime import Room, offload
from app.rules import Id
from app.web import Json, TheSite, only_gms

api = APIRouter(tags=["Table"])
fragments = APIRouter(include_in_schema=False)

AsGm = Annotated[tuple[Room, Seat], only_gms(GM_ONLY)]


@api.get("/api/campaigns/{campaign_id}/folders")
async def folders(seated: AsGm) -> Json:
    """The folders of all the GM's lists, each with its `kind` and the ids of its `members`."""
    table, gm = seated[0].table, seated[1]

    def listed() -> list[dict[str, object]]:
        kinds = table.features.extensions(FoldersAndPictures)
        return [{"kind": k.name, **folder} for k in kinds for folder in folders_view(table, k, k.names_for(table, gm))]

    return Json({"folders": await offload(listed, slow=True)})


@fragments.get("/tables/{campaign_id}/folders/{folder_id}")
async def change_folder(
    site: TheSite, seated: AsGm, folder_id: Id, q: Annotated[str, Query(max_length=100)] = ""
) -> Response:
    table, gm = seated[0].table, seated[1]
    kind, folder = find_folder(table, folder_id)
    choices, more = await offload(choices_view, table, gm, kind, folder, q, slow=True)
    return site.pages.response("folders/change.html", kind=kind.name, folder=folder, choices=choices, more=more, q=q)
