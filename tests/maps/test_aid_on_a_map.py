"""Where the map shows both, giving aid or dousing flames takes standing beside the other."""

import pytest

from app.rules import Refusal
from app.systems import SYSTEMS
from tests.maps.board import Board
from tests.support.plays import hurt

HELP = {
    "fast_aid": ({}, [6, 6]),
    "percentile_aid": ({"stat": "Education"}, [10]),
    "percentile_act": ({"act": "douse"}, []),
}


@pytest.mark.parametrize("kind", HELP)
def test_help_does_not_reach_across_the_room(kind):
    board, (fields, dice) = Board(SYSTEMS[kind.partition("_")[0]]), HELP[kind]
    hurt(board, "Tuck", 99)
    if kind == "percentile_act":
        board.do("Gwen", "edit_character", character="Tuck", field="conditions", key="Ablaze", value=True)
    before = board.character("Tuck").sheet.tags()
    board.move("Ann", "Wren", 5, 1)
    with pytest.raises(Refusal, match="Wren must be next to Tuck"):
        board.do("Ann", kind, character="Wren", targets=["Tuck"], **fields)
    board.move("Ann", "Wren", 2, 1)
    board.do("Ann", kind, dice, character="Wren", targets=["Tuck"], **fields)
    assert board.character("Tuck").sheet.tags() != before
