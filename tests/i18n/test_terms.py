"""A game's own names are stored in English, read in each reader's language, and typed in any."""

import pytest

from app.engine import Seat
from app.features.character_files import roster
from app.features.characters.faces import face_view, suggested_icon
from app.features.search.finding import find
from app.i18n import LANGUAGES, Language, _, pgettext, translated
from app.i18n.folding import name_key
from app.rules import Refusal, Stale, Terms
from app.slow import run_if_quick
from app.systems import SYSTEMS
from tests.support.games import FIXED_GAMES
from tests.support.sitting import Sitting


def with_hero(game, example):
    table = Sitting(SYSTEMS[game])
    table.add("Ann", "Wren", example=example)
    return table


@pytest.fixture
def fast():
    return with_hero("fast", "Robin Hood")


@pytest.fixture
def percentile():
    return with_hero("percentile", "Sparrow")


def card_in(table, tag):
    return LANGUAGES[tag].run(lambda: translated(table.log("Gwen")[0]["cards"][0]))


def names_in(system):
    """All that the game's catalogues, armoury and ready characters name or say."""
    ready = {**system.examples, **system.opponents}
    names = {*ready, *system.armoury.kinds}
    names |= {name for groups in system.catalogues.values() for group in groups.values() for name in group}
    for sheet in (each.sheet for each in ready.values()):
        names |= {*sheet.stats, *sheet.arms, *(str(meter.label) for meter in sheet.meters())}
        names |= {getattr(sheet, field) for field in sheet.story} - {""}
    return names


@pytest.mark.parametrize("system", FIXED_GAMES.values(), ids=FIXED_GAMES)
def test_each_name_is_a_term_and_no_spelling_means_two(system):
    terms, meant = system.game_terms, {}
    assert [name for name in names_in(system) if terms.label(name) is name] == []
    for name in names_in(system):
        for spelling in (name, *terms.translations(name)):
            meant.setdefault(name_key(spelling), set()).add(name)
    assert [names for names in meant.values() if len(names) > 1] == []


def test_a_spelling_that_means_two_is_refused(monkeypatch):
    monkeypatch.setattr(LANGUAGES["es"], "in_context", lambda context: {"Long": "Largo"})
    monkeypatch.setattr(LANGUAGES["pt-BR"], "in_context", lambda context: {"Wide": "Largo"})
    terms = Terms("clash", pgettext("clash", "Long"), pgettext("clash", "Wide"))
    assert terms.meant("largo", ["Wide"]) == "Wide"
    with pytest.raises(Refusal, match="Long or Wide"):
        terms.meant("largo", ["Long", "Wide"])


def test_one_check_reads_in_each_language(fast):
    fast.do("Ann", "check", (3, 4), character="Wren", stat="Cunning")
    assert [card_in(fast, tag)["title"] for tag in ("en", "es", "de")] == ["Cunning", "Astucia", "List"]
    assert "+ 2 [Ruse]" in str(card_in(fast, "fr"))


@pytest.mark.parametrize("typed", ["Astucia", "astúcia", "LIST", "{Ruse}", "Ruse pour mentir"])
def test_a_roll_takes_a_stat_in_any_language(fast, typed):
    assert fast.do("Ann", "roll", (10,), expression=f"d20+@{typed}")["total"] == 12
    assert "[Cunning]" in str(card_in(fast, "en"))
    assert "[List]" in str(card_in(fast, "de"))


def test_an_english_name_reads_no_catalogue(fast, monkeypatch):
    monkeypatch.setattr(Terms, "meanings", None)
    assert run_if_quick(lambda: fast.do("Ann", "roll", (10,), expression="d20+@Cunning+1"))["total"] == 13


def test_the_sheets_own_name_comes_first(fast):
    fast.do("Ann", "edit_character", character="Wren", field="powers", key="Astucia", value=7)
    assert fast.do("Ann", "roll", (10,), expression="d20+@astucia")["total"] == 17


def test_a_translation_can_begin_with_an_english_name(percentile):
    percentile.do("Ann", "add_to_sheet", character="Wren", field="skills", key="Blind Fighting")
    assert percentile.do("Ann", "roll", (1,), expression="d20+@Combat en aveugle")["total"] == 61


