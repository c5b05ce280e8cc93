"""Tables as books print them and people paste them."""

import random

import pytest
from lxml import html

from app.features.journal.routes.markdown import render
from app.features.random_tables.finding import blocks_in, tables_in


def rows(table):
    return "; ".join(f"{','.join(map(str, row.spans))} {'/'.join(row.cells)}" for row in table.rows)


def grid(*lines):
    head, *body = lines
    return "\n".join(f"|{line}|" for line in (head, "|".join("-" * len(head.split("|"))), *body))


SIX = "1–3 Rats; 4–5 Bats; 6 Cats"
EACH = "1 A; 2 B; 3 C; 4 D; 5 E; 6 F"


@pytest.mark.parametrize(
    "text",
    [
        grid("d6|Met", "1-3|Rats", "4-5|Bats", "6|Cats"),
        grid("**1W6**|Met", "**1 – 3**|Rats", "4, 5|Bats", "6.|Cats").replace("4, 5", "4 bis 5"),
        grid("Roll|Met", "1—3|Rats", "4 to 5|Bats", "d|e", "6|Cats").replace("d|e", "Roll|Met"),
        grid("1-3|Rats", "4-5|Bats", "6|Cats"),
        grid("Met|d6", "Rats|1-3", "Bats|4-5", "Cats|6"),
        grid("d6|Met|d6|Met", "1-3|Rats|6|Cats", "4-5|Bats||"),
        grid("Min|Max|Result", "1|3|Rats", "4|5|Bats", "6|6|Cats"),
        grid("Met|From|To", "Rats|1|3", "Bats|4|5", "Cats|6|"),
        grid("Min|Max|Met|Min|Max|Met", "1|3|Rats|6|6|Cats", "4|5|Bats|||"),
        "Min\tMax\tResult\n1\t3\tRats\n4\t5\tBats\n6\t6\tCats",
        "1\t3\tRats\n4\t5\tBats\n6\t6\tCats",
        grid("d6|Met", "1 a 3|Rats", "4 até 5|Bats", "6|Cats"),
        "d6\tMet\r\n1-3\tRats\r\n4-5\tBats\r\n6\tCats\r\n",
        'Vermin\n1-3\t"Rats"\t\n4-5\tBats\t\n6\tCats\t\n\t\t',
        "d6 Met\n1-3 Rats\n4-5 Bats\n6 Cats",
        "d6 Met\n1-3 Rats\n4-5 Bats\n\nd6 Met\n6 Cats",
        "1-3\nRats\n4-5\nBats\n6\nCats",
        "1–3: Rats\n\n4–5: Bats\n\n6: Cats\n\nThat is all.",
        "1-3. Rats\n4-5. Bats\n\n6. Cats",
        "１－３　Rats\n４－５\u00a0Bats\n６ Cats",
        "- 1-3: Rats\n- 4-5: Bats\n- 6: Cats",
        "```\n1-3   Rats\n4-5   Bats\n6     Cats\n```",
        "> 1-3 Rats\n> 4-5 Bats\n> 6 Cats",
    ],
)
def test_one_table_in_many_spellings(text):
    (table,) = tables_in(text)
    assert (str(table.die), rows(table), table.problems, table.evident) == ("d6", SIX, (), True)


