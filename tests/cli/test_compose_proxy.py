"""The configuration that the compose file gives Caddy. A script that prints it stands in for Caddy."""

import os
import re
import subprocess
import textwrap
from pathlib import Path

import pytest

COMPOSE = Path(__file__).parents[2] / "docker-compose.yml"


@pytest.mark.parametrize(
    ("public_url", "site"),
    [
        ("https://table.example.org", "https://table.example.org"),
        ("https://table.example.org/", "https://table.example.org"),
        ("https://example.org:8443/games/vtt/", "https://example.org:8443"),
    ],
)
def test_the_site_has_no_path_since_caddy_would_serve_that_path_alone(tmp_path, public_url, site):
    proxy = COMPOSE.read_text("utf-8").partition("\n  proxy:\n")[2]
    script = textwrap.dedent(re.search(r"- \|\n((?: {8}.*\n)+)", proxy)[1]).replace("$$", "$")
    (tmp_path / "caddy").write_text("#!/bin/sh\ncat\n")
    (tmp_path / "caddy").chmod(0o755)
    environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PUBLIC_URL": public_url, "PORT": "8123"}
    config = subprocess.check_output(["sh", "-c", script], env=environment, text=True)
    assert f"\n{site} {{\n  reverse_proxy app:8123\n}}" in config
