"""The turn orders that a defined game can have, and its distances on the map."""

import pytest

from app.rules import Forbidden, Gap, Missing, Refusal, Stale
from app.systems import SYSTEMS
from tests.custom.games import LANTERNS, CustomTable
from tests.maps.board import Board

CAST = ["Robin", "Marian", "Wolf", "Bear"]


def table_with(**turns):
    table = CustomTable()
    table.change("turns", **turns)
    table.add("Ann", "Robin")
    table.add("Bob", "Marian")
    table.add_opponents("Wolf")
    table.add_opponents("Bear")
    return table


def fight(*dice, **turns):
    table = table_with(**turns)
    table.do("Gwen", "start_encounter", dice, characters=CAST)
    return table


def type_in(table, who="Gwen", **numbers):
    for name, number in numbers.items():
        table.do(who, "set_initiative", character=name, initiative=number)


def rows(table, who="Gwen"):
    tracker = table.tracker(who)
    return {row["name"]: row for place in ("unrolled", "order", "outside") for row in tracker[place]}


def numbers(table, who="Gwen"):
    return [(row["name"], row["initiative"]) for row in table.tracker(who)["order"]]


def cards(table, who="Gwen"):
    return [(card["title"], card["total"]) for card in table.log(who)[0]["cards"]]


def hurt(table, name, by):
    table.do("Gwen", "adjust_meter", character=name, meter="health", by=-by)


class TestTyped:
    @pytest.fixture
    def table(self):
        return fight(order="typed")

    def test_a_new_game_fights_at_once_in_the_gms_order(self):
        table = CustomTable(text="")
        table.add("Ann", "Robin")
        table.add_opponents("Wolf")
        table.do("Gwen", "start_encounter", characters=["Wolf", "Robin"])
        assert table.finish_round() == table.order() == ["Wolf", "Robin"]

    def test_at_the_top_of_a_round_the_highest_is_active_and_ties_keep_the_gms_order(self, table):
        type_in(table, Bear=12, Robin=-1, Marian=12)
        assert numbers(table, "Cy") == [("Marian", 12), ("Bear", 12), ("Robin", -1), ("Wolf", None)]
        assert table.finish_round() == table.finish_round() == ["Marian", "Bear", "Robin", "Wolf"]

    def test_one_who_has_rolled_keeps_the_turn_when_a_higher_number_is_typed(self, table):
        table.press("Robin", "act", 3, 3, item="might")
        type_in(table, Bear=20)
        assert table.finish_round() == ["Robin", "Bear", "Marian", "Wolf"]

    def test_a_pool_of_no_dice_counts_as_having_rolled(self, table):
        table.add_part(table.game.sections[0].id, name="Maul", kind="roll", formula="(@Might * 0)d6")
        table.press("Robin", "maul")
        type_in(table, Bear=20)
        assert table.finish_round()[0] == "Robin"

    def test_in_mid_round_nobody_gains_or_loses_a_turn(self, table):
        table.end_turn()
        type_in(table, Robin=1, Wolf=10, Bear=20, Marian=5)
        assert table.finish_round() == ["Marian", "Bear", "Wolf"]
        assert table.finish_round() == ["Bear", "Wolf", "Marian", "Robin"]

    def test_it_can_be_cleared_and_undone(self, table):
        type_in(table, Wolf=9, Bear=3)
        type_in(table, Wolf=None)
        assert table.order() == ["Bear", "Robin", "Marian", "Wolf"]
        table.do("Gwen", "undo")
        assert (table.active, numbers(table)[0]) == ("Wolf", ("Wolf", 9))

    def test_a_player_types_only_their_own_and_a_correction_is_logged(self, table):
        assert [name for name, row in rows(table, "Bob").items() if "typed" in row] == ["Marian"]
        with pytest.raises(Forbidden):
            type_in(table, "Bob", Robin=1)
        type_in(table, "Bob", Marian=4)
        type_in(table, "Bob", Marian=19)
        assert table.log("Ann")[0]["text"] == "Bob changed Marian’s initiative, which was 4."

    def test_a_player_cannot_undo_a_number_into_a_second_turn(self, table):
        type_in(table, Robin=20)
        table.end_turn()
        type_in(table, Wolf=5, Bear=4)
        table.do("Gwen", "give_character", character="Bear", seat="Cy")
        type_in(table, "Cy", Bear=6)
        table.end_turn()
        table.end_turn()
        with pytest.raises(Stale):
            table.do("Cy", "undo")
        assert table.finish_round() == ["Wolf"]

    def test_a_condition_waits_for_the_turn_of_one_who_was_active_only_while_numbers_were_typed(self, table):
        type_in(table, Marian=10)
        table.do("Gwen", "add_condition", characters=["Wolf"], name="Dazed", until="Robin")
        table.end_turn()
        assert (table.active, rows(table)["Wolf"]["conditions"]) == ("Robin", [])

    def test_a_drag_outlasts_other_numbers_but_not_the_round(self, table):
        type_in(table, Robin=20, Marian=15, Wolf=10, Bear=5)
        table.do("Gwen", "move_combatant", character="Wolf", before="Marian")
        type_in(table, Bear=4)
        assert table.finish_round() == ["Robin", "Wolf", "Marian", "Bear"]
        assert table.order() == CAST

    def test_previous_turn_keeps_numbers_that_were_typed_since(self, table):
        table.finish_round()
        type_in(table, Wolf=7)
        table.do("Gwen", "previous_turn")
        assert (table.round, table.active, dict(numbers(table))["Wolf"]) == (1, "Bear", 7)
        table.end_turn()
        assert table.active == "Wolf"

    def test_a_hidden_combatant_takes_its_number_in_secret(self, table):
        table.add_opponents("Spy", hidden=True, join=True)
        type_in(table, Robin=20, Marian=5)
        before = table.view("Ann"), table.log("Ann")
        type_in(table, Spy=10)
        assert (table.view("Ann"), table.log("Ann")) == before
        table.do("Gwen", "set_exposure", character="Spy", exposure="shown")
        assert table.order()[:3] == ["Robin", "Spy", "Marian"]

    def test_one_who_leaves_and_comes_back_has_the_same_number_and_no_second_turn(self, table):
        type_in(table, Wolf=9, Robin=3)
        table.end_turn()
        table.do("Gwen", "remove_combatant", character="Wolf")
        table.do("Gwen", "add_combatant", character="Wolf")
        assert table.finish_round() == ["Robin", "Marian", "Bear"]
        assert numbers(table)[0] == ("Wolf", 9)

    def test_an_opponent_who_is_down_is_skipped_until_healed(self, table):
        type_in(table, Robin=9, Wolf=8)
        hurt(table, "Wolf", 99)
        assert table.finish_round() == ["Robin", "Marian", "Bear"]
        hurt(table, "Wolf", -1)
        assert table.finish_round() == ["Robin", "Wolf", "Marian", "Bear"]


