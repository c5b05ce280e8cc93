"""An amendment plays the roll as it was, whatever has happened since."""

from dataclasses import replace

import pytest

from app.features.rolls.model import RollRequest, Task
from app.rules import Stale
from tests.support.plays import attack, hurt


@pytest.fixture
def fast(fast):
    fast.do("Gwen", "set_exposure", character="Sheriff", exposure="shown")
    return fast


@pytest.fixture
def percentile(percentile):
    percentile.do("Gwen", "set_exposure", character="Ghoul", exposure="shown")
    return percentile


def amend(game, entry=None, **fields):
    game.do("Gwen", "amend_roll", entry=entry or game.last_roll()["id"], **fields)
    return game.last_roll()


def edit(game, name, field, value, key=None):
    game.do("Gwen", "edit_character", character=name, field=field, key=key, value=value)


def hp(game, *names):
    return [game.meters(name)["hp"] for name in names]


def start_task(game):
    game.do("Gwen", "percentile_start_task", name="The lock", interval="round")
    return next(iter(game.table.all(Task)))


def work(game, who, name, dice, **more):
    game.do(
        who, "percentile_work", character=name, task=next(iter(game.table.all(Task))), stat="Power", dice=dice, **more
    )
    return game.last_roll()["id"]


def progress(game):
    return next(iter(game.table.all(Task).values())).progress


class TestShares:
    @pytest.fixture
    def game(self, fast):
        """Robin has split 4 points 3:1 between the Sheriff and Marian."""
        fast.do("Gwen", "add_to_sheet", character="Robin", field="weapons", key="Sword")
        aim = {"weapon": "Sword", "targets": ["Sheriff", "Marian"], "shares": [3, 1]}
        fast.do("Ann", "fast_attack", character="Robin", dice=[6, 6, 4], **aim)
        return fast

    def test_they_stay_with_their_targets_in_whatever_order_those_are_ticked(self, game):
        amend(game, picks={"difficulty": "easy"}, targets=["Marian", "Sheriff"])
        assert hp(game, "Sheriff", "Marian") == [3, 7]

    def test_a_new_target_takes_the_share_of_the_one_that_it_replaces(self, game):
        amend(game, targets=["Marian", "Robin"])
        assert hp(game, "Sheriff", "Marian", "Robin") == [6, 7, 5]

    def test_the_one_target_left_takes_it_all(self, game):
        amend(game, targets=["Marian"])
        assert hp(game, "Sheriff", "Marian") == [6, 4]


class TestWhatFollowed:
    @pytest.fixture
    def game(self, fast):
        """The Sheriff has felled Robin, whose turn it now is."""
        hurt(fast, "Robin", 7)
        fast.do("Gwen", "start_encounter", characters=["Sheriff", "Robin", "Marian"], dice=[2, 2, 1, 1])
        attack(fast, "Gwen", "Sheriff", "Robin", dice=[6, 6, 6])
        fast.end_turn()
        return fast

    def test_a_death_stops_the_amendment_until_it_is_taken_back(self, game):
        game.end_turn(dice=[1])
        with pytest.raises(Stale, match="Robin has changed since"):
            amend(game, ruling="failure")
        game.do("Gwen", "previous_turn")
        amend(game, ruling="failure")
        game.end_turn()
        assert (hp(game, "Robin"), game.character("Robin").sheet.tags()) == ([1], [])

    def test_a_death_does_not_stop_an_amendment_that_leaves_the_wound(self, game):
        game.end_turn(dice=[1])
        before = game.state()
        assert amend(game, picks={"difficulty": "easy"})["total"] == 14
        assert game.state() == before

    def test_a_player_cannot_undo_a_wound_that_has_since_killed(self, game):
        hurt(game, "Robin", 1, who="Ann")
        game.end_turn(dice=[1])
        with pytest.raises(Stale):
            game.do("Ann", "undo")

    def test_a_burn_stops_the_amendment_of_the_attack_that_lit_it(self, percentile):
        edit(percentile, "Sparrow", "abilities", 75, "Combat")
        percentile.do("Gwen", "start_encounter", characters=["Sparrow", "Oda"])
        attack(percentile, "Bob", "Sparrow", "Oda", special="Ablaze", dice=[40, 40, 4])
        percentile.end_turn()
        with pytest.raises(Stale, match="Oda has changed since"):
            amend(percentile, ruling="failure")


