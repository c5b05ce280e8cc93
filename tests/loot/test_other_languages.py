"""Reading lists of treasure in Spanish, French, German and Portuguese."""

import pytest

from app.features.loot.model import Holding, Thing
from app.features.loot.names import key_of
from app.rules import Refusal
from app.systems import SYSTEMS
from tests.loot.test_typed import read
from tests.support.sitting import Sitting

LISTS = {
    "50 po": "¤50 po",
    "50po, 20pp": "¤50 po | ¤20 pp",
    "3 antorchas y una cuerda": "3 antorchas | 1 cuerda",
    "12 po 5 pp 3 pc": "¤12 po | ¤5 pp | ¤3 pc",
    "20 pp y cuerda": "¤20 pp | 1 cuerda",
    "treinta y cinco monedas de oro y media docena de flechas": "¤35 monedas de oro | 6 flechas",
    "mil doscientas piezas de plata": "¤1200 piezas de plata",
    "tres rubíes de 50 po cada uno y una bolsa con 20 pp": "3 rubíes (de 50 po cada uno) | 1 bolsa | ¤20 pp",
    "una espada de dos manos, un anillo con un rubí": "1 espada de dos manos | 1 anillo con un rubí",
    "El cofre contiene 600 pc y once flechas.": "¤600 pc | 11 flechas",
    "Tesoro: unas 30 po en una bolsa": "¤30 po | 1 bolsa",
    "200 po en gemas": "1 gemas (200 po)",
    "Un mapa. 30 po. Dos antorchas.": "1 mapa | ¤30 po | 2 antorchas",
    "2,5 kg de queso\nQueso, 2,5 kg\nCuerda, 50 pies": "1 2,5 kg de queso | 1 Queso (2,5 kg) | 1 Cuerda (50 pies)",
    "una corona de oro, 3 anillos de plata": "1 corona de oro | 3 anillos de plata",
    "2 a 8 gemas": "7 gemas",
    "Objeto\tCantidad\nAntorcha\t3": "3 Antorcha",
    "1 250 pièces d’or\n3 torches et une corde": "¤1250 pièces d’or | 3 torches | 1 corde",
    "une bague en or\nquatre-vingt-dix pa et des flèches": "1 bague en or | ¤90 pa | 1 des flèches",
    "Butin : deux cents po ; un collier d’une valeur de 80 po": "¤200 po | 1 collier (d’une valeur de 80 po)",
    "Or : 50": "¤50 Or",
    "1.200 GM": "¤1200 GM",
    "2W6 x 10 SM und ein Seil": "¤70 SM | 1 Seil",
    "5 gm, 30 km": "¤5 gm | ¤30 KM",
    "Kabel, 2 km": "1 Kabel (2 km)",
    "zweihunderteinundzwanzig Goldmünzen, elf Fackeln": "¤221 Goldmünzen | 11 Fackeln",
    "In der Truhe liegen ca. 300 GM und 3 Rubine zu je 50 GM.": "¤300 GM | 3 Rubine (zu je 50 GM)",
    "ein Beutel mit 30 KM, 40 SM in einer Kiste": "1 Beutel | ¤30 KM | ¤40 SM | 1 Kiste",
    "3 Stk. Fackeln": "3 Fackeln",
    "vinte e cinco peças de ouro e duas tochas": "¤25 peças de ouro | 2 tochas",
    "um anel (vale 50 po), 20 pp": "1 anel (vale 50 po) | ¤20 pp",
    "2 mil po, R$ 50, 2 dúzias de flechas": "¤2000 po | ¤50 R$ | 24 flechas",
    "30 pp escondidas": "¤30 pp (escondidas)",
    "Uno cards\nSept ledger\nelf Boots": "1 Uno cards | 1 Sept ledger | 1 elf Boots",
    "30 conchas (dinheiro)": "¤30 conchas",
    "Elf boots\nmil spec rifle\n3 pc armour\n3 pies": "1 Elf boots | 1 mil spec rifle | 3 pc armour | 3 pies",
}


@pytest.mark.parametrize("text", LISTS)
def test_lists_are_read_as_people_write_them(text):
    assert read(text, language="es") == LISTS[text]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2,5 po", "whole number"),
        ("2,5 kg", "Say what it is"),
        ("Cada goblin lleva 2d6 pp", "in all"),
        ("2 bolsas con 30 po cada una", "in all"),
        ("10 GM pro Goblin", "in all"),
        ("50 po ou une potion", "Say which"),
        ("Gesamt: 350 GM", "twice"),
        ("Le coffre est piégé.", "reads as a sentence"),
        ("Rubí 500 po", "money, or a price"),
        ("un millón de po", "money, or a price"),
        ("200 pp de seda", "money, or a price"),
    ],
)
def test_an_unclear_list_is_refused_with_its_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read(text, language="es")


@pytest.mark.parametrize(("text", "held"), [("5 po, 20 pp", "gp"), ("20 pp y una cuerda", "sp")])
def test_pp_is_refused_where_it_could_be_either_metal(text, held):
    assert "pp" in read(text, language="es")
    assert "pp" in read(text, [held])
    with pytest.raises(Refusal, match="Write the metal"):
        read(text, [held], "es")


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("Uno cards", "1 Uno cards"),
        ("Sept ledgers", "1 Sept ledgers"),
        ("elf Boots", "1 elf Boots"),
        ("2 GM screens", "2 GM screens"),
        ("Ticket for 9 PM", "1 Ticket for 9 PM"),
        ("2 kilos of salt", "2 kilos of salt"),
        ("3 PC", "3 PC"),
    ],
)
def test_an_english_list_has_no_words_of_other_languages(text, things):
    assert read(text) == things


@pytest.mark.parametrize(
    ("name", "money", "key"),
    [
        ("po", True, "8967090fab2d452c"),
        ("GM", True, "cbe0f23ffb8d8769"),
        ("MP", True, "6b0ee27bef02cb82"),
        ("PC", True, "df02f882f7bec115"),
        ("Fackeln", False, "a6ff9d836ca463e4"),
        ("pociones", False, "6cd56b992b64be9c"),
    ],
)
def test_a_stack_keeps_the_key_that_it_was_stored_under(name, money, key):
    assert key_of(Thing(name, 1, "", money)) == key


@pytest.mark.parametrize(("tag", "money", "armed"), [("en", False, False), ("es", True, True)])
def test_a_command_is_read_in_the_language_that_it_names(tag, money, armed):
    table = Sitting(SYSTEMS["fast"])
    table.do("Gwen", "add_things", place="party", text="5 po\nEspada", language=tag)
    [holding] = table.table.all(Holding).values()
    assert (any(thing.money for thing in holding.things.values()), bool(holding.equipment)) == (money, armed)