def test_a_misspelt_translation_gets_a_suggestion(fast):
    with pytest.raises(Refusal) as refused:
        fast.do("Ann", "roll", expression="d20+@Fuersa")
    assert "@Fuerza" in LANGUAGES["es"].words(refused.value.detail)


@pytest.mark.parametrize(
    ("tag", "field", "typed", "stored"),
    [
        ("es", "skills", "primeros auxilios", "First Aid"),
        ("de", "skills", "Waffen (Äxte)", "Weapons (Äxte)"),
        ("es", "skills", "Espada", "Espada"),
        ("fr", "weapons", "epee", "Sword"),
        ("en", "weapons", "Epee", "Epee"),
        ("en", "skills", "Force", "Force"),
        ("es", "skills", "Parade", "Parade"),
        ("fr", "weapons", "Parade", "Parade"),
    ],
)
def test_adding_by_a_translated_name_stores_the_games_own(percentile, tag, field, typed, stored):
    percentile.do("Ann", "add_to_sheet", character="Wren", field=field, key=typed, language=tag)
    assert list(getattr(percentile.character("Wren").sheet, field))[-1] == stored


def test_a_translated_name_makes_no_second_stat(percentile):
    with pytest.raises(Refusal, match="Stealth is already"):
        percentile.do("Ann", "add_to_sheet", character="Wren", field="skills", key="Sigilo", language="es")


def test_a_story_that_was_shown_translated_can_be_edited(percentile):
    edit = {"character": "Wren", "field": "gear", "was": "Ganzúas, cuerda"}
    percentile.do("Ann", "edit_character", value="Ganzúas", **edit)
    with pytest.raises(Stale):
        percentile.do("Ann", "edit_character", value="Nada", **edit)


@pytest.mark.parametrize("system", FIXED_GAMES.values(), ids=FIXED_GAMES)
def test_a_ready_opponent_keeps_its_translated_name_and_gets_its_sheet_and_icon(system):
    for english, ready in system.opponents.items():
        table = Sitting(system)
        tags = {name: tag for tag, each in LANGUAGES.items() for name in system.game_terms.translations(english, each)}
        for name, tag in tags.items():
            assert table.add_opponents(f"2 x {name}", language=tag) == [f"{name} 1", f"{name} 2"]
            added = table.character(f"{name} 1")
            assert (added.sheet, face_view(added)["icon"]) == (ready.sheet, suggested_icon(english))


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Rata gigante", "rat"),
        ("Rat géant", "rat"),
        ("Riesige Ratte 2", "rat"),
        ("Loup-garou", "werewolf"),
        ("Caballero negro", "black-knight-helm"),
        ("Guerreiros", "swordman"),
        ("Rat catcher", None),
    ],
)
def test_a_name_suggests_an_icon_in_any_language(name, icon):
    assert suggested_icon(name) == icon


@pytest.mark.parametrize(("tag", "stored"), [("en", "Force"), ("es", "Force"), ("fr", "Strength")])
def test_a_campaigns_stat_is_translated_only_from_its_typists_language(fast, tag, stored):
    fast.do("Gwen", "set_campaign_stat", name="Force", language=tag)
    assert list(fast.table.campaign.stats) == [stored]


def test_an_english_word_is_not_another_languages_opponent(fast):
    for name in ("Chariot", "Garde", "Loup", "Guardian"):
        assert fast.add_opponents(f"1 x {name}") == [name]
        assert fast.character(name).sheet == SYSTEMS["fast"].sheet().as_opponent()
    fast.add_opponents("2 x Lobo")
    assert fast.character("Lobo 1").sheet == SYSTEMS["fast"].opponents["Wolf"].sheet


@pytest.mark.parametrize(
    ("tag", "name", "kind"),
    [
        ("es", "Arco élfico", "Bow"),
        ("es", "Saber", "Sword"),
        ("es", "Rifle de caza", "Rifle"),
        ("de", "Alter Bogen des Nordens", "Bow"),
        ("es", "Cota de malla", "Medium armour"),
        ("fr", "Cotte de mailles", "Medium armour"),
        ("de", "Kettenhemd", "Medium armour"),
        ("pt-BR", "Armadura de couro", "Light armour"),
        ("es", "espadas", "Sword"),
        ("fr", "épées", "Sword"),
        ("en", "Kettenhemd", None),
        ("es", "Flechas para arco", None),
        ("es", "Balas de pistola", None),
        ("es", "Balas de rifle", None),
        ("es", "Funda de pistola", None),
        ("es", "Rifle scope", None),
        ("de", "Scheide für Schwert", None),
        ("de", "Bogen Papier", None),
        ("en", "Arc welder", None),
    ],
)
def test_a_carried_thing_is_recognised_in_its_typists_language(tag, name, kind):
    armoury = SYSTEMS["percentile"].armoury
    assert armoury.recognise_in(LANGUAGES[tag], name, "", {}) == (kind and armoury.recognise(name, kind, {}))


