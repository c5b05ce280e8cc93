"""The floor: a bare FastAPI relay with no rules, sign-in or storage. `python -m bench.floor PORT` runs it."""

import json
import sys
from collections import defaultdict

import uvicorn
from fastapi import FastAPI, WebSocket

FRAME_BYTES = 400

app = FastAPI(telemetry={"tracing": False, "metrics": False, "logs": False})
_tables: defaultdict[str, list[WebSocket]] = defaultdict(list)


@app.websocket("/{table}")
async def relay(socket: WebSocket, table: str) -> None:
    await socket.accept()
    _tables[table].append(socket)
    await socket.send_text("{}")
    async for text in socket.iter_text():
        command = json.loads(text)
        # One frame for all six: the sender's copy is its acknowledgement.
        frame = json.dumps({"ack": command["id"], "command": command}).ljust(FRAME_BYTES)
        for listener in _tables[table]:
            await listener.send_text(frame)
    _tables[table].remove(socket)


if __name__ == "__main__":
    uvicorn.run(
        app,
        port=int(sys.argv[1]),
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        access_log=False,
        log_level="warning",
    )
