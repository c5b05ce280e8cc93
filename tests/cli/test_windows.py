"""Serving on Windows, which is simulated."""

import asyncio
import runpy
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
import uvicorn
from starlette.responses import PlainTextResponse

from app.cli import event_loop
from app.server import prepare
from app.settings import Settings
from app.storage import Unusable
from tests.cli.windows_loop import RESET, SimulatedProactorLoop
from tests.support.server import free_port


@pytest.fixture
def windows_loop(monkeypatch):
    """`GuardedLoop` as Windows gets it."""
    monkeypatch.setattr(asyncio, "ProactorEventLoop", SimulatedProactorLoop, raising=False)
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        return runpy.run_path(event_loop.__file__)["GuardedLoop"]


def test_a_client_that_resets_does_not_close_the_port_and_stopping_does(windows_loop):
    server = uvicorn.Server(uvicorn.Config(PlainTextResponse("Here"), lifespan="off", log_config=None))

    def serve(listener):
        with asyncio.Runner(loop_factory=windows_loop) as runner:
            runner.run(server.serve([listener]))

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as thread:
        address, serving = listener.getsockname(), thread.submit(serve, listener)
        try:
            for _ in range(2):
                with socket.create_connection(address, timeout=20) as client, suppress(ConnectionResetError):
                    client.sendall(RESET)
                    client.recv(1)
                assert httpx.get(f"http://127.0.0.1:{address[1]}", timeout=20, trust_env=False).text == "Here"
        finally:
            server.should_exit = True
        serving.result()
        assert listener.fileno() == -1


def test_several_workers_are_refused(monkeypatch, tmp_path):
    monkeypatch.setattr("platform.system", lambda: "Windows")
    settings = Settings(data_dir=tmp_path, database_url=f"postgresql://127.0.0.1:{free_port()}/game", workers=2)
    with pytest.raises(Unusable, match="cannot share a port on Windows"):
        prepare(settings)
