"""The live limits, and clients that flood or never read."""

import asyncio
import json
import socket as sockets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import psutil
import pytest
import uvicorn
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from app.cli.event_loop import FrameCounter, GuardedLoop
from app.realtime import RateLimits, Unavailable
from app.realtime.rate_limits import BURST, RateLimiter
from tests.support.clients import Site, command
from tests.support.hubs import Player, running_hub, until
from tests.support.sitting import COMMAND

HANDSHAKE = (
    "GET {} HTTP/1.1\r\nHost: table.test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nAuthorization: Bearer {}\r\n\r\n"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("floods")
    limits = {"commands_per_second": 20, "signals_per_second": 5, "max_seat_sockets": 3}
    with Site(folder, database_url=f"sqlite:///{folder / 'storytable.db'}", fresh=True, **limits) as running:
        yield running


def raw_socket(seat):
    line = sockets.create_connection(("127.0.0.1", seat.site.port), timeout=20)
    line.sendall(HANDSHAKE.format(f"{seat.path}/events", seat.token).encode())
    assert b" 101 " in line.recv(100)
    return line


def frames(bodies, opcode=Opcode.TEXT):
    return b"".join(Frame(opcode, body.encode()).serialize(mask=True) for body in bodies)


def test_a_seat_has_a_limit_of_sockets_and_can_tap_past_it(site):
    gm = site.found()
    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(gm.socket())
        with gm.socket() as extra:
            assert "at most 3 sockets" in extra.first["detail"]
            with pytest.raises(ConnectionClosed, match="1013"):
                extra.receive()
        gm.do("x_card")


def test_signals_past_their_rate_are_dropped(site):
    gm = site.found()
    scene = gm.do("add_scene", name="Glade", columns=20, rows=20, grid="square")["scene_id"]
    with gm.socket() as socket:
        socket.send({"type": "open_map", "scene": scene})
        socket.drain()
        began = time.monotonic()
        for _ in range(100):
            socket.send({"type": "beacon", "scene": scene, "x": 1, "y": 1})
        assert 5 <= str(socket.drain()).count("beacon") <= 5 * (1 + time.monotonic() - began)


def test_a_limit_of_no_commands_lifts_every_rate():
    pace = RateLimiter(RateLimits(commands_per_second=0, signals_per_second=1, sockets=1))
    for _ in range(2 * BURST):
        pace.check("seat")
        assert pace.signals.admits("seat")
        assert pace.delay_after("seat", 100_000) == 0


def test_past_its_burst_a_seat_is_read_at_a_quarter_of_its_rate(monkeypatch):
    monkeypatch.setattr("app.realtime.rate_limits.time", SimpleNamespace(monotonic=lambda: 0))
    pace = RateLimiter(RateLimits(commands_per_second=4, signals_per_second=60, sockets=1))
    assert not any(pace.delay_after("seat", 100) for _ in range(BURST))
    assert [pace.delay_after("seat", 100) for _ in range(2)] == [4 / 128, 8 / 128]
    assert pace.delay_after("another", 100) == 0


def test_a_flood_is_left_unread_and_its_seat_can_still_tap(site):
    gm, other = site.found(), site.found()
    kinds = [command("say", text="Again"), {"type": "ping"}, {"type": "beacon", "scene": "s", "x": 1, "y": 1}, "junk"]
    flood = memoryview(frames(map(json.dumps, kinds)) * 300_000)
    server = psutil.Process(site.process.pid)
    other.do("say", text="Warm")
    before = server.memory_info().rss
    with raw_socket(gm) as line, gm.socket() as calm:
        line.setblocking(False)
        for number in range(15):
            with suppress(BlockingIOError):
                while flood:
                    flood = flood[line.send(flood) :]
            other.do("say", text=f"Undisturbed {number}")
        assert len(flood) > 20_000_000
        assert "ack" in calm.ask(command("x_card"))
        assert server.memory_info().rss - before < 15_000_000


@pytest.mark.parametrize("opcode", [Opcode.PING, Opcode.PONG], ids=["pings", "pongs"])
def test_a_flood_of_the_protocols_own_frames_is_cut(site, opcode):
    with raw_socket(site.found()) as line, pytest.raises(ConnectionError):
        line.sendall(frames(["x" * 100], opcode) * 500_000)


def test_endless_fragments_are_cut(site):
    start, more = (Frame(opcode, b"", fin=False).serialize(mask=True) for opcode in (Opcode.TEXT, Opcode.CONT))
    with raw_socket(site.found()) as line, pytest.raises(ConnectionError):
        line.sendall(start + more * 8_000_000)


@pytest.mark.parametrize("step", [1, 3, 7, 2_048, 1_000_000])
def test_hidden_frames_are_counted_however_the_bytes_are_split(step):
    messages = frames(["x" * size for size in (0, 125, 126, 65_535, 65_536)])
    stream, counter = (messages + frames(["ping"], Opcode.PING)) * 2 + messages, FrameCounter()
    for start in range(0, len(stream), step):
        counter.feed(stream[start : start + step])
    assert counter.hidden == 2


def test_a_dead_line_is_dropped_even_with_frames_waiting_for_it(monkeypatch):
    monkeypatch.setattr("app.cli.event_loop.CHECK_SECONDS", 0.05)

    async def talker(scope, receive, send):
        await send({"type": "websocket.accept"})
        with suppress(OSError):
            while True:
                await send({"type": "websocket.send", "text": "x" * 1_000_000})

    async def serve(listener):
        keepalive = {"ws_ping_interval": 0.1, "ws_ping_timeout": 0.1}
        server = uvicorn.Server(uvicorn.Config(talker, lifespan="off", log_config=None, **keepalive))
        serving = asyncio.create_task(server.serve([listener]))
        await until(lambda: server.server_state.tasks)
        await until(lambda: not server.server_state.connections)
        server.should_exit = True
        await serving

    def run(listener):
        with asyncio.Runner(loop_factory=GuardedLoop) as runner:
            runner.run(asyncio.wait_for(serve(listener), 60))

    with sockets.create_server(("127.0.0.1", 0)) as listener, sockets.create_connection(listener.getsockname()) as line:
        line.sendall(HANDSHAKE.format("/", "").encode())
        with ThreadPoolExecutor(1) as thread:
            thread.submit(run, listener).result()


async def test_a_command_whose_socket_was_cut_before_its_turn_is_left_for_its_resend(tmp_path):
    async with running_hub(f"sqlite:///{tmp_path / 'storytable.db'}") as hub:
        gm = await Player.founding(hub)
        with pytest.raises(Unavailable):
            await gm.room.execute(gm.seat, COMMAND.validate_python(command("say", text="Hello")), lambda: True)
        assert await gm.texts() == []
