"""A socket that uvicorn closes by itself."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

from app.realtime import Connection
from app.web.json_encoder import JSON_ENCODER
from app.web.sockets import SocketSession
from tests.support.hubs import Player, running_hub


async def test_a_frame_sent_after_uvicorn_has_closed_the_socket_ends_it_without_a_failure(database_url):
    # After an unanswered ping, uvicorn refuses to send before it reports the socket as gone.
    send = AsyncMock(side_effect=RuntimeError("Unexpected ASGI message"))
    socket = SimpleNamespace(state=SimpleNamespace(send=send), receive=asyncio.Future, close=send, query_params={})
    async with running_hub(database_url) as hub:
        gm = await Player.founding(hub)
        await SocketSession(socket, SimpleNamespace(hub=hub), gm.room, Connection(gm.seat, JSON_ENCODER)).run()
        assert send.await_args_list[0].args[0]["type"] == "websocket.send"
        assert not gm.room.broadcaster.connections
