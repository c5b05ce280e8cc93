"""Several processes behind one port. uvicorn's own supervisor leaves its workers running if it is killed."""

import multiprocessing
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

import click

from app import server
from app.cli.process import Process
from app.cli.signals import treat_hangup_as_terminate
from app.settings import Settings
from app.storage import Unusable

# Keeps a worker that cannot start from taking all of a core.
REPLACE_SECONDS = 1


def supervise(settings: Settings, listener: socket.socket) -> None:
    """Until interrupted. Workers stop when the lifeline closes, as it does however this process ends."""
    context = multiprocessing.get_context("spawn")
    far_end, lifeline = context.Pipe(duplex=False)
    workers: dict[int, BaseProcess] = {}
    try:
        while True:
            while len(workers) < settings.workers:
                worker = context.Process(target=_work, args=(settings, listener, far_end))
                worker.start()
                workers[worker.sentinel] = worker
            ended = wait(list(workers))
            time.sleep(REPLACE_SECONDS)
            for dead in [workers.pop(sentinel) for sentinel in list(workers) if sentinel in ended]:
                dead.join()
                click.echo(f"A worker ended with status {dead.exitcode}. Starting another.", err=True)
    finally:
        listener.close()
        lifeline.close()
        for running in workers.values():
            running.join()


def _work(settings: Settings, listener: socket.socket, lifeline: Connection) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    treat_hangup_as_terminate()
    with suppress(KeyboardInterrupt):
        try:
            process = Process(server.build(settings), settings)
        except Unusable as error:
            sys.exit(str(error))

        def follow() -> None:
            wait([lifeline])
            process.should_exit = True

        threading.Thread(target=follow, daemon=True).start()
        process.run([listener])