@pytest.mark.parametrize(
    ("text", "die", "read"),
    [
        ("01–05 A\n06–95 B\n96-00 C", "d100", "1–5 A; 6–95 B; 96–100 C"),
        ("d% X\n01-99 A\n00 B", "d100", "1–99 A; 100 B"),
        ("d100 X\n00-49 A\n50-99 B", "d100-1", "0–49 A; 50–99 B"),
        ("1-9 A\n0 B", "d10", "1–9 A; 10 B"),
        ("2d6 X\n2 or less A\n3-10 B\n11+ C", "2d6", "≤2 A; 3–10 B; 11+ C"),
        ("1-5 A\n6-10 B\n11+ C", "d10", "1–5 A; 6–10 B; 11+ C"),
        ("2-6 A\n7 B\n8-12 C", "2d6", "2–6 A; 7 B; 8–12 C"),
        ("3-10 A\n11-18 B", "3d6", "3–10 A; 11–18 B"),
        (grid("2d6|X", "6-|A", "7-9|B", "10+|C"), "2d6", "≤6 A; 7–9 B; 10+ C"),
        (grid("d8 + d12|X", "2-10|A", "11-20|B"), "d8+d12", "2–10 A; 11–20 B"),
        (grid("d4|X", "1, 3|A", "2 or 4|B"), "d4", "1,3 A; 2,4 B"),
        ("11-36 A\n41-66 B", "d66", "11–36 A; 41–66 B"),
        ("W20 X\n1-10 A\n11-20 B", "d20", "1–10 A; 11–20 B"),
        ("1. A\n2. B\n3-5. C\n6. D", "d6", "1 A; 2 B; 3–5 C; 6 D"),
        ("1. A\n1. B\n1. C", "d3", "1 A; 2 B; 3 C"),
        ("## Omens (2d2)\n- A\n- B\n- C", "2d2", "2 A; 3 B; 4 C"),
        ("d6 X d6 X\n1 A 4 D\n2 B 5 E\n3 C 6 F", "d6", EACH),
        ("d6 X\n1 A 3 C 5 E\n2 B 4 D 6 F", "d6", EACH),
        ("1\tA\t4\tD\n2\tB\t5\tE\n3\tC\t6\tF", "d6", EACH),
        (grid("d6|X|d6|X", "1|A|2|B", "3|C|4|D", "5|E|6|F"), "d6", "1 A; 3 C; 5 E; 2 B; 4 D; 6 F"),
        ("d3 X\n1 Pay 4 gold\n2 Pay 5 gold\n3 Pay 6 gold", "d3", "1 Pay 4 gold; 2 Pay 5 gold; 3 Pay 6 gold"),
        ("d2 X\n1 a 10 foot pole\n2 a rope", "d2", "1 a 10 foot pole; 2 a rope"),
        ("d3\n1 - 3 wolves\n2 - 4 bats\n3 - 2 cats", "d3", "1 3 wolves; 2 4 bats; 3 2 cats"),
        ("d3 X\n1 A cart with\n20 barrels\n2 A half-\norc and\n3 dogs\n3 Rain", "d3",
         "1 A cart with 20 barrels; 2 A half-orc and 3 dogs; 3 Rain"),
        ('d2\tX\tY\n1\t"A\nB"\tC\n2\tD\t"a ""b"""', "d2", '1 A B/C; 2 D/a "b"'),
        (grid("d2|Who|Number|Mood", "1|Orcs|1-4|Sad", "2|Elves|2-8|Glad"), "d2", "1 Orcs/1-4/Sad; 2 Elves/2-8/Glad"),
    ],
)  # fmt: skip
def test_the_die_and_the_rows(text, die, read):
    (table,) = tables_in(text)
    assert (str(table.die), rows(table), table.problems) == (die, read, ())


