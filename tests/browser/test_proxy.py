"""Behind a real nginx with TLS, set up as the manual says."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.databases import missing
from tests.support.server import HOST_KEY, Server, free_port
from tests.support.tunnels import make_certificate

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
LOCATION = re.search(r"```nginx\n(.*?)```", MANUAL, re.S)[1]
CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi;
    scgi_temp_path scgi; access_log access.log;
    server {{ listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; {location} }}
}}
"""


@contextmanager
def nginx(folder, server, root, location=LOCATION):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if program is None:
        missing("The proxy tests: there is no nginx on PATH")
    port = free_port()
    location = location.replace("/vtt/", f"{root}/").replace(":8000", f":{server.port}")
    (folder / "nginx.conf").write_text(CONFIG.format(port=port, location=location))
    make_certificate(folder)
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            while process.poll() is None and not listening(port):
                time.sleep(0.02)
            assert process.poll() is None, (folder / "error.log").read_text()
            yield f"https://table.test:{port}{root}"
        finally:
            process.kill()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def noise():
    """Larger than the 1 MB that nginx takes by default."""
    Image.frombytes("RGB", (800, 800), Random(0).randbytes(800 * 800 * 3)).save(file := BytesIO(), "PNG")
    return {"name": "face.png", "mimeType": "image/png", "buffer": file.getvalue()}


@pytest.fixture(params=["", "/vtt"])
def behind(request, server, tmp_path):
    if not request.param:
        yield server, ""
        return
    with Server(tmp_path, root_path=request.param) as rooted:
        yield rooted, request.param


def test_links_assets_cookies_uploads_and_the_socket_all_work(behind, person, tmp_path):
    server, root = behind
    with nginx(tmp_path, server, root) as base:
        gm, ann, failed = person("Greta", ignore_https_errors=True), person("Ann", ignore_https_errors=True), []
        for each in (gm, ann):
            each.page.on("response", lambda response: response.status >= 400 and failed.append(response.url))
        gm.found_by_form(f"{base}/host/{HOST_KEY}")
        invite = gm.invite
        assert invite.startswith(f"{base}/join/")
        ann.join_by_form(invite).create("Wren")
        ann.page.locator("[data-portrait]").set_input_files(noise())
        expect(ann.page.locator("#sheet img.portrait")).to_have_js_property("naturalWidth", 384)
        ann.say("Through the proxy")
        expect(gm.entries("Through the proxy")).to_have_count(1)
        assert {(cookie["secure"], cookie["path"]) for cookie in ann.context.cookies()} == {(True, root or "/")}
        assert failed == []
        secrets = [HOST_KEY, invite.rpartition("/")[2], *(cookie["value"] for cookie in ann.context.cookies())]
        logs = (tmp_path / "access.log").read_text() + (tmp_path / "error.log").read_text()
        assert [secret for secret in secrets if secret in logs] == []


def test_a_proxy_that_blocks_the_socket_is_reported_and_the_x_card_still_works(server, gm, person, tmp_path):
    with nginx(tmp_path, server, "", re.sub(r".*(Upgrade|Connection).*", "", LOCATION)) as base:
        ann = person("Ann", ignore_https_errors=True)
        ann.page.goto(f"{base}/join/{gm.invite.rpartition('/')[2]}")
        ann.field("Your name").fill("Ann")
        ann.button("Join").click()
        expect(ann.page.locator("#connection")).to_contain_text("blocks websockets")
        ann.button("X-Card").click()
        expect(gm.pause).to_be_visible()
