"""While anyone could die of it, only the GM moves the story clock."""

import pytest

from app.features.rolls.model import Task
from app.rules import Refusal


@pytest.fixture
def work(game):
    game.do("Gwen", "percentile_start_task", name="Open the vault", interval="hour")

    def attempt(*dice, **fields):
        """Bo's, which fails on a 2."""
        game.play("Bo", "percentile_work", *dice, task=next(iter(game.table.all(Task))), stat="Power", **fields)

    return attempt


@pytest.mark.parametrize("danger", [("body", 0), ("conditions", True, "Ablaze")])
@pytest.mark.parametrize("confirm", [False, True])
def test_a_players_attempt_at_a_task_waits_for_the_gm(game, work, danger, confirm):
    game.edit("Ada", *danger)
    with pytest.raises(Refusal, match=r"Ada could die.*only the GM") as refusal:
        work(2, confirm=confirm)
    assert (refusal.value.remedy, game.clock) == (None, 0)


def test_so_does_one_that_spends_the_workers_own_last_point(game, work):
    game.edit("Bo", "spirit", 1)
    with pytest.raises(Refusal, match="Bo could die"):
        work(2, 2, luck=True, confirm=True)


def test_the_gm_is_asked_and_can_let_the_hour_pass(game, work):
    game.edit("Ada", "body", 0)
    with pytest.raises(Refusal, match="Still dying") as refusal:
        work(2, by="Gwen")
    assert refusal.value.remedy == "confirm"
    work(2, 1, by="Gwen", confirm=True)
    assert (game.tags("Ada"), game.clock) == (["Dead"], 3600)


def test_once_she_is_stable_players_can_work_again(game, work):
    game.edit("Ada", "body", 0)
    game.edit("Ada", "stable", True)
    work(2)
    assert game.clock == 3600
