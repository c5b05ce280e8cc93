"""Draws, decks and links, with scripted dice."""

import pytest

from app.features.journal.links import resolve
from app.features.journal.model import Page
from app.features.random_tables.model import DiscardPile
from app.features.random_tables.views import page_tables
from app.features.story.recap import recap_view
from app.rules import Forbidden, Missing, Refusal, Stale
from app.systems import SYSTEMS
from tests.loot.test_typed import read
from tests.support.sitting import Sitting

CARDS = "# Fate\n- Sun\n- Moon\n- Star\n- Void"


@pytest.fixture
def game():
    return Sitting(SYSTEMS["fast"])


def write(game, text, title="Road", who="Gwen", public=True):
    page = game.do(who, "add_page", title=title, text=text)["page_id"]
    game.do(who, "share_page", page=page, public=public)
    return page


def edit(game, page, text):
    game.do("Gwen", "edit_page", page=page, was=game.table.get(Page, page).text, text=text)


def first(game, page, who="Gwen", at=0):
    return page_tables(game.table, game.seat(who), page)[at]


def draw(game, page, *dice, who="Gwen", at=0, **more):
    return game.do(who, "roll_table", dice=dice, page=page, table=first(game, page, who, at)["id"], **more)


def take(game, page, die, **more):
    return draw(game, page, die, no_repeats=True, **more)["result"]


def left(game, page, who="Gwen", at=0):
    deck = first(game, page, who, at)["deck"]
    return deck and deck["left"]


def test_a_row_has_its_dice_rolled_and_its_links_followed(game):
    write(game, "d4 Find\n1-3 2d6x10 gold\n4 A gem", "Treasure")
    page = write(game, "d6 Met\n1-3 Rain\n4-6 **2d4** [[Wolf]] (`1d6` bite) with [[treasure]]")
    answer = draw(game, page, 5, 2, 3, 1, 3, 4, who="Ann")
    assert (answer["result"], answer["links"]) == ("5 Wolf (1d6 bite) with 70 gold", ["Wolf"])
    assert game.log("Bob")[0]["text"].split("\n")[:3] == [answer["result"], "Road: d6 (5) = 5", "2d4 (2, 3) = 5"]
    assert game.log("Bob")[0]["cards"][0]["links"] == ["Wolf"]


@pytest.mark.parametrize(
    ("row", "dice", "result", "loot"),
    [
        ("a potion of healing (2d4+2)", (), "a potion of healing (2d4+2)", "1 potion of healing (2d4+2)"),
        ("**A whip** (1d4 damage)", (), "A whip (1d4 damage)", "1 whip (1d4 damage)"),
        ("Fouet (1d4 dégâts)", (), "Fouet (1d4 dégâts)", "1 Fouet (1d4 dégâts)"),
        ("1d4 darts (1d4)", (3,), "3 darts (1d4)", "3 darts (1d4)"),
        ("[[Wolves]] (2d4)", (2, 3), "Wolves (2d4 = 5)", "5 Wolves"),
        ("A ring (worth 1d6 × 10 gp)", (4,), "A ring (worth 40 gp)", "1 ring (worth 40 gp)"),
        ("2d6 silver and 1d4 gems", (3, 4, 1), "7 silver and 1 gems", "¤7 silver | 1 gems"),
    ],
)
def test_dice_in_brackets_are_rolled_only_if_they_count_and_the_result_is_loot(game, row, dice, result, loot):
    answer = draw(game, write(game, f"d6 Find\n1-3 Dust\n4-6 {row}"), 5, *dice)
    assert (answer["result"], read(answer["cells"][0]["text"])) == (result, loot)


def test_modifiers_digits_and_columns(game):
    page = write(
        game, "d10\n1-10 Calm\n11+ Storm\n\n# B\n11-36 Low\n41-66 High\n\n# C\nd2\tWho\tMood\n1\tOrc\tSad\n2\tElf\tGlad"
    )
    assert draw(game, page, 9, modifier=2)["result"] == "Storm"
    assert draw(game, page, 1, modifier=-4)["working"] == [
        "Road · d10 (1) - 4 = -3 · Off the table, so the nearest row"
    ]
    assert draw(game, page, 4, 1, at=1)["result"] == "High"
    with pytest.raises(Refusal, match="takes no modifier"):
        draw(game, page, at=1, modifier=1)
    assert draw(game, page, 1, at=2)["result"] == "Who: Orc · Mood: Sad"
    assert draw(game, page, 1, 2, at=2, columns="apart")["result"] == "Who: Orc · Mood: Glad"
    assert draw(game, page, 2, at=2, columns="1")["result"] == "Mood: Glad"