class TestLuck:
    @pytest.fixture
    def game(self, fast):
        edit(fast, "Robin", "aptitudes", 3, "Luck")
        return fast

    def roll(self, game, *dice):
        game.do("Ann", "check", character="Robin", stat="Dexterity", luck=True, dice=dice)
        return game.last_roll()["id"]

    def returns(self, game):
        return game.character("Robin").sheet.luck_returns

    def test_the_bonus_is_the_one_that_was_rolled(self, game):
        lucky = self.roll(game, 3, 3)
        self.roll(game, 1, 1, 4)
        assert (amend(game, lucky, picks={"difficulty": "easy"})["total"], self.returns(game)) == (11, 240)

    def test_the_drain_runs_from_the_roll(self, game):
        failed = self.roll(game, 1, 1, 4)
        game.do("Gwen", "pass_time", seconds=100)
        made = amend(game, failed, picks={"difficulty": "hard"})
        assert (made["total"], self.returns(game)) == (3, 240)

    @pytest.mark.parametrize("ruling", [None, "success"])
    def test_luck_that_is_back_stays_back(self, game, ruling):
        failed = self.roll(game, 1, 1, 4)
        game.do("Gwen", "pass_time", seconds=600)
        amend(game, failed, ruling=ruling)
        assert self.returns(game) is None

    def test_a_later_wound_does_not_stop_luck_being_given_back(self, game):
        failed = self.roll(game, 1, 1, 4)
        hurt(game, "Robin", 2)
        before = hp(game, "Robin")
        amend(game, failed, ruling="success")
        assert (self.returns(game), hp(game, "Robin")) == (None, before)

    def test_a_roll_from_before_sheets_were_kept_with_it_has_its_bonus_too(self, game):
        lucky = game.entries[self.roll(game, 3, 3)]
        replay = {name: lucky.replay[name] for name in ("command", "asked", "gaps")}
        replay |= {"faces": [[6, 3], [6, 3]], "versions": [{"act": None, "edits": []}]}
        game.entries[lucky.id] = replace(lucky, replay=replay)
        self.roll(game, 1, 1, 4)
        assert amend(game, lucky.id, picks={"difficulty": "easy"})["total"] == 11


class TestAsItWas:
    def test_later_changes_to_either_sheet_do_not_count(self, fast):
        attack(fast, "Ann", "Robin", "Sheriff", dice=[4, 4, 6])
        edit(fast, "Robin", "aptitudes", -3, "Combat")
        edit(fast, "Sheriff", "armour", "heavy")
        assert (amend(fast)["total"], hp(fast, "Sheriff")) == (8, [3])

    def test_a_miss_ruled_a_hit_adds_to_later_wounds(self, fast):
        attack(fast, "Ann", "Robin", "Sheriff", dice=[1, 1])
        hurt(fast, "Sheriff", 1)
        assert "Hit points 5 → 2" in amend(fast, ruling="success", dice=[6])["text"]
        amend(fast, ruling=None)
        assert hp(fast, "Sheriff") == [5]

    def test_the_gms_ruling_holds_until_it_is_changed(self, fast):
        attack(fast, "Ann", "Robin", "Sheriff", dice=[1, 1])
        amend(fast, ruling="success", dice=[6])
        amend(fast, picks={"difficulty": "hard"})
        assert hp(fast, "Sheriff") == [3]

    def test_a_save_that_was_asked_for_is_not_asked_again(self, percentile):
        edit(percentile, "Sparrow", "abilities", 75, "Combat")
        attack(percentile, "Bob", "Sparrow", "Oda", dice=[40, 4])
        hit, (ask,) = percentile.last_roll()["id"], percentile.table.all(RollRequest)
        percentile.do("Ann", "answer_ask", ask=ask, character="Oda", dice=[10])
        before = percentile.state()
        amend(percentile, hit, picks={"difficulty": "easy"})
        assert percentile.state() == before

    def test_a_second_die_for_advantage_is_not_the_targets_save(self, percentile):
        edit(percentile, "Sparrow", "abilities", 75, "Combat")
        attack(percentile, "Bob", "Sparrow", "Ghoul", dice=[40, 4, 90])
        before = percentile.state()
        amend(percentile, picks={"edge": "advantage"}, dice=[50])
        assert percentile.state() == before


class TestTasks:
    def test_success_at_a_cost_adds_to_later_work(self, percentile):
        start_task(percentile)
        failed = work(percentile, "Ann", "Oda", [80])
        work(percentile, "Bob", "Sparrow", [20, 6])
        percentile.do("Gwen", "judge_roll", entry=failed, reading="cost", dice=[4])
        assert (progress(percentile), percentile.table.campaign.clock) == (8, 20)
        percentile.do("Gwen", "undo")
        assert (progress(percentile), percentile.table.campaign.clock) == (5, 20)

    def test_a_success_taken_away_leaves_later_work(self, percentile):
        start_task(percentile)
        made = work(percentile, "Ann", "Oda", [20, 4])
        work(percentile, "Bob", "Sparrow", [20, 6])
        amend(percentile, made, ruling="failure")
        assert progress(percentile) == 5

    def test_the_time_that_it_took_does_not_pass_again(self, percentile):
        start_task(percentile)
        hurt(percentile, "Ghoul", 99)
        failed = work(percentile, "Gwen", "Oda", [80, 7], confirm=True)
        hurt(percentile, "Sparrow", 99)
        percentile.do("Gwen", "judge_roll", entry=failed, reading="cost", dice=[1])
        assert [percentile.character(name).sheet.dead for name in ("Ghoul", "Sparrow")] == [False, False]
        assert progress(percentile) == 0

    def test_a_fight_that_began_since_does_not_give_the_time_back(self, percentile):
        start_task(percentile)
        failed = work(percentile, "Ann", "Oda", [80])
        percentile.do("Gwen", "start_encounter", characters=["Oda"])
        amend(percentile, failed, picks={"difficulty": "hard"})
        assert percentile.table.campaign.clock == 10
