"""A game file of each released version, which every later Storytable must read as the same game. Never edit one."""

import tomllib
from pathlib import Path

import pytest

from app.systems.custom import game_file
from tests.custom.games import checked_text

FOLDER = Path(__file__).with_name("game_files")


@pytest.mark.parametrize("version", range(1, game_file.VERSION + 1))
def test_a_frozen_game_file_means_what_it_did(version):
    text = (FOLDER / f"{version}.toml").read_text(encoding="utf-8")
    now = checked_text(game_file.read(text))
    assert tomllib.loads(now) | {"version": version} == tomllib.loads(text)
