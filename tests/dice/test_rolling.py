import pytest

from app.dice import Face, Piece, is_roll


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("1d10-1", [4], 3, "1d10 (4) - 1"),
        ("d%", [100], 100, "1d100 (100)"),
        ("3dF", [1, 2, 3], 0, "3dF (-1, 0, 1)"),
        ("0d6+1", [], 1, "0d6 + 1"),
        ("4d6k3", [6, 1, 5, 3], 14, "4d6kh3 (6, ~1~, 5, 3)"),
        ("3d6d", [2, 2, 5], 7, "3d6dl1 (~2~, 2, 5)"),
        ("3d6ph", [2, 6, 5], 7, "3d6dh1 (2, ~6~, 5)"),
        ("3d6dl1dh1", [2, 6, 5], 5, "3d6dl1dh1 (~2~, ~6~, 5)"),
        ("{2d6,1d8+1}kl", [3, 4, 2], 3, "{2d6 (~3~, ~4~), 1d8 (2) + 1}kl1"),
        ("1d6!", [6, 6, 1], 13, "1d6! (6, 6, 1)"),
        ("1d6x+1", [6, 1], 8, "1d6! (6, 1) + 1"),
        ("1d6e5", [5, 6], 11, "1d6!5 (5, 6)"),
        ("1d10x>=9", [9, 2], 11, "1d10!>=9 (9, 2)"),
        ("2d6!kh1", [6, 2, 5], 6, "2d6!kh1 (6, ~2~, ~5~)"),
        ("2d6!!kh1", [6, 2, 5], 8, "2d6!!kh1 (6, 2, ~5~)"),
        ("1d6x10", [6], 60, "1d6 (6) * 10"),
        ("1d6!x2", [6, 1], 14, "1d6! (6, 1) * 2"),
        ("1d6×1.5", [3], 5, "1d6 (3) * 1.5"),
        ("1d6ro1", [1, 1], 1, "1d6ro1 (~1~, 1)"),
        ("1d6rr<=2", [1, 2, 3], 3, "1d6rr<=2 (~1~, ~2~, 3)"),
        ("1d6ro1!", [1, 6, 1, 2], 8, "1d6ro1! (~1~, 6, ~1~, 2)"),
        ("2d6min3max5", [1, 6], 8, "2d6min3max5 (1, 6)"),
        ("1d6!max4", [6, 3], 7, "1d6!max4 (6, 3)"),
        ("1d6!!max8", [6, 3], 8, "1d6!!max8 (6, 3)"),
        ("3d10cs>=7", [7, 6, 10], 2, "3d10cs>=7 (7, 6, 10)"),
        ("1d4/2+1d4/2", [1, 1], 1, "1d4 (1) / 2 + 1d4 (1) / 2"),
        ("(1d4-4)/2", [1], -1, "(1d4 (1) - 4) / 2"),
        ("max(1d4,2)//2", [1], 1, "max(1d4 (1), 2) // 2"),
        ("(1d20>=10)*1d6", [10, 4], 4, "(1d20 (10) >= 10) * 1d6 (4)"),
    ],
)
def test_rules(rolled, text, faces, total, working):
    result = rolled(text, *faces)
    assert (result.total, result.working, result.success) == (total, working, None)


@pytest.mark.parametrize(
    ("text", "faces", "success"),
    [
        ("2d6>=8", [4, 4], True),
        ("2d6+1 ≥ 8", [3, 3], False),
        ("(1d100<=45) [Stealth]", [45], True),
        ("1d100<=45/2", [23], False),
        ("2d20kh1>=15", [3, 15], True),
        ("2d6==7", [3, 4], True),
        ("2d10cs>=7>=2", [7, 1], False),
    ],
)
def test_a_test_succeeds_or_fails(rolled, text, faces, success):
    result = rolled(text, *faces)
    assert result.success is success
    assert result.total == int(success)


def test_pieces(rolled):
    result = rolled("2D6KH + 3［Combat］", 2, 5)
    assert result.reading == "2d6kh1 + 3 [Combat]"
    assert result.pieces == (Piece("2d6kh1", (Face(2, 6, False), Face(5, 6))), Piece("+ 3 [Combat]"))


@pytest.mark.parametrize(
    ("text", "reading", "comment"),
    [
        ("2d6+3 Sneak  past", "2d6 + 3", "Sneak  past"),
        ("/r 2d6 kh", "2d6kh1", ""),
        ("/r 2d6 kill the orc", "2d6", "kill the orc"),
        ("/r 2d6 drop the rope", "2d6", "drop the rope"),
        ("/r 2d6 keep watch", "2d6", "keep watch"),
        ("/r 2d6 d'Artagnan ducks", "2d6", "d'Artagnan ducks"),
        ("/r 2d6 dégâts", "2d6", "dégâts"),
        ("/r 2d6 Max attacks goblin 2", "2d6", "Max attacks goblin 2"),
        ("/r 2d6 round 2", "2d6", "round 2"),
        ("/r 2d6 DC 15", "2d6", "DC 15"),
        ("/r 2d6 (stealth)", "2d6", "(stealth)"),
        ("/r 2d6 x 10 gold", "2d6 * 10", "gold"),
        ("2d6 [a #1 > b] ＃ ２ｄ６ ADV", "2d6 [a #1 > b]", "２ｄ６ ADV"),
        ("[[2d6[fire]]] Burn", "2d6 [fire]", "Burn"),
        ("／ｒ　２ｄ６　ｋｈ", "2d6kh1", ""),
        ("2\u00a0D\t6 > = 8", "2d6 >= 8", ""),
    ],
)
def test_reading_and_comment(rolled, text, reading, comment):
    result = rolled(text, 1, 1)
    assert (result.reading, result.comment) == (reading, comment)


@pytest.mark.parametrize(
    ("prefix", "visibility"),
    [
        ("/r", "public"),
        (" /ROLL ", "public"),
        ("!r ", "public"),
        ("/gmroll ", "gm"),
        ("/GR", "gm"),
        ("/blindroll ", "blind"),
        ("/br ", "blind"),
    ],
)
def test_prefixes(rolled, prefix, visibility):
    for expression in ("1d6", "d6", "[[1d6]]"):
        assert is_roll(prefix + expression)
        assert rolled(prefix + expression, 1).visibility == visibility


@pytest.mark.parametrize("text", ["/rest", "!really", "/rolling", "/brb", "/ré", "2d6", "[a]", "see /r 2d6", ""])
def test_chat_is_not_a_roll(text):
    assert not is_roll(text)