@pytest.mark.parametrize(
    ("text", "problems"),
    [
        ("d8 X\n1-3 A\n5-6 B", "No row has 4, 7–8 on d8."),
        ("1 A\n2 B\n4 C\n5 D\n6 E", "No row has 3 on d6."),
        ("1-3 A\n3-6 B", "More than one row has 3."),
        ("d4 X\n1 A\n2 B\n2 C\n3 D\n4 E", "More than one row has 2."),
        ("d66 X\n11-26 A\n33-66 B", "No row has 31–32 on d66."),
        ("Roll 1d6:\n1. A\n2. B\n4. C\n5. D\n6. E", "No row has 3 on d6."),
        ("d6\tX\n03-Jan\tA\n4-6\tB", "These are not numbers or ranges: 03-Jan. No row has 1–3 on d6."),
        ("d6 X\n1 A long 4 D\nrow\n2 B 5 E\n3 C 6 F", "No row has 4–6 on d6."),
        ("- a\n" * 1_001, "A table can have 1,000 rows."),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(text, problems):
    assert " ".join(tables_in(text)[0].problems) == problems


def test_doubtful_readings_are_noted():
    assert tables_in("d2\n1 A cart with\n20 barrels\n2 B")[0].notes == ("“20 barrels” is read as part of the row 1.",)
    assert tables_in("# Omens (d6)\n- A\n- B")[0].notes == ("d6 does not fit 2 rows, so d2 is rolled.",)
    assert tables_in("d6\n1-6 A\n7+ B")[0].notes == ("Only a modifier to d6 reaches 7+.",)


def test_tables_side_by_side_stay_apart():
    both = tables_in(grid("d2|Sky|d3|Mood", "1|Sun|1|Sad", "2|Rain|2|Glad", "||3|Mad"))
    assert [(t.name, rows(t)) for t in both] == [("Sky", "1 Sun; 2 Rain"), ("Mood", "1 Sad; 2 Glad; 3 Mad")]
    both = tables_in(grid("Day|Night|Met", "1-5|1|Deer", "—|2-3|Owl", "6|4-6|Wolf"))
    assert [(t.name, rows(t)) for t in both] == [("Day", "1–5 Deer; 6 Wolf"), ("Night", "1 Deer; 2–3 Owl; 4–6 Wolf")]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("- 2 daggers\n- 10 gold", "1 2 daggers; 2 10 gold"),
        ("- 1-3 goblins\n- 2-8 wolves", "1 1-3 goblins; 2 2-8 wolves"),
        ("They meet 2d4 wolves:\n- Grey\n- Black", "1 Grey; 2 Black"),
        ("1. Go in\n2. Get out", "1 Go in; 2 Get out"),
        (grid("Name|HP", "Orc|7", "Elf|5"), "1 Orc/7; 2 Elf/5"),
        (grid("STR|DEX", "18|12", "9|14"), "1 18/12; 2 9/14"),
        (grid("Level|XP", *(f"{n}|{n}0" for n in range(1, 7))), "; ".join(f"{n} {n}0" for n in range(1, 7))),
    ],
)
def test_other_lists_can_be_rolled_on_but_do_not_say_so(text, read):
    (table,) = tables_in(text)
    assert (rows(table), table.evident, table.problems) == (read, False, ())


@pytest.mark.parametrize("text", ["3 goblins attack.\n\n5 more come.", "1201-1205 The war\n1300 Peace", "- one", ""])
def test_prose_is_no_table(text):
    assert tables_in(text) == []


def test_names_come_from_headings_bold_lines_and_outer_items():
    text = "# Woods\n- Day\n  - A\n  - B\n- Night\n\n**Loot:**\n1-3 C\n4-6 D"
    assert [table.name for table in tables_in(text)] == ["Woods", "Day", "Loot"]


def test_pasted_lines_are_laid_out_as_they_were_read():
    text = "Before\n\nOn the road\nd6 Met\n1-3 A | long\nrow\n\n4-6 B\n\nAfter"
    page = html.fragment_fromstring(render(text, slots=tuple(b.slot for b in blocks_in(text))), create_parent=True)
    assert page.xpath("p/text()") == ["Before", "On the road", "After"]
    assert page.xpath("//td/text()") == ["1–3", "A | long row", "4–6", "B"]


def test_any_text_is_read_and_a_table_without_problems_has_a_row_for_every_total():
    chance = random.Random(0)
    words = [
        "1",
        "2",
        "3",
        "0",
        "00",
        "1-3",
        "4-6",
        "11+",
        "9999999.",
        "<2",
        "-1",
        "d6",
        "2d6",
        "d66",
        "A",
        "b",
        "-",
        "1.",
        '"',
        ">",
    ]
    gaps = [" ", " ", "\n", "\n", "\n\n", "\t", "\t", "|", "\n|-|-|\n", "\n- ", "\n# "]
    for _ in range(1_500):
        text = "".join(chance.choice(words) + chance.choice(gaps) for _ in range(chance.randint(1, 14)))
        for table in tables_in(text):
            assert all(len(row.cells) == len(table.columns) for row in table.rows), text
            if not table.problems:
                assert all(sum(row.has(total) for row in table.rows) == 1 for total in table.die.ways()), text
