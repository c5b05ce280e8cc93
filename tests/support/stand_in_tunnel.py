"""A script that stands in for `cloudflared` or `tailscale`, as their sources say that they behave.

Its arguments are a folder, the program's name, and the program's own arguments. A file of the program's name plus
`.does` in the folder says how it behaves. It ends TLS on a port of its own, where the real services use 443.
"""

import asyncio
import json
import os
import secrets
import ssl
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

FOLDER, PROGRAM, ARGUMENTS = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]
# A test cannot come from another address, so it names one in this header.
VISITOR = "x-test-visitor"


def does():
    return (FOLDER / f"{PROGRAM}.does").read_text()


def option(name):
    return ARGUMENTS[ARGUMENTS.index(name) + 1]


async def copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def forward(port, reader, writer):
    with suppress(OSError, asyncio.IncompleteReadError):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        visitor, claimed = headers.pop(VISITOR, "203.0.113.1"), headers.get("x-forwarded-for")
        # Cloudflare adds to what the visitor claims, and Tailscale replaces it.
        headers["x-forwarded-for"] = f"{claimed},{visitor}" if claimed and PROGRAM == "cloudflared" else visitor
        headers["x-forwarded-proto"] = "https"
        if "upgrade" not in headers:
            headers["connection"] = "close"
        answer, request = await asyncio.open_connection("127.0.0.1", port)
        request.write("\r\n".join([first, *map(": ".join, headers.items()), "", ""]).encode("latin-1"))
        await asyncio.gather(copy(reader, request), copy(answer, writer))
    writer.close()


async def edge(port, own_port=0):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(FOLDER / "cert.pem", FOLDER / "key.pem")
    server = await asyncio.start_server(partial(forward, port), "127.0.0.1", own_port, ssl=context)
    return server.sockets[0].getsockname()[1]


async def cloudflared():
    def log(line):
        print(f"2027-01-02T19:00:{secrets.randbelow(60):02}Z {line}", file=sys.stderr, flush=True)

    async def metrics(reader, writer):
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1]
        status = 503 if path == b"/ready" and does() == "disconnected" else 200
        body = json.dumps({"hostname": hostname} if path == b"/quicktunnel" else {"status": status})
        writer.write(f"HTTP/1.1 {status} -\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        writer.close()

    log("INF Thank you for trying Cloudflare Tunnel. See https://www.cloudflare.com/website-terms/")
    log("INF Requesting new quick Tunnel on trycloudflare.com...")
    if does() == "refuses":
        log('ERR Error unmarshaling QuickTunnel response: error code: 1015 status_code="429 Too Many Requests"')
        sys.exit("failed to unmarshal quick Tunnel: invalid character 'e' looking for beginning of value")
    if does() != "hangs":
        hostname = f"{secrets.token_hex(4)}.tunnel.test:{await edge(urlsplit(option('--url')).port)}"
        log(f"INF |  https://{hostname}  |")
        await asyncio.start_server(metrics, *option("--metrics").split(":"))
        log('ERR Request failed error="stream canceled" dest=https://tunnel.test/seat/SECRET')


async def tailscale():
    assert ARGUMENTS[0] == "funnel"
    if does() == "refuses":
        sys.exit("Tailscale is stopped.")
    if does() == "not enabled":
        link = "https://login.tailscale.com/f/funnel?node=n1"
        print(f"\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n\n         {link}\n", flush=True)
    elif does() != "hangs":
        port = await edge(int(ARGUMENTS[1]), int((FOLDER / "funnel-port").read_text()))
        proxy = f"|-- proxy http://127.0.0.1:{ARGUMENTS[1]}"
        print(f"Available on the internet:\n\nhttps://laptop.tunnel.test:{port}/\n{proxy}\n", flush=True)


async def main():
    with (FOLDER / "runs").open("a") as runs:
        print(json.dumps({"program": PROGRAM, "pid": os.getpid(), "environment": list(os.environ)}), file=runs)
    await {"cloudflared": cloudflared, "tailscale": tailscale}[PROGRAM]()
    await asyncio.Future()


asyncio.run(main())
