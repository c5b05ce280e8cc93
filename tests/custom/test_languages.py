"""The default game and the starting points in other languages."""

import pytest
from pydantic import ValidationError

from app.i18n import LANGUAGES
from app.systems.custom import game_file
from tests.custom.games import CustomTable

SPANISH = LANGUAGES["es"]


def loaded(name, language):
    table = CustomTable(game_file.starting_point("d20"))
    table.do("Gwen", "load_game", starting_point=name, language=language)
    return table.table.system.sheet.rules


def meanings(rules):
    return {key: each.bound.stored for key, each in rules.formulas.items()}


@pytest.mark.parametrize("name", game_file.STARTING_POINTS)
def test_a_starting_point_plays_the_same_in_every_language(name):
    english = loaded(name, "en")
    assert english.game == game_file.read(game_file.starting_point(name))
    for tag in LANGUAGES.keys() - {"en"}:
        rules = loaded(name, tag)
        assert rules.fields["health"].name != "Health"
        assert [part.id for part in rules.game.parts()] == [part.id for part in english.game.parts()]
        assert meanings(rules) == meanings(english)


def test_a_sheet_keeps_its_rows_when_the_game_is_loaded_in_another_language():
    table = CustomTable(game_file.starting_point("d100"))
    table.add("Ann", "Robin")
    table.do("Ann", "edit_character", character=table.ids["Robin"], field="skills", key="Study", part="rating", value=7)
    table.do("Gwen", "load_game", starting_point="d100", language="es")
    assert table.character("Robin").sheet.named_values()["Estudiar"] == 7


def test_the_default_game_is_ours_until_its_first_change():
    table = CustomTable("")
    table.add("Ann", "Robin")
    [meter] = table.character("Robin").sheet.meters()
    assert (meter.label, SPANISH.words(meter.label)) == ("Health", "Salud")
    values = {"kind": "formula", "name": "Mitad", "formula": "@Salud / 2"}
    table.do("Gwen", "add_to_game", to="character", values=values, language="es")
    [meter] = table.character("Robin").sheet.meters()
    assert (meter.id, meter.label, LANGUAGES["de"].words(meter.label)) == ("health", "Salud", "Salud")


def test_health_can_be_rolled_by_any_of_its_names_before_and_after_the_first_change():
    table = CustomTable("")
    table.add("Ann", "Robin")

    def totals():
        names = ("Health", "Salud", "Health max", "Salud max", "Santé")
        return {table.do("Ann", "roll", (1,), expression=f"d6+@{name}")["total"] for name in names}

    assert totals() == {11}
    table.do("Gwen", "add_to_game", to="sections", values={"name": "Equipo"}, language="es")
    assert totals() == {11}


def test_a_roll_labels_health_as_the_sheet_does():
    table = CustomTable("")
    table.add("Ann", "Robin")

    def label():
        return SPANISH.words(table.character("Robin").sheet.value_translations().label("Health"))

    assert label() == "Salud"
    table.do("Gwen", "add_to_game", to="sections", values={"name": "Gear"})
    assert label() == "Health"


def test_an_unknown_language_is_refused():
    with pytest.raises(ValidationError, match="The language must be en, "):
        loaded("d20", "xx")
