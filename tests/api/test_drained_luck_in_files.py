"""Drained Luck is timed by the story clock, which differs from one campaign to the next."""

import json

import pytest

from tests.support import uploads
from tests.support.clients import answer

DAY = 86_400


def luck_returns(seat):
    return seat.view()["characters"][0]["sheet"]["luck_returns"]


@pytest.mark.parametrize(("left_at", "arrives_at"), [(10 * DAY, 1), (1, 10 * DAY)])
def test_it_comes_back_after_the_time_that_was_left(site, left_at, arrives_at):
    home, elsewhere = site.found(), site.found()
    home.do("pass_time", seconds=left_at)
    elsewhere.do("pass_time", seconds=arrives_at)
    hero = home.add("Robin", example="Robin Hood")
    home.do("edit_character", character=hero, field="luck_returns", value=left_at + 120)
    file = home.get(f"/characters/{hero}/export").content
    answer(uploads.upload(elsewhere, file, "file", "/characters/import"), 201)
    assert luck_returns(elsewhere) == arrives_at + 120


def test_a_file_that_holds_a_time_on_another_clock_is_drained_for_six_minutes_at_most(gm):
    file = {"format": "storytable-character", "version": 1, "system": "fast", "sheet_version": 1, "name": "Robin"}
    data = json.dumps(file | {"sheet": {"luck_returns": 10 * DAY}}).encode()
    answer(uploads.upload(gm, data, "file", "/characters/import"), 201)
    assert luck_returns(gm) == 360
