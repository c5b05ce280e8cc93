"""The character file, and the command that takes a whole sheet."""

import json

import pytest

from app.engine import Limits
from app.features.character_files import json_file
from app.rules import Forbidden, Refusal
from app.systems import SYSTEMS
from tests.support.sitting import Sitting

FAST = SYSTEMS["fast"]


def exported(**changes):
    table = Sitting(FAST)
    table.add("Ann", "Robin", example="Robin Hood")
    return json.dumps(json.loads(json_file.written(table.character("Robin"), FAST, None)) | changes)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (exported(version=2, sheet=None), "format version 2, and this Storytable reads up to version 1"),
        (exported(sheet_version=7), "Fast RPG sheet version 7"),
        (exported(system="percentile"), "is for Percentile, and this table plays Fast RPG"),
        (exported(system=["tea"]), "another game"),
        (exported(version=None), "`version` should be a number"),
        (exported(sheet={"level": -1}), "Level must be at least 0"),
        (exported(sheet={"notes": "x" * 20_001}), "at most 20,000 characters"),
        (exported(sheet={"notes": "\0"}), "NUL"),
        (exported(name="\ud800"), "A name cannot"),
        (exported(portrait="not base64!"), "`portrait` is damaged"),
        (exported()[:100], "damaged at line 1"),
        ('{"name": "A", "name": "B"}', "twice"),
        ("[" * 100_000, "nesting"),
        ("[]", "not a Storytable character"),
        (" ", "empty"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_cannot_be_used_says_why(text, reason):
    with pytest.raises(Refusal, match=reason):
        json_file.read(text, FAST, SYSTEMS, Limits())


def test_anyone_imports_their_own_kind_of_character_even_in_a_pause():
    table = Sitting(FAST, max_characters=2)
    table.do("Gwen", "set_campaign_stat", name="Sailing", granted=True)
    table.tap()
    with pytest.raises(Forbidden):
        table.do("Ann", "import_character", name="Robin", sheet={}, hidden=True)
    table.ids["Robin"] = table.do("Ann", "import_character", name="Robin", sheet={"level": 9})["character_id"]
    table.do("Gwen", "import_character", name="Sheriff", sheet={})
    robin = table.character("Robin")
    assert (robin.owner_id, robin.sheet.level, "Sailing" in robin.sheet.stats) == (table.ids["Ann"], 9, True)
    assert (table.roster("Bob"), table.readers_of("Sheriff")) == (["Robin"], [])
    with pytest.raises(Refusal, match="limit of 2"):
        table.do("Bob", "import_character", name="Tuck", sheet={})
    table.do("Gwen", "undo")
    assert table.roster("Gwen") == ["Robin"]