def test_a_faulty_table_is_refused_with_its_fault(game):
    with pytest.raises(Refusal, match=r"“Road” cannot be rolled on\. No row has 4 on d6\."):
        draw(game, write(game, "1-3 A\n5-6 B"))


def test_a_stale_screen_rolls_on_its_own_table_or_on_none(game):
    page = write(game, CARDS)
    table = first(game, page)["id"]
    edit(game, page, f"# New\n- A\n- B\n\n{CARDS}")
    assert game.do("Ann", "roll_table", dice=[1], page=page, table=table)["result"] == "Sun"
    edit(game, page, CARDS.replace("Sun", "Sin"))
    with pytest.raises(Stale, match="has changed"):
        game.do("Ann", "roll_table", page=page, table=table)


def test_rolling_again_ends_but_a_loop_and_too_much_work_are_refused(game):
    page = write(game, "# A\n- Gold\n- 2 × [[A]]\n- [[B]]\n- 500x [[C]]\n# B\n- [[A]]\n- b\n# C\n- c\n- d")
    assert draw(game, page, 2, 1, 1)["result"] == "Gold, Gold"
    with pytest.raises(Refusal, match="loop: A → B → A"):
        draw(game, page, *[3, 1] * 10)
    with pytest.raises(Refusal, match="100 rolls"):
        draw(game, page, 4, *[1] * 100)


def test_links_find_headings_in_other_pages_and_prefer_a_character_to_its_statistics(game):
    game.add("Gwen", "Wolf")
    write(game, "## Gems (d2)\n- Ruby\n- Opal\n## Wolf\n- HP 7\n- Bite", "Lore")
    page = write(game, "- [[Gems]] [[Wolf]]\n- [[Lore#Gems]]")
    assert draw(game, page, 1, 2)["result"] == "Opal Wolf"
    write(game, "## Gems (d2)\n- Jet\n- Jade", "Mine")
    with pytest.raises(Refusal, match=r"\[\[Mine#Gems\]\]"):
        draw(game, page, 1)
    assert draw(game, page, 2, 1)["result"] == "Ruby"


def test_a_private_page_gives_away_only_the_result(game):
    hoard = write(game, "- 1d4 rubies\n- Dust", "Hoard", public=False)
    page = write(game, "- [[Hoard]]\n- Nothing")
    assert draw(game, page, 1, who="Ann")["result"] == "Hoard"
    with pytest.raises(Missing):
        game.do("Ann", "roll_table", page=hoard, table=first(game, hoard)["id"])
    draw(game, page, 1, 1, 3)
    assert game.log("Ann")[0]["text"] == "3 rubies\nRoad: d2 (1) = 1"
    secret = draw(game, hoard, 2, visibility="gm")["entry_id"]
    assert game.readers_of("Dust") == ["Gwen"]
    game.do("Gwen", "reveal_roll", entry=secret)
    assert (game.log("Ann")[0]["text"], game.log("Gwen")[0]["text"]) == ("Dust", "Dust\nHoard: d2 (2) = 2")
    draw(game, write(game, "- A\n- B", "Diary", "Ann", public=False), 1, who="Ann")
    assert game.log("Gwen")[0]["text"] == "A"


def test_a_deck_runs_out_is_shuffled_and_is_undone(game):
    page = write(game, CARDS)
    assert [take(game, page, 1, who=who) for who in ("Ann", "Bob", "Gwen", "Ann")] == ["Sun", "Moon", "Star", "Void"]
    with pytest.raises(Refusal, match="Nothing is left"):
        draw(game, page, no_repeats=True)
    with pytest.raises(Stale, match="rolled no dice"):
        game.do("Ann", "undo")
    game.do("Gwen", "undo")
    assert (left(game, page), game.log("Ann")[1]["undone"], game.log("Ann")[1]["cards"][0]["title"]) == (
        1,
        True,
        "Void",
    )
    with pytest.raises(Forbidden):
        game.do("Ann", "shuffle_table", page=page, table=first(game, page)["id"])
    game.do("Gwen", "shuffle_table", page=page, table=first(game, page)["id"])
    assert (left(game, page), game.log("Ann")[0]["text"]) == (None, "Gwen shuffled Fate.")
    game.do("Gwen", "undo")
    assert left(game, page) == 1


