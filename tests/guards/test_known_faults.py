"""Faults that other tabletops have had, each with the test that keeps it out of this one."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier
from typing import get_args

import pytest

from app.feature_list import FEATURES
from app.features.rolls.model import RollRequest
from app.systems import SYSTEMS
from tests.guards.commands import COMMANDS
from tests.guards.story import Story
from tests.support.clients import refusal
from tests.support.games import FIXED_GAMES

FAULTS = {
    "Five initiative rolls at once": "guards/test_known_faults five_initiative_rolls_sent_at_once",
    "A 7, then an 8": "tracker/test_rolled_initiative a_seven_acts_after_the_opponents",
    "Two nines": "tracker/test_rolled_initiative two_nines_get_a_turn_each",
    "Picked rounds with different openers": "tracker/test_picked_turns by_house_rule_two_rounds_with_different_openers",
    "The list changes in mid-round": "tracker/test_fair_turns nobody_gains_or_loses_a_turn",
    "An effect across the round's end": "tracker/test_conditions one_that_lasts_until_the_third_actors_next_turn",
    "Damage between a page and its socket": "browser/test_connection a_blocked_socket_is_reported_and_the_page_catches",
    "A phone wakes and taps": "browser/test_connection a_phone_that_wakes_on_a_dead_line",
    "One browser at two tables": "browser/test_seats one_browser_plays_at_one_table_and_runs_another",
    "What derives from a blind roll": "tracker/test_hiding what_derives_from_a_blind_roll_stays_hidden",
    "A blind roll as initiative or damage": "guards/test_known_faults a_blind_roll_moves_nothing",
    "A note on the X-Card is anonymous": "safety/test_anonymity nothing_sent_stored_or_logged_depends_on_who_tapped",
    "A note never delays the pause": "safety/test_pause with_the_database_down_notes_show",
    "A modifier of -1 on an effect": "percentile/test_effects an_effect_is_1d10_and_modifier",
    "Percentile 00 and 2": "percentile/test_checks a_critical_succeeds_however_hopeless",
    "Percentile 00 and 0": "percentile/test_checks a_critical_fails_however_certain",
    "Typing while the GM rolls": "browser/test_sheets text_focus_caret_scroll_and_menus_survive",
    "Two edits of one sheet": "sheets/test_editing the_gm_lowers_hit_points_while_the_player_saves_a_note",
    "Two edits of one field": "browser/test_sheets a_clash_on_one_field_is_shown",
    "A large map on a slow line": "browser/test_scenes a_large_map_on_a_slow_line_shows_progress",
    "Under a path, behind TLS": "browser/test_proxy links_assets_cookies_uploads_and_the_socket_all_work",
    "A proxy that blocks the socket": "browser/test_proxy a_proxy_that_blocks_the_socket_is_reported",
}
BLIND = [
    model.type_name()
    for model in FEATURES.commands(SYSTEMS.values())
    if "visibility" in model.model_fields and "blind" in get_args(model.model_fields["visibility"].annotation)
]


def test_each_still_has_its_test():
    for fault, (file, name) in ((fault, test.split()) for fault, test in FAULTS.items()):
        assert f"def test_{name}" in (Path(__file__).parents[1] / f"{file}.py").read_text("utf-8"), fault


def test_five_initiative_rolls_sent_at_once_are_all_kept(site):
    gm, together = site.found(), Barrier(5)
    players = [gm.guest(f"Player {number}") for number in range(5)]
    gm.do("set_house_rule", rule="initiative", option="players")
    gm.do("start_encounter", characters=[player.add(f"Hero {number}") for number, player in enumerate(players)])

    def roll(player):
        with player.socket() as socket:
            together.wait(20)
            return socket.ask({"id": "1", "type": "roll_initiative"})

    with ThreadPoolExecutor(5) as threads:
        assert all("ack" in reply for reply in threads.map(roll, players))
    [order] = {tuple((p["id"], p["initiative"]) for p in seat.view()["encounter"]["order"]) for seat in (gm, *players)}
    assert [initiative is not None for _, initiative in order] == [True] * 5


@pytest.mark.parametrize("game", FIXED_GAMES)
def test_a_blind_roll_moves_nothing_that_players_see(site, game):
    """Only these can be blind. Initiative and damage show in the tracker, so asking for them blind is refused."""
    assert sorted(BLIND) == ["ask_for_roll", "check", "custom_roll", "roll", "save_roll"]
    story = Story(site, game)
    story["fight"], story["foe"]
    story.gm.do("ask_for_roll", characters=[story.hero], stat=story.stat, visibility="blind")
    ask = next(iter(site.hub.rooms[story.campaign_id].table.all(RollRequest)))
    before = story.owner.view()["encounter"], story.owner.view()["characters"]
    for kind, fields in [
        ("roll", {"expression": "2d6 # initiative"}),
        ("check", {"character": story.hero, "stat": story.stat}),
    ]:
        assert story.owner.do(kind, **fields, visibility="blind").get("total") is None
    assert story.owner.do("answer_ask", ask=ask, character=story.hero).get("total") is None
    for kind in ("roll_initiative", f"{game}_attack"):
        fields = story.filled(COMMANDS[kind].fields)
        assert "visibility" in refusal(story.owner.attempt(kind, **fields, visibility="blind"), 422)
    assert (story.owner.view()["encounter"], story.owner.view()["characters"]) == before
