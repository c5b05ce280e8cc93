"""Where a writer's caret goes when someone else's edit comes in. `|` marks the caret."""

PLACE_CARET = """async (cases) => {
  const scripts = document.querySelector("script[type=module]").src;
  const { placeCaret } = await import(new URL("journal/caret.js", scripts));
  return cases.map(([before, text, typing]) => {
    const caret = before.indexOf("|");
    const { value, start } = placeCaret(before.replace("|", ""), text, [caret, caret], { typing, merged: false });
    return `${value.slice(0, start)}|${value.slice(start)}`;
  });
}"""

# What the box holds, what comes in, whether the writer's last key left the caret there, and the result.
CASES = [
    ("|", "We met", False, "We met\n|"),
    ("a\n|\nz", "a\nWe met\nz", True, "a\nWe met\n|\nz"),
    ("a\nWe met\n|\nz", "a\nWe met him\nHe lied\nz", True, "a\nWe met him\nHe lied\n|\nz"),
    ("- |", "- gold", True, "- gold\n- |"),
    ("- |", "- \n- gold", True, "- |\n- gold"),
    ("Loot: |", "Loot: rope", False, "Loot: rope |"),
    ("We met the |", "We met the \nHe lied", True, "We met the |\nHe lied"),
    ("We met|", "We met him", False, "We met him|"),
    ("Loot: ro|", "Loot: ro, gold", True, "Loot: ro|, gold"),
    ("- 1|", "- 10 gold\n- 1", True, "- 10 gold\n- 1|"),
    ("- 10|\n- 10", "- 10 gold\n- 10", True, "- 10 gold\n- 10|"),
    ("- 10\n- 10|", "- 10\n- 10 gold", True, "- 10|\n- 10 gold"),
    ("- 10\na\n- 10|", "- 10\na\n- 10 gold", True, "- 10\na\n- 10| gold"),
]


def test_the_next_key_never_runs_into_another_writers_words(gm):
    assert gm.page.evaluate(PLACE_CARET, [case[:3] for case in CASES]) == [case[3] for case in CASES]
