"""Doing an upload once, however often a bad line makes its sender repeat it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from app.engine import Seat
from app.realtime import Hub
from app.rules import Id, Refusal, _

Answer = dict[str, Any]
_ID = TypeAdapter[str](Id)
_under_way: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()


def command_id(hub: Hub, form: FormData) -> str:
    """The id for the command that an upload ends in: the sender's `id`, or else a new one."""
    try:
        return _ID.validate_python(form.get("id") or hub.world.new_id())
    except ValidationError as error:
        raise Refusal(_("`id` must be text of at most 100 characters."), field="id") from error


async def once(hub: Hub, seat: Seat, form: FormData, store: Callable[[str], Awaitable[Answer]]) -> Answer:
    """Call `store` with the command's id, unless that command has been answered. `store` returns the command's answer.

    The receipt alone would keep a repeat harmless. This also spares it the work on the picture, which may be what
    outlasted a proxy's patience, and a second copy among the campaign's files.
    """
    upload_id = command_id(hub, form)
    async with _under_way.setdefault((seat.id, upload_id), asyncio.Lock()):
        earlier = await hub.store.answer(seat.id, upload_id)
        return await store(upload_id) if earlier is None else earlier
