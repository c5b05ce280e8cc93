"""No word that either writer typed is lost, glued to another's, or dropped as a double.

PROPERTY_RUNS multiplies the number of seeds.
"""

import os
import re
from collections import Counter
from random import Random

from app.features.journal.merging import merge

RUNS = int(os.environ.get("PROPERTY_RUNS", "1"))
# Few, so that the two often type the same.
TYPED = ("10", "gold", "rope")
LINE_STARTS = ("", "- ", "> ")


def words(text):
    return Counter(re.findall(r"\w+", text))


def an_old_page(chance):
    def line(number):
        written = chance.choice([" ", ", "]).join(f"old{number}x{n}" for n in range(chance.randrange(3)))
        return chance.choice(LINE_STARTS) + written + chance.choice(["", " ", "."] if written else [""])

    return "\n".join(map(line, range(chance.randint(1, 3))))


def with_words_added(chance, text):
    for _ in range(chance.randint(1, 2)):
        place = chance.choice([found.start() for found in re.finditer(r"\s|\Z", text)])
        before = chance.choice([" ", f"\n{chance.choice(LINE_STARTS)}"])
        if not text[:place].rpartition("\n")[2][-1:].strip():
            before = chance.choice(["", before])
        text = f"{text[:place]}{before}{chance.choice(TYPED)}{text[place:]}"
    return text


def with_anything_changed(chance, text, name):
    for number in range(chance.randint(1, 2)):
        pieces = re.findall(r"\w+|\W", text)
        place = chance.randint(0, len(pieces))
        pieces[place : place + chance.randrange(3)] = chance.choices([f"{name}{number}", " ", "\n", ".", ""], k=2)
        text = "".join(pieces)
    return text


def test_what_both_add_is_there_as_often_as_it_was_typed():
    for seed in range(3_000 * RUNS):
        chance = Random(seed)
        old = an_old_page(chance)
        theirs, mine = with_words_added(chance, old), with_words_added(chance, old)
        merged = merge(old, theirs, mine, "!")
        wanted = words(theirs) + words(mine) - words(old)
        # A clash repeats the old words of its lines.
        repeated = words(merged.text) - wanted
        assert words(merged.text) >= wanted, (old, theirs, mine)
        assert repeated <= (words(old) if merged.clashes else Counter()), (old, theirs, mine)


def test_whatever_both_change_no_new_word_is_lost_or_glued_and_none_is_made_up():
    for seed in range(3_000 * RUNS):
        chance = Random(seed)
        old = an_old_page(chance)
        theirs, mine = (with_anything_changed(chance, old, name) for name in ("their", "my"))
        merged, written = merge(old, theirs, mine, "!").text, words(theirs).keys() | words(mine).keys()
        assert written - words(old).keys() <= words(merged).keys() <= written, (old, theirs, mine)
        starts = re.compile(r"(?<!\S)(?:their|my)\d\b")
        assert {*starts.findall(theirs), *starts.findall(mine)} <= {*starts.findall(merged)}, (old, theirs, mine)


class NoteTaker:
    """Types whole lines at the end of her copy, a few keys between saves."""

    def __init__(self, chance, page):
        self.lines = [chance.choice(LINE_STARTS) + " ".join(chance.choices(TYPED, k=2)) for _ in range(3)]
        self.keys = "".join(f"\n{line}" for line in self.lines)
        self.text = page

    def type_and_save(self, count, page):
        was, self.text, self.keys = self.text, self.text + self.keys[:count], self.keys[count:]
        return merge(was, page, self.text, "!")


def test_two_who_take_notes_at_once_end_with_every_line_of_both():
    for seed in range(1_000 * RUNS):
        chance, page = Random(seed), "Notes"
        writers = [NoteTaker(chance, page) for _ in range(2)]
        while typing := [writer for writer in writers if writer.keys]:
            page, clashes = chance.choice(typing).type_and_save(chance.randint(1, 12), page)
            assert not clashes, seed
        assert sorted(filter(words, page.split("\n"))) == sorted(["Notes", *writers[0].lines, *writers[1].lines]), seed
