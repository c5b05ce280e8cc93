"""Uploading a sound, and the parts of the Sound tab that are fetched."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Annotated, Any, get_args

from fastapi import APIRouter, Request, Response

from app.audio.cleaning import clean
from app.audio.recording import MAX_BYTES, Recording, Unplayable
from app.engine import Seat, require_unarchived
from app.features.maps.model import Scene
from app.features.maps.naming import name_of
from app.features.sounds.commands import GM_ONLY, AddSound
from app.features.sounds.model import MAX_SOUNDS, Kind, SceneSound, Sound
from app.features.sounds.views import library_view
from app.realtime import Hub, Room, offload
from app.rules import Id, Refusal, _
from app.web import TAKES_A_FILE, Json, Site, TheSite, language_for_names, once, only_gms, uploaded

router = APIRouter(prefix="/api/campaigns/{campaign_id}/sounds", tags=["Table"])
page_router = APIRouter(prefix="/tables/{campaign_id}/sounds", include_in_schema=False)

# One at a time, since each file is held in memory.
_POOL = ThreadPoolExecutor(1, "sounds")
# Five listeners of a long sound above this take half of a home line.
_HEAVY_KBITS, _HEAVY_BYTES = 900, 2_000_000
_KINDS: dict[object, Kind] = {kind: kind for kind in get_args(Kind)}


AsGm = Annotated[tuple[Room, Seat], only_gms(GM_ONLY)]


@router.post("", status_code=201, openapi_extra=TAKES_A_FILE)
async def upload_sound(request: Request, site: TheSite, seated: AsGm) -> Json:
    """Adds the MP3, Ogg, M4A, FLAC or WAV in `file`, with an optional `name` and `kind`. The answer has its `id`."""
    room, seat = seated
    limits = site.settings.limits
    require_unarchived(room.table)
    async with uploaded(request, _max_bytes(site)) as (file, form):
        given, kind = form.get("name"), form.get("kind")
        from_file = name_of(file.filename or "", limits, unnamed=_("Sound"), language=language_for_names(request))
        name = limits.name(given) if given else from_file
        if kind and kind not in _KINDS:
            raise Refusal(_("A sound’s kind is music, ambience or effect."), field="kind")

        async def store(command_id: str) -> dict[str, Any]:
            return await add_sound(site.hub, seated, name, file.file, _KINDS.get(kind), command_id)

        answer = await once(site.hub, seat, form, store)
    sound = room.table.find(Sound, answer["id"])
    return Json(answer | {"warnings": _warnings(sound) if sound else []}, 201)


async def add_sound(
    hub: Hub,
    seated: tuple[Room, Seat],
    name: str,
    data: bytes | IO[bytes],
    kind: Kind | None = None,
    command_id: str | None = None,
) -> dict[str, Any]:
    """Checks and stores a sound. The answer has its `id` and `kind`."""
    room, seat = seated
    if len(room.table.all(Sound)) >= MAX_SOUNDS:
        raise Refusal(Sound.spec.too_many(MAX_SOUNDS))
    with TemporaryFile() as copy:
        recording = await offload(
            _clean, BytesIO(data) if isinstance(data, bytes) else data, copy, slow=True, pool=_POOL
        )
        async with hub.files.adding_sound(room.id, copy, recording) as file_id:
            adding = AddSound(id=command_id or file_id, name=name, file=file_id, recording=recording, kind=kind)
            return await room.execute(seat, adding)


def _clean(file: IO[bytes], copy: IO[bytes]) -> Recording:
    file.seek(0)
    try:
        return clean(file.read(), copy)
    except Unplayable as error:
        raise Refusal(error.args[0]) from error


def _max_bytes(site: Site) -> int:
    return min(site.settings.max_upload_bytes, MAX_BYTES)


def _warnings(sound: Sound) -> list[str]:
    warnings: list[str] = []
    if sound.format == "ogg":
        warnings.append(_("iPhones, iPads and Safari before version 18.4 cannot play Ogg. MP3 plays everywhere."))
    if sound.size > _HEAVY_BYTES and (kbits := 8 * sound.size // sound.milliseconds) > _HEAVY_KBITS:
        warnings.append(
            _(
                "This takes {kbits:,} kbit/s of the host’s line for each listener. If it stutters, save it as MP3.",
                kbits=kbits,
            )
        )
    return warnings


@page_router.get("")
async def library(site: TheSite, seated: AsGm) -> Response:
    return site.pages.response("sounds/library.html", view=library_view(seated[0].table), max_bytes=_max_bytes(site))


@page_router.get("/{sound_id}")
async def change_sound(site: TheSite, seated: AsGm, sound_id: Id) -> Response:
    table = seated[0].table
    sound = table.get(Sound, sound_id)
    return site.pages.response(
        "sounds/change.html",
        sound=sound,
        warnings=_warnings(sound),
        scenes=list(table.all(Scene).values())[::-1],
        given={each.scene for each in table.all(SceneSound).values() if each.sound == sound.id},
    )