@pytest.mark.parametrize(
    ("tag", "name", "note", "kind"),
    [
        ("es", "Colmillo", "como espada", "Sword"),
        ("fr", "Croc", "comme une épée", "Sword"),
        ("es", "Piedra", "", "Rock"),
        ("es", "Piedra preciosa", "", None),
    ],
)
def test_a_further_word_can_change_what_a_thing_is(tag, name, note, kind):
    armoury = SYSTEMS["fast"].armoury
    assert armoury.recognise_in(LANGUAGES[tag], name, note, {}) == (kind and armoury.recognise(name, kind, {}))


@pytest.mark.parametrize(
    ("tag", "typed", "name", "ready"),
    [
        ("de", "Wölfe", "Wolf", "Wolf"),
        ("de", "schwarze Ritter", "Schwarzer Ritter", "Black knight"),
        ("de", "Eichentüren", "Eichentür", "Oak door"),
        ("fr", "chevaliers noirs", "Chevalier noir", "Black knight"),
        ("es", "brujas rurales", "Bruja rural", "Hedge witch"),
        ("es", "drones de seguridad", "Dron de seguridad", "Security drone"),
        ("pt-BR", "bruxas do mato", "Bruxa do mato", "Hedge witch"),
        ("es", "Ladrones", "Ladrón", None),
        ("pt-BR", "Cães", "Cão", None),
    ],
)
def test_opponents_typed_in_the_plural_are_named_in_the_singular(fast, tag, typed, name, ready):
    assert fast.add_opponents(f"2 {typed}", language=tag) == [f"{name} 1", f"{name} 2"]
    system = SYSTEMS["fast"]
    sheet = system.opponents[ready].sheet if ready else system.sheet().as_opponent()
    assert fast.character(f"{name} 1").sheet == sheet


def test_a_carried_weapon_is_found_by_its_readers_term():
    game = with_hero("fast", "Robin Hood")
    gm = next(seat for seat in game.table.all(Seat).values() if seat.gm)
    links = LANGUAGES["fr"].run(find, game.table, gm, "arc").links
    assert [link.target.name for link in links if link.kind.name == "item"] == ["Arc"]


def test_an_english_rosters_own_column_is_not_translated(percentile):
    found = roster.read("Name,Strength,Force\nLuz,70,3", percentile.table, SYSTEMS, percentile.world.limits)
    assert found.ignored == ["Force"]


def test_a_roster_has_headings_and_lists_in_its_readers_language(percentile):
    text = "Nombre,Fuerza,Sigilo,Habilidades,Armas\nLuz,70,65,Trepar 55,Ballesta (Destreza)"
    [newcomer] = roster.read(
        text, percentile.table, SYSTEMS, percentile.world.limits, LANGUAGES["es"]
    ).newcomers.values()
    sheet = newcomer.sheet
    assert (sheet.abilities["Strength"], sheet.skills) == (70, {"Stealth": 65, "Climbing": 55})
    assert sheet.weapons["Crossbow"].stat == "Dexterity"


def test_an_installed_game_brings_its_own_catalogue(tmp_path):
    (ours := tmp_path / "ours.po").write_text('msgid "Tea"\nmsgstr "Infusion"\n')
    (theirs := tmp_path / "locales/es/LC_MESSAGES/messages.po").parent.mkdir(parents=True)
    theirs.write_text('msgid "Tea"\nmsgstr "Mate"\n\nmsgctxt "tea"\nmsgid "Poise"\nmsgstr "Aplomo"\n')
    spanish = Language("es", "es", ours)
    spanish.add_package(tmp_path)
    assert [spanish.words(_("Tea")), spanish.words(pgettext("tea", "Poise"))] == ["Infusion", "Aplomo"]
    assert spanish.in_context("tea") == {"Poise": "Aplomo"}
