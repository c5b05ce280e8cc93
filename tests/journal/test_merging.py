"""Two people editing one page lose nothing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.features.journal.merging import merge


@pytest.mark.parametrize(
    ("old", "theirs", "mine", "merged"),
    [
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a\nb", "A\nb", "a\nB", "A\nB"),
        ("the red old door", "the blue old door", "the red old gate", "the blue old gate"),
        ("Notes", "Notes\nAnn’s", "Notes\nBob’s", "Notes\nAnn’s\nBob’s"),
        ("Notes\n", "Notes\nAnn’s", "Notes\nBob’s", "Notes\nAnn’s\nBob’s"),
        ("", "Ann’s", "Bob’s", "Ann’s\nBob’s"),
        ("Notes\nsw", "Notes\nsw\nshield", "Notes\nsword", "Notes\nsword\nshield"),
        ("a\nb\nc", "a\nc", "a\nb\nc\nd", "a\nc\nd"),
        ("a\nb\nc", "a\nB\nc", "a\nB\nc\nd", "a\nB\nc\nd"),
        ("🎲 one 🎲 two", "🎲 1 🎲 two", "🎲 one 🎲 2", "🎲 1 🎲 2"),
        ("sw\na\nb", "a\nb\nsw", "sword\na\nb", "a\nb\nsword"),
        ("- 10\n- 10", "- 10 gold\n- 10", "- 10 gems\n- 10", "- 10 gold\n- 10 gems"),
        ("a rope", "a chain", "a rope.", "a chain."),
    ],
)
def test_edits_that_are_apart_are_both_made(old, theirs, mine, merged):
    assert merge(old, theirs, mine, "!") == (merged, 0)


@pytest.mark.parametrize(
    ("old", "theirs", "mine", "merged"),
    [
        (
            "a\nthe red door\nz",
            "a\nthe blue door\nz",
            "a\nthe green door\nZ",
            "a\nthe blue door\nz\n\n!\n\nthe green door\nZ",
        ),
        ("a\nthe door\nz", "a\nz", "a\nthe oak door\nz", "a\n\n!\n\nthe oak door\nz"),
        ("Loot:", "Loot: rope", "Loot: gold", "Loot: rope\n\n!\n\nLoot: gold"),
    ],
)
def test_edits_of_the_same_words_are_both_kept(old, theirs, mine, merged):
    assert merge(old, theirs, mine, "!") == (merged, 1)


@pytest.mark.parametrize(
    ("old", "theirs", "mine", "merged"),
    [
        ("- rope\n- ", "- rope\n- gold", "- rope\n- lamp", "- rope\n- gold\n- lamp"),
        ("1. rope\n2. ", "1. rope\n2. gold", "1. rope\n2. lamp", "1. rope\n2. gold\n2. lamp"),
        ("Loot", "Loot\n- 10 gold", "Loot\n- 10 gold", "Loot\n- 10 gold\n- 10 gold"),
        ("Loot\n- ", "Loot\n- 10 gold", "Loot\n- 10 gold", "Loot\n- 10 gold\n- 10 gold"),
        ("", "10 gold", "10 gold", "10 gold\n10 gold"),
    ],
)
def test_two_who_start_a_line_in_one_place_get_a_line_each(old, theirs, mine, merged):
    assert merge(old, theirs, mine, "!") == (merged, 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [("teh door", "the door"), ("Orc 9\nOrc 9", "Orc 7\nOrc 9"), ("a\nb", "a"), ("- rope", "- rope\n- ")],
)
def test_the_same_correction_or_empty_bullet_from_both_is_made_once(old, new):
    assert merge(old, new, new, "!") == (new, 0)


@pytest.mark.parametrize(
    ("old", "theirs", "mine"),
    [("He lied ", "He lied We", "He lied."), ("rope, lamp", "rope lamp", "rope,lamp"), ("Loot:", "Loot: 9", "Loot: 9")],
)
def test_words_that_would_run_together_or_count_once_are_kept_both_ways(old, theirs, mine):
    assert merge(old, theirs, mine, "!") == (f"{theirs}\n\n!\n\n{mine}", 1)


def test_both_can_type_on_after_a_clash_without_another():
    page = merge("Loot:", "Loot: rope", "Loot: gold", "!").text
    page = merge("Loot: gold", page, "Loot: gold ring", "!").text
    assert merge("Loot: rope", page, "Loot: rope ladder", "!") == ("Loot: rope ladder\n\n!\n\nLoot: gold ring", 0)


def edited(words, edits, name):
    words = list(words)
    for number, (place, cut, after) in enumerate(edits):
        place %= len(words) + 1
        words[place : place + cut] = [f"{name}{number}{after}"]
    return "".join(words)


GAP = st.sampled_from([" ", "\n", "\n\n"])
EDITS = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 3), GAP), max_size=4)


@given(st.lists(GAP, max_size=20), EDITS, EDITS)
def test_every_word_that_either_wrote_or_both_kept_is_there(gaps, their_edits, my_edits):
    words = [f"old{number}{gap}" for number, gap in enumerate(gaps)]
    old, theirs, mine = "".join(words), edited(words, their_edits, "their"), edited(words, my_edits, "my")
    merged = merge(old, theirs, mine, "!")
    was, ours = set(old.split()), [set(theirs.split()), set(mine.split())]
    wanted = (ours[0] | ours[1]) - was | (ours[0] & ours[1])
    assert wanted <= set(merged.text.split())
    if not merged.clashes:
        assert sorted(merged.text.split()) == sorted(wanted)


def test_texts_too_tangled_to_compare_are_kept_whole():
    old, theirs, mine = ("\n".join(f"{name}{number % 7}" for number in range(30_000)) for name in "abc")
    assert merge(old, theirs, mine, "!") == (f"{theirs}\n\n!\n\n{mine}", 1)