class TestRolled:
    def test_rolled_once_it_lasts_and_can_be_corrected(self):
        table = fight(1, 2, 3, 4)
        assert table.finish_round() == CAST[::-1]
        type_in(table, Robin=9)
        assert table.finish_round() == ["Robin", "Bear", "Wolf", "Marian"]

    def test_a_cleared_number_is_rolled_again_for_the_next_round(self):
        table = fight(1, 2, 3, 4)
        type_in(table, Bear=None)
        assert table.finish_round(dice=[6]) == ["Wolf", "Marian", "Robin", "Bear"]
        assert table.active == "Bear"

    def test_rolled_each_round_with_the_lowest_first(self):
        table = fight(1, 2, 3, 4, each_round=True, lowest_first=True)
        assert table.finish_round(dice=[4, 3, 2, 1]) == CAST
        assert table.order() == CAST[::-1]
        with pytest.raises(Refusal, match="cannot be typed"):
            type_in(table, Robin=1)

    def test_a_player_rolls_or_types_what_real_dice_showed(self):
        table = fight(3, 4, players_roll=True)
        table.do("Ann", "roll_initiative", [5])
        assert table.active is None
        type_in(table, "Bob", Marian=6)
        assert table.finish_round() == table.finish_round() == ["Marian", "Robin", "Bear", "Wolf"]

    @pytest.mark.parametrize(("formula", "dice"), [("1d6 + @Wits", [1] * 4), ("@Wits", [])])
    def test_players_learn_nothing_of_an_opponents_value_but_its_place(self, formula, dice):
        seen = []
        for wits in (2, 5):
            table = table_with(formula=formula)
            table.edit("Wolf", "wits", wits)
            table.do("Gwen", "start_encounter", dice, characters=CAST)
            assert numbers(table)[0] == ("Wolf", wits + bool(dice))
            seen.append((table.tracker("Ann"), table.log("Ann")))
        assert seen[0] == seen[1]

    def test_plain_dice_are_public(self):
        table = fight(1, 2, 3, 4, formula="1d6")
        assert cards(table, "Ann") == numbers(table, "Ann")[::-1] == list(zip(CAST, (1, 2, 3, 4), strict=True))


