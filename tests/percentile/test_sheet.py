import pytest

from app.rules import Refusal
from app.systems.percentile import PERCENTILE


def hero(**abilities):
    sheet = PERCENTILE.sheet()
    for name, value in abilities.items():
        sheet = sheet.edited("abilities", name, value)
    return sheet


def pools(sheet):
    return {meter.id: (meter.value, meter.maximum) for meter in sheet.meters()}


def test_the_twelve_abilities_start_at_fifty():
    names = "Charisma Combat Constitution Dexterity Education Intelligence Perception Power Size Status Strength Wisdom"
    assert hero().abilities == dict.fromkeys(names.split(), 50)


@pytest.mark.parametrize(
    ("low", "high", "rating"),
    [
        (0, 9, "Feeble"),
        (10, 24, "Terrible"),
        (25, 34, "Poor"),
        (35, 59, "Fair"),
        (60, 74, "Good"),
        (75, 89, "Excellent"),
        (90, 99, "Great"),
        (100, 199, "Monstrous"),
        (200, 299, "Low Immortal"),
        (300, 399, "High Immortal"),
        (400, 450, "Cosmic Power"),
    ],
)
def test_the_rating_stands_beside_the_stat(low, high, rating):
    assert {hero(Power=stat).readings({})["ratings"]["Power"] for stat in (low, high)} == {rating}


def test_size_and_status_are_read_off_their_tables():
    readings = hero(Size=64, Status=200).readings({"units": "metres"})
    assert readings["size"] == "178 cm, about 76 kg"
    assert readings["status"].startswith("Royalty")


def test_a_level_is_a_label_and_changes_no_number():
    first, ninth = hero().readings({}), hero().edited("level", None, 9).readings({})
    assert [name for name in first if first[name] != ninth[name]] == ["level"]


@pytest.mark.parametrize(("stat", "modifier"), [(0, -11), (50, -1), (52, -1), (53, 0), (75, 4), (100, 9)])
def test_the_modifier_stands_beside_the_stat(stat, modifier):
    assert hero(Power=stat).readings({})["modifiers"]["Power"] == modifier


def test_each_pool_is_a_tenth_of_two_abilities_rounded_up_and_at_least_one():
    sheet = hero(Constitution=70, Size=61, Intelligence=30, Wisdom=40, Power=0, Charisma=0)
    assert pools(sheet) == {"body": (14, 14), "mind": (7, 7), "spirit": (1, 1)}


def test_a_maximum_can_be_edited_and_go_back_to_the_suggestion():
    sheet = hero().edited("maximums", "mind", 25)
    assert (pools(sheet)["mind"], sheet.readings({})["suggested"]["mind"]) == ((25, 25), 10)
    assert pools(sheet.edited("maximums", "mind", None))["mind"] == (10, 10)


def test_a_pool_stops_at_zero_and_heals_from_there():
    sheet = hero().with_meter(hero().meter("body"), -30)
    assert pools(sheet) == {"body": (0, 10), "mind": (10, 10), "spirit": (10, 10)}
    assert pools(sheet.with_meter(sheet.meter("body"), 1))["body"] == (1, 10)


def test_any_empty_pool_takes_a_character_down():
    assert [hero().edited(pool, None, 0).health() for pool in ("body", "mind", "spirit")] == ["Down"] * 3


def test_armour_has_the_printed_resistances():
    assert sorted(hero().readings({})["armours"].values()) == [0, 5, 10, 15, 30]


@pytest.mark.parametrize("name", PERCENTILE.examples)
def test_the_examples_are_ready_to_play(name):
    sheet, summary, _icon = PERCENTILE.examples[name]
    assert summary == {"level": sheet.level}
    assert sheet.health() == "Unhurt"
    assert sheet.skills
    assert sheet.readings({})["chances"].keys() == {*sheet.abilities, *sheet.skills}


@pytest.mark.parametrize(
    ("field", "key", "value"),
    [
        ("abilities", "Size", -1),
        ("abilities", "Size", None),
        ("abilities", "Juggling", 50),
        ("skills", "SIZE", 60),
        ("die", None, "d12"),
        ("level", None, -2),
        ("body", None, -1),
        ("body", None, 11),
        ("maximums", "body", 0),
        ("maximums", "soul", 5),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(field, key, value):
    with pytest.raises(Refusal):
        hero().edited(field, key, value)


@pytest.mark.parametrize("name", PERCENTILE.opponents)
def test_each_ready_opponent_can_attack_with_all_that_it_has(game, name):
    [game.ids[name]] = game.do("Gwen", "add_opponents", name=name)["character_ids"]
    for weapon in PERCENTILE.opponents[name].sheet.weapons:
        assert game.attack(name, "Ada", 95, weapon=weapon, by="Gwen")["verdict"] == "Miss"


def test_a_skill_starts_at_sixty_whether_listed_or_invented(game):
    for typed in ("first aid", "Whittling"):
        game.play("Ada", "add_to_sheet", field="skills", key=typed)
    assert game.character("Ada").sheet.skills == {"First Aid": 60, "Whittling": 60}
    assert game.check("Ada", "Whittling", 60)["tone"] == "success"


@pytest.mark.parametrize("skill", ["Artillery", "Unarmed Combat", "Weapons"])
def test_a_specify_skill_takes_a_speciality(game, skill):
    with pytest.raises(Refusal, match="takes a speciality"):
        game.give("Ada", "skills", skill)
    game.give("Ada", "skills", f"{skill} (Odd)")
    assert game.character("Ada").sheet.skills == {f"{skill} (Odd)": 60}


def test_a_campaign_grants_a_skill_to_heroes_now_and_later(game):
    game.edit("Ada", "skills", 85, "Driving")
    game.do("Gwen", "set_campaign_stat", name="Driving", granted=True)
    game.do("Gwen", "set_campaign_stat", name="Dowsing", granted=False)
    game.add("Cy", "Cal")
    skills = [game.character(name).sheet.skills for name in ("Ada", "Bo", "Cal", "Ogre")]
    assert skills == [{"Driving": 85}, {"Driving": 60}, {"Driving": 60}, {}]


def test_a_skill_that_a_weapon_uses_stays_on_the_sheet(game):
    game.give("Ada", "skills", "Fencing")
    game.edit("Ada", "weapons", "Fencing", "Sword", "stat")
    with pytest.raises(Refusal, match="Sword would use Fencing"):
        game.edit("Ada", "skills", None, "Fencing")


def test_a_medical_skill_is_offered_for_aid_before_education():
    sheet = hero(Education=90)
    assert [each.actions({})["medical"] for each in (sheet, sheet.extended("skills", "First Aid"))] == [
        "Education",
        "First Aid",
    ]
