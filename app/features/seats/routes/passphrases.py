"""Setting and checking the passphrase with which a player comes back to their seat while no GM is there."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from app.engine import Seat
from app.engine.access import refuse_display
from app.features.seats.returning import WRONG_PASSPHRASE, SetPassphrase
from app.realtime import offload
from app.rules import Forbidden, Refusal, _
from app.web import Seated, Site, TheSite

SHORTEST, LONGEST = 8, 200

router = APIRouter()
_HASHER = PasswordHasher()
# One at a time, since each hash takes 64 MB.
_POOL = ThreadPoolExecutor(1, "passphrase")


class NewPassphrase(BaseModel):
    model_config = ConfigDict(extra="forbid")

    passphrase: str | None = Field(title=_("A passphrase"), description="Null removes it.")


@router.get("/tables/{campaign_id}/passphrase", include_in_schema=False)
async def form(site: TheSite, seated: Seated) -> Response:
    _room, seat = seated
    is_set = seat.passphrase_hash is not None
    return site.pages.response("seats/passphrase.html", name=seat.name, is_set=is_set, shortest=SHORTEST)


# It is no command, because a page keeps its commands in the browser's storage until they are answered.
@router.post("/api/campaigns/{campaign_id}/passphrase", status_code=204, tags=["Seats"])
async def set_passphrase(request: Request, site: TheSite, seated: Seated, given: NewPassphrase) -> None:
    """Set this seat's passphrase. With it and the invite, the join page opens the seat in any browser."""
    room, seat = seated
    refuse_display(seat)
    passphrase_hash = None
    if given.passphrase is not None:
        if not SHORTEST <= len(given.passphrase.strip()) <= LONGEST:
            raise Refusal(_("A passphrase must have {least} to {most} characters.", least=SHORTEST, most=LONGEST))
        site.guesses.count("new passphrase", request)
        passphrase_hash = await offload(_HASHER.hash, _normalised(given.passphrase), slow=True, pool=_POOL)
    await room.execute(seat, SetPassphrase(id=site.hub.world.new_id(), passphrase_hash=passphrase_hash))


async def check_passphrase(request: Request, site: Site, seat: Seat, typed: str) -> None:
    with site.guesses.at_passphrase(request, seat.id):
        if not await offload(_matches, seat.passphrase_hash, typed, slow=True, pool=_POOL):
            raise Forbidden(WRONG_PASSPHRASE)


def _matches(passphrase_hash: str | None, typed: str) -> bool:
    if passphrase_hash is None:
        # As slow as a check, so that the time does not tell who has a passphrase.
        _HASHER.hash(_normalised(typed))
        return False
    try:
        return _HASHER.verify(passphrase_hash, _normalised(typed))
    except VerifyMismatchError:
        return False


def _normalised(typed: str) -> bytes:
    """Keyboards differ in how they compose letters, and in the spaces that they add."""
    return " ".join(unicodedata.normalize("NFKC", typed).split()).encode(errors="replace")