class TestSides:
    def test_allies_go_with_the_heroes(self):
        table = table_with(order="sides", first="opponents")
        table.do("Gwen", "set_side", character="Wolf", ally=True)
        table.do("Gwen", "start_encounter", characters=CAST)
        assert table.finish_round() == ["Bear", "Robin", "Marian", "Wolf"]

    def test_each_side_has_one_die_and_a_late_arrival_joins_it(self):
        table = fight(2, 5, order="sides", first="rolled")
        assert cards(table, "Ann") == [("The heroes", 2), ("The opponents", 5)]
        table.add_opponents("Rat", join=True)
        assert cards(table) == []
        assert table.finish_round(dice=[3, 3]) == ["Wolf", "Bear", "Rat", "Robin", "Marian"]
        assert table.order() == [*CAST, "Rat"]

    def test_a_side_picks_its_own_order_and_not_the_others(self):
        table = fight(order="sides")
        assert [name for name, row in rows(table, "Bob").items() if "can_go_first" in row] == ["Marian"]
        table.do("Bob", "go_first", character="Marian")
        with pytest.raises(Refusal, match="only to: Robin"):
            table.end_turn("Bob", next="Wolf")
        table.end_turn("Bob")
        with pytest.raises(Refusal, match="only to: Wolf"):
            table.end_turn("Ann", next="Bear")
        table.end_turn("Ann")
        table.do("Gwen", "go_first", character="Bear")
        assert table.finish_round() == ["Bear", "Wolf"]

    def test_nobody_goes_first_once_their_side_has_begun(self):
        table = fight(order="sides", first="opponents")
        table.add_opponents("Rat", join=True)
        table.end_turn()
        for name in ("Rat", "Robin"):
            with pytest.raises(Stale):
                table.do("Gwen", "go_first", character=name)


def test_whoever_just_acted_picks_the_next_and_the_last_picks_who_opens():
    table = fight(order="picked")
    table.end_turn("Ann", next="Bear")
    assert table.finish_round(next="Marian") == ["Bear", "Marian", "Wolf"]
    assert (table.round, table.active) == (2, "Marian")


class TestNoTurns:
    @pytest.fixture
    def table(self):
        return fight(order="none")

    def test_everyone_is_listed_and_each_player_has_their_buttons(self, table):
        table.add_opponents("Spy", hidden=True, join=True)
        tracker = table.tracker("Bob")
        assert (table.order("Bob"), table.order()) == (CAST, [*CAST, "Spy"])
        assert (tracker["active"], tracker["outside"], tracker["your_turn"]) == (None, [], False)
        assert tracker["acting"]["name"] == "Marian"
        assert table.press("Marian", "flare", 4, who="Bob", targets=["Wolf"])["total"] == 4

    def test_the_gm_counts_rounds_and_conditions_run_out(self, table):
        table.do("Gwen", "add_condition", characters=["Wolf"], name="Dazed", rounds=2)
        table.do("Gwen", "next_round", round=1)
        assert rows(table)["Wolf"]["conditions"][0]["until"] == "until round 2 ends"
        with pytest.raises(Stale):
            table.do("Gwen", "next_round", round=1)
        table.do("Gwen", "next_round")
        assert rows(table)["Wolf"]["conditions"] == []

    def test_no_condition_waits_for_a_turn(self, table):
        with pytest.raises(Missing):
            table.do("Gwen", "add_condition", characters=["Wolf"], name="Dazed", until="Robin")

    def test_rounds_are_not_counted_by_hand_where_there_are_turns(self):
        with pytest.raises(Refusal, match="has turns"):
            fight(order="typed").do("Gwen", "next_round")


