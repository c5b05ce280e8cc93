import pytest

from app.rules import Stale


def edit(game, who, field, value, **more):
    game.do(who, "edit_character", character="Robin", field=field, value=value, **more)


def test_the_gm_lowers_hit_points_while_the_player_saves_a_note_and_both_are_kept(fast):
    edit(fast, "Gwen", "hp", 5, was=8)
    edit(fast, "Ann", "notes", "Find Tuck", was="")
    assert (fast.meters("Robin"), fast.character("Robin").sheet.notes) == ({"hp": 5}, "Find Tuck")


def test_two_keys_of_one_list_do_not_clash(fast):
    edit(fast, "Gwen", "aptitudes", 1, key="Combat", was=0)
    edit(fast, "Ann", "aptitudes", 2, key="Luck", was=0)
    assert fast.meters("Robin") == {"hp": 20}


@pytest.mark.parametrize(
    ("field", "key", "was", "first", "second"),
    [
        ("name", None, "Robin", "Rob", "Hood"),
        ("notes", None, "", "One", "Two"),
        ("hp", None, 8, 5, 6),
        ("max_hp", None, None, 20, 30),
        ("aptitudes", "Lore", 4, 1, 2),
        ("powers", "Flight", None, 1, 2),
    ],
)
def test_a_clash_on_one_field_is_shown_and_keeps_the_first(fast, field, key, was, first, second):
    edit(fast, "Gwen", field, first, key=key, was=was)
    kept = fast.character("Robin")
    with pytest.raises(Stale):
        edit(fast, "Ann", field, second, key=key, was=was)
    edit(fast, "Ann", field, first, key=key, was=was)
    assert fast.character("Robin") == kept
    edit(fast, "Ann", field, second, key=key, was=first)
    assert fast.character("Robin") != kept


def test_without_a_guard_the_last_edit_wins(fast):
    edit(fast, "Gwen", "notes", "One")
    edit(fast, "Ann", "notes", "Two")
    assert fast.character("Robin").sheet.notes == "Two"


def test_a_form_may_send_numbers_as_text_and_its_own_line_ends(fast):
    edit(fast, "Ann", "hp", "5", was="8")
    edit(fast, "Ann", "notes", "a\nb")
    edit(fast, "Ann", "notes", "a\r\nc", was="a\r\nb")
    assert (fast.meters("Robin"), fast.character("Robin").sheet.notes) == ({"hp": 5}, "a\nc")


def test_null_takes_a_key_off_its_list(fast):
    edit(fast, "Ann", "powers", 2, key="Flight")
    edit(fast, "Ann", "powers", None, key="Flight", was=2)
    assert fast.character("Robin").sheet.powers == {}


def test_adjustments_add_up_stop_at_the_maximum_and_are_logged(fast):
    left = []
    for who, by in (("Gwen", -6), ("Ann", -6), ("Gwen", 99)):
        fast.do(who, "adjust_meter", character="Robin", meter="hp", by=by)
        left.append(fast.meters("Robin")["hp"])
    assert left == [2, -4, 8]
    woken, healed = (entry["text"] for entry in fast.log("Cy")[:2])
    assert (healed, woken) == ("Robin: Hit points -4 → 8 (Gwen)", "Robin: no longer Unconscious, Dying (Gwen)")


def test_damage_hits_one_pool_and_stops_at_zero(percentile):
    percentile.do("Gwen", "adjust_meter", character="Oda", meter="mind", by=-99)
    percentile.do("Gwen", "adjust_meter", character="Oda", meter="mind", by=2)
    assert percentile.meters("Oda") == {"body": 10, "mind": 2, "spirit": 10}


def test_the_gms_undo_passes_over_what_a_player_is_typing(fast):
    fast.add("Ann", "Wren", Combat=1)
    fast.do("Gwen", "adjust_meter", character="Wren", meter="hp", by=-1)
    fast.do("Ann", "edit_character", character="Wren", field="notes", value="Dear diary")
    fast.do("Gwen", "undo")
    assert (fast.meters("Wren"), fast.character("Wren").sheet.notes) == ({"hp": 4}, "Dear diary")


def test_the_table_is_told_when_a_player_gives_themselves_a_level(fast):
    fast.add("Ann", "Wren")
    fast.do("Ann", "edit_character", character="Wren", field="level", value=20)
    assert fast.log("Gwen")[0]["text"] == "Ann set Wren’s Level to 20."