def test_a_deck_keeps_the_odds_of_its_rows_and_its_equal_rows(game):
    page = write(game, "1-4 Rat\n5 Rat\n6 Imp")
    assert [take(game, page, die) for die in (4, 2, 1)] == ["Rat", "Imp", "Rat"]


@pytest.mark.parametrize(
    ("text", "at", "rest"),
    [
        (CARDS.replace("Fate", "Doom"), 0, ["Sun", "Star", "Void"]),
        (CARDS.replace("Moon", "The Moon"), 0, ["Sun", "Star", "Void"]),
        ("# Fate\n- Void\n- Key\n- Star\n- Sun\n- Moon", 0, ["Void", "Key", "Star", "Sun"]),
        (CARDS.replace("- Moon\n", ""), 0, ["Sun", "Star", "Void"]),
        ("# Fate\n- Moon\n- Tide\n\n" + CARDS, 1, ["Sun", "Star", "Void"]),
        ("# Fate\n- A\n- B", 0, ["A", "B"]),
    ],
)
def test_a_deck_survives_edits(game, text, at, rest):
    page = write(game, CARDS)
    take(game, page, 2)
    edit(game, page, text)
    assert [take(game, page, 1, at=at) for _ in rest] == rest
    assert left(game, page, at=at) == 0


def test_a_card_drawn_in_secret_is_gone_for_all_and_nobody_is_told_which(game):
    page, log = write(game, CARDS), game.log("Ann")
    seen = []
    for die in (1, 2):
        take(game, page, die, visibility="gm")
        seen.append((game.view("Ann"), first(game, page, "Ann")))
        game.do("Gwen", "undo")
    assert seen[0] == seen[1]
    assert take(game, page, 1, who="Bob", visibility="gm") == "Sun"
    assert (game.log("Ann"), left(game, page, "Ann")) == (log, 3)
    assert [take(game, page, 1, who="Ann", visibility="gm") for _ in range(3)] == ["Moon", "Star", "Void"]


def test_erasing_a_page_takes_its_decks(game):
    page = write(game, CARDS)
    take(game, page, 1)
    game.do("Gwen", "delete_page", page=page)
    game.do("Gwen", "erase_page", page=page)
    assert not game.table.all(DiscardPile)


def test_a_link_leads_only_to_what_the_reader_knows_and_to_pages_first(game):
    def kinds(who, name):
        return [kind.name for kind, _ in resolve(game.table, game.seat(who), name)]

    game.add("Gwen", "Éowyn", hidden=True)
    write(game, "## Éowyn\n## Rohan", "Eowyn", public=False)
    assert (kinds("Gwen", "eowyn"), kinds("Gwen", "rohan")) == (["page", "character"], ["page"])
    assert kinds("Ann", "eowyn") == kinds("Ann", "rohan") == []
    game.do("Gwen", "set_exposure", character="Éowyn", exposure="shown")
    assert kinds("Ann", "eowyn") == ["character"]


def test_a_players_private_deck_is_outside_the_gms_undo(game):
    page = game.do("Ann", "add_page", title="Mine", text=CARDS)["page_id"]
    table = first(game, page, "Ann")["id"]
    game.do("Ann", "roll_table", page=page, table=table, no_repeats=True, dice=[1])
    before = game.view("Gwen")
    game.do("Ann", "shuffle_table", page=page, table=table)
    assert game.view("Gwen") == before


def test_the_recap_tells_a_draw_and_every_result_of_a_repeat(game):
    take(game, write(game, CARDS), 1)
    game.do("Ann", "roll", expression="3x 2d1 # stats", dice=[1] * 6)
    moments = [moment["text"] for moment in recap_view(game.entries.values(), game.seat("Ann"))["moments"]]
    assert moments == ["Gwen, Sun.", "Ann, stats: 2, 2, 2."]