class TestChangingTheOrder:
    def test_in_mid_round_those_yet_to_act_are_placed_afresh(self):
        table = fight(order="typed")
        type_in(table, Robin=9, Marian=8)
        table.end_turn()
        before = table.state()
        table.do("Gwen", "edit_game", [1, 2, 6], part="turns", values={"order": "rolled"})
        assert numbers(table) == [("Robin", None), ("Marian", 1), ("Bear", 6), ("Wolf", 2)]
        table.do("Gwen", "undo")
        assert table.state() == before

    def test_another_change_to_the_game_rolls_nothing(self):
        table = fight(1, 2, 3, 4)
        table.change("wits", name="Cunning")
        assert table.order() == CAST[::-1]
        table.change("turns", lowest_first=True)
        assert numbers(table) == list(zip(CAST, (1, 2, 3, 4), strict=True))


def test_the_tracker_shows_only_what_the_game_counts_of_a_turn():
    table = fight(order="typed")
    assert [table.tracker()["acting"][key] for key in ("acted", "moved")] == [None, False]
    table.change("distances", move=None)
    assert [table.tracker()["acting"][key] for key in ("acted", "moved")] == [None, None]


def test_damage_to_a_meter_that_one_lacks_is_refused_by_name():
    table = fight(order="typed")
    with pytest.raises(Missing, match="Wolf has no Oil"):
        table.do("Gwen", "adjust_meter", characters=["Robin", "Wolf"], meter="oil", by=-1)


@pytest.mark.parametrize(
    ("unit", "units", "stride", "bands"),
    [
        ("feet", "feet", 25, {5: "Close", 5.1: "Near", 30: "Near", 35: "Far"}),
        ("feet", "metres", 7.5, {1.5: "Close", 9: "Near", 10.5: "Far"}),
        ("metres", "feet", pytest.approx(83.33, abs=0.01), {15: "Close", 100: "Near", 105: "Far"}),
    ],
)
def test_distances_are_converted_to_the_campaigns_unit(table, unit, units, stride, bands):
    table.change("distances", unit=unit)
    referee = table.table.system.referee
    assert referee.stride_of(table.character("Robin").figure(), units) == stride
    assert {distance: referee.range_band(Gap(distance, False), units, None) for distance in bands} == bands


class TestOnTheMap:
    @pytest.fixture
    def board(self):
        """Wren is up, and has a move of 25 feet."""
        board = Board(SYSTEMS["custom"])
        board.do("Gwen", "load_game", text=LANTERNS)
        board.do("Gwen", "start_encounter", [6, 1], characters=["Wren", "Tuck"])
        return board

    def test_a_turn_has_one_move_or_a_double_move(self, board):
        assert [board.drag("Ann", "Wren", column, 1)["text"] for column in (5, 8, 12)] == [
            "20 feet · 5 left",
            "35 feet · Double move · 15 left",
            "55 feet · Too far for this turn",
        ]
        assert board.hears("Ann", "Ann", "ruler", points=[150, 150, 450, 150])["text"] == "15 feet · Near"

    def test_with_no_move_stated_there_is_no_limit(self, board):
        board.do("Gwen", "edit_game", part="distances", values={"move": None})
        board.move("Ann", "Wren", 19, 1)
        assert board.square("Wren") == (19, 1)

    def test_a_move_of_0_holds_the_token_until_the_fight_ends(self, board):
        board.do("Gwen", "edit_game", part="distances", values={"move": "@Wits - 5"})
        with pytest.raises(Refusal, match="Wren has no movement"):
            board.move("Ann", "Wren", 2, 1)
        board.do("Gwen", "end_encounter")
        board.move("Ann", "Wren", 2, 1)

    def test_with_no_turns_anyone_moves_at_any_time(self, board):
        with pytest.raises(Refusal, match="not Tuck’s turn"):
            board.move("Bob", "Tuck", 19, 2)
        board.do("Gwen", "edit_game", part="turns", values={"order": "none"})
        board.move("Bob", "Tuck", 19, 2)
        assert board.square("Tuck") == (19, 2)

    def test_one_who_has_moved_keeps_the_turn_when_a_higher_number_is_typed(self, board):
        board.move("Ann", "Wren", 2, 1)
        type_in(board, Tuck=20)
        assert board.finish_round() == ["Wren", "Tuck"]
