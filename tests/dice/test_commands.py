import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from app.cli.dice import odds, roll


def test_roll_explains():
    result = CliRunner().invoke(roll, ["-2d1kh1", "+", "3", ">=2", "Leap"])
    assert result.stdout == "-2d1kh1 + 3 >= 2  # Leap\n- 2d1kh1 (~1~, 1) + 3 >= 2 = 1 (success)\n"


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["-1d6", "--json"], {"min": -6, "max": -1, "mean": -3.5}),
        (["--json", "--", "1d6!"], {"min": 1, "max": None, "mean": 4.2}),
        (["1d2!kh1", "--json"], {"min": 1, "max": 2, "mean": pytest.approx(1.5), "mean_is_exact": False}),
    ],
)
def test_odds_as_json(arguments, answer):
    assert json.loads(CliRunner().invoke(odds, arguments).stdout) == answer


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("2d6", " 7  16.67% ####"),
        ("4d6kh3", "mean 15869/1296 (about 12.2446)"),
        ("d100", "1 to 3   3.00%"),
        ("1d6!", "Not exact"),
        ("1000d1000000", "No chart"),
    ],
)
def test_odds_chart(text, shown):
    assert shown in CliRunner().invoke(odds, [text]).stdout


@pytest.mark.parametrize("command", [roll, odds])
@pytest.mark.parametrize("limit", ["DICE", "SIDES", "ROLL_LENGTH", "ROLL_DEPTH"])
def test_limits_come_from_the_environment(command, limit):
    result = CliRunner().invoke(command, ["((2d6))"], env={f"STORYTABLE_MAX_{limit}": "1"})
    assert (result.exit_code, result.stdout) == (2, "")
    assert "the limit is 1 " in result.stderr


def test_rolling_does_not_import_icepool():
    script = "import sys, app.cli.dice, app.dice; app.dice.roll('d6', int); sys.exit('icepool' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
