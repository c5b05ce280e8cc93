"""Showing an opponent never gives the players two of one name."""

import pytest


def show(game, *keys):
    for key in keys:
        game.do("Gwen", "set_exposure", character=key, exposure="shown")


def add(game, kind, name, hidden):
    answer = game.do("Gwen", kind, name=name, hidden=hidden)
    return answer.get("character_id") or answer["character_ids"][0]


def soldiers(game, who):
    return sorted(name for name in game.roster(who) if name.startswith("Soldier"))


def test_a_hidden_one_gives_up_the_plain_name_to_a_visible_one(fast):
    hidden, visible = (add(fast, "add_opponents", "Soldier", hidden) for hidden in (True, False))
    assert len(set(soldiers(fast, "Gwen"))) == 2
    show(fast, visible)
    assert soldiers(fast, "Ann") == ["Soldier"]
    show(fast, hidden)
    assert soldiers(fast, "Ann") == ["Soldier", "Soldier 2"]


def test_namesakes_made_one_by_one_are_numbered_as_they_are_shown(fast):
    first, second = (add(fast, "add_character", "Soldier", True) for _ in range(2))
    fast.add_opponents("2 x Soldier", hidden=True)
    show(fast, first, second)
    assert soldiers(fast, "Ann") == ["Soldier", "Soldier 2"]
    assert len(set(soldiers(fast, "Gwen"))) == 4


@pytest.mark.parametrize("kind", ["add_character", "add_opponents"])
def test_a_number_does_not_push_a_name_past_its_limit(fast, kind):
    show(fast, *[add(fast, kind, "S" * 100, hidden) for hidden in (True, False)])
    names = fast.roster("Ann")[-2:]
    assert (len(set(names)), max(map(len, names))) == (2, 100)
