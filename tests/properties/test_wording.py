"""No refusal that a page can cause shows a field's code name or a library's wording."""

import os
import random
import re
from contextlib import suppress

import pytest
from pydantic import ValidationError

from app.engine import AnonymousCommand, Transaction, XCard
from app.engine.run import run
from app.folders import TEMPLATES
from app.rules import Refusal, refusal_for
from app.systems import SYSTEMS
from app.systems.custom.sheet import CustomSheet
from tests.custom.games import LANTERNS
from tests.properties.deck import deck
from tests.properties.moves import ABOUT_A_ROLL, Moves
from tests.support.games import GAMES
from tests.support.sitting import COMMAND, Sitting

# A page sends what was typed as text, also for a number.
TYPED = [
    "",
    "  ",
    "0",
    "1",
    "-1",
    "2.5",
    "2-1",
    "1e400",
    "9" * 12,
    "9" * 5_000,
    "x" * 70,
    "long " * 104,
    "a\0b",
    "\ud83d",
]
CONTROLS = {name for page in TEMPLATES.rglob("*.html") for name in re.findall(r'"([a-z_]+)["\[.]', page.read_text())}
LIBRARY = re.compile(
    r"(Input|Value|String|List|Dictionary|URL|Tuple|Field) (should|required|error)|valid (int|num|str|bool|URL)|"
    r"validation|unable to parse|Extra inputs|cannot be written like that"
)
CODE_NAME = re.compile(
    r"`|\b[a-z]+_[a-z]+\b|^\w+: [A-Z]|^“[a-z]{2,12}” |^(By|Key|Value|Shares|Cell|Target|Offset [xy]) "
)
# A refusal of a game file ends by showing the line at fault.
ENDING = re.compile(r"[.?!]”?$|\. The line is: ")


def refusal_of(sitting, who, fields):
    """What the page would show, or None. The table is left as it is."""
    try:
        command = COMMAND.validate_python({"id": "command", **fields})
        if not isinstance(command, AnonymousCommand | XCard):
            run(
                command,
                Transaction(sitting.table, sitting.world, sitting.entries.get(command.subject)),
                sitting.seat(who),
            )
    except ValidationError as error:
        return str(refusal_for(error.errors()))
    except Refusal as refusal:
        return str(refusal)
    return None


def mistyped(fields):
    """The command with each field that a person can type into set to each awkward value."""
    kind = type(COMMAND.validate_python({"id": "command", **fields}))
    for name, schema in kind.model_json_schema()["properties"].items():
        for option in schema.get("anyOf", [schema]) if name in CONTROLS - {"id", "type"} else ():
            is_list = option.get("items", {}).get("type") == "integer"
            is_free_text = option.get("type") == "string" and not {"enum", "pattern"} & option.keys()
            if is_list or is_free_text or option.get("type") in ("integer", "number"):
                yield from (fields | {name: [typed] if is_list else typed} for typed in TYPED)


def sheet_edits(character):
    sheet = character.sheet
    places = [{"field": meter.id} for meter in sheet.meters()]
    if isinstance(sheet, CustomSheet):
        places += [{"field": field.id} for field in sheet.rules.fields.values() if field.kind != "list"]
        places += [{"field": "health", "part": "maximum"}]
        places += [{"field": "weapons", "key": "Fists", "part": part} for part in ("name", "harm", "weight", "tags")]
    for field, value in sheet.model_dump(exclude=set(sheet.passing)).items():
        if field in CONTROLS and isinstance(value, dict):
            for key, item in list(value.items())[:1]:
                numbers = [part for part, now in item.items() if now is None] if isinstance(item, dict) else [None]
                places += [{"field": field, "key": key, "part": part} for part in numbers]
        elif field in CONTROLS and (value is None or type(value) is int or field in sheet.story):
            places.append({"field": field})
    for place in (*places, {"field": "name"}):
        yield from ({"type": "edit_character", "character": character.id, "value": typed} | place for typed in TYPED)


def play(system, seed):
    chance, refusals = random.Random(seed), {}
    sitting = Sitting(SYSTEMS[system], lambda sides: chance.randint(1, sides))
    if system == "custom":
        sitting.do("Gwen", "load_game", text=LANTERNS)
    sitting.add("Ann", "Hero", example=next(iter(SYSTEMS[system].examples), None))
    tried = set()
    attempts = [("Ann", edit) for edit in sheet_edits(sitting.character("Hero"))]
    for kind in deck(chance, system, without=("remove_seat", "set_gm", "set_archived", "resume")):
        rolls = [entry for entry in sitting.log("Gwen") if entry["kind"] == "roll"] if kind in ABOUT_A_ROLL else ()
        fields = Moves(chance, sitting.table, rolls).make(kind)
        attempts += [("Ann", fields), ("Gwen", fields)]
        if fields["type"] not in tried and fields["type"] != "edit_character":
            attempts += [("Gwen", each) for each in mistyped(fields)]
            tried.add(fields["type"])
        for who, attempt in attempts:
            refusals.setdefault(refusal_of(sitting, who, attempt), attempt)
        attempts = []
        with suppress(Refusal):
            if not isinstance(COMMAND.validate_python({"id": "command", **fields}), AnonymousCommand | XCard):
                sitting.do("Gwen", fields.pop("type"), **fields)
    del refusals[None]
    return refusals


@pytest.mark.parametrize("system", GAMES)
def test_every_refusal_is_a_sentence_in_the_users_terms(system):
    for seed in range(int(os.environ.get("PROPERTY_RUNS", "1"))):
        refusals = play(system, seed)
        assert len(refusals) > 100
        faulty = {
            text: str(command)[:200]
            for text, command in refusals.items()
            if LIBRARY.search(text) or CODE_NAME.search(text) or not ENDING.search(text)
        }
        assert not faulty, "\n".join(f"{text} <- {command}" for text, command in faulty.items())
