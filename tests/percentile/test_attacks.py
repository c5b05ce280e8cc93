import pytest

from app.rules import Forbidden, Refusal


@pytest.fixture(autouse=True)
def too_tough_for_shock(game):
    game.edit("Ogre", "maximums", 200, "body")


@pytest.mark.parametrize(("name", "hits", "misses"), [("Ada", 60, 61), ("Bo", 9, 8)])
def test_a_hit_does_1d10_and_the_modifier_and_a_miss_just_misses(game, name, hits, misses):
    card = game.attack(name, "Ogre", misses)
    assert (card["verdict"], card["open"], game.lost("Ogre")) == ("Miss", False, 0)
    assert (game.attack(name, "Ogre", hits, 7)["verdict"], game.lost("Ogre")) == ("Hit", 8)


@pytest.mark.parametrize(
    ("weapon", "die"),
    [
        *((weapon, "1d5+1") for weapon in ("Unarmed", "Knife", "Club", "Thrown knife or dagger")),
        *((weapon, "1d10+1") for weapon in ("Axe", "Bow", "Rifle")),
        *((weapon, "1d10+6") for weapon in ("Greatsword", "Polearm", "Autofire gun", "Sniper rifle")),
        ("Light anti-tank weapon", "1d10+11"),
    ],
)
def test_a_listed_weapon_uses_its_row(game, weapon, die):
    game.give("Ada", "weapons", weapon)
    game.attack("Ada", "Ogre", 50, 4, weapon=weapon)
    rolled, bonus = die.split("+")
    assert (game.cards()[1]["pieces"][0]["text"], game.lost("Ogre")) == (rolled, 4 + int(bonus))
    assert game.sheet("Ann", "Ada")["readings"]["damage"][weapon] == die


def test_anyone_can_fight_unarmed(game):
    game.attack("Ada", "Ogre", 50, 5, weapon="Unarmed")
    assert game.lost("Ogre") == 6


@pytest.mark.parametrize(
    ("weight", "face", "loss"),
    [("light", 9, 5), ("light", 2, 0), ("basic", 9, 10), ("heavy", 9, 15), ("superheavy", 9, 20)],
)
def test_any_other_attack_is_1d10_shifted_by_its_weight(game, weight, face, loss):
    game.give("Ada", "weapons", "Blast", form="other ranged", weight=weight)
    game.attack("Ada", "Ogre", 50, face, weapon="Blast")
    assert game.lost("Ogre") == loss


def test_the_weapons_stat_gives_both_the_chance_and_the_modifier(game):
    game.edit("Ada", "skills", 100, "Weapons (Firearms)")
    game.edit("Ada", "weapons", "Weapons (Firearms)", "Pistol", "stat")
    game.attack("Ada", "Ogre", 95, 1, weapon="Pistol")
    assert game.lost("Ogre") == 10


@pytest.mark.parametrize(("name", "face"), [("Ada", 5), ("Bo", 20)])
def test_a_critical_doubles_the_base_before_resistance(game, name, face):
    game.give(name, "weapons", "Greatsword")
    game.edit("Ogre", "armour", "medium")
    assert game.attack(name, "Ogre", face, 7, weapon="Greatsword")["verdict"] == "Critical hit"
    assert game.lost("Ogre") == 2 * (7 + 5 + 1) - 10


@pytest.mark.parametrize(
    ("armour", "cover", "stopped"),
    [
        ("light", "none", 5),
        ("medium", "none", 10),
        ("heavy", "none", 15),
        ("superheavy", "none", 30),
        ("none", "poor", 10),
        ("none", "fair", 15),
        ("none", "good", 20),
        ("none", "excellent", 25),
        ("none", "great", 30),
        ("medium", "fair", 25),
        ("superheavy", "great", 42),
    ],
)
def test_armour_and_cover_add_up_and_damage_stops_at_zero(game, armour, cover, stopped):
    game.give("Ada", "weapons", "Light anti-tank weapon")
    game.edit("Ogre", "armour", armour)
    game.attack("Ada", "Ogre", 1, 10, weapon="Light anti-tank weapon", picks={"cover": cover})
    assert game.lost("Ogre") == 42 - stopped


@pytest.mark.parametrize("pool", ["mind", "spirit"])
def test_other_pools_ignore_armour_and_cover_and_have_their_own_resistance(game, pool):
    game.edit("Ogre", "armour", "heavy")
    game.edit("Ogre", "resistances", 3, pool)
    game.give("Ada", "weapons", "Hex", pool=pool)
    game.attack("Ada", "Ogre", 50, 7, weapon="Hex", picks={"cover": "great"})
    game.attack("Ada", "Ogre", 50, 4, pool=pool)
    assert (game.lost("Ogre", pool), game.lost("Ogre")) == (5 + 2, 0)


@pytest.mark.parametrize(("units", "effective", "maximum"), [("feet", 150, 590), ("metres", 45, 180)])
def test_past_effective_range_is_disadvantage_and_past_the_maximum_no_attack(game, units, effective, maximum):
    game.house_rule("units", units)
    assert game.attack("Ada", "Ogre", 90, weapon="Pistol", distance=effective)["reasons"] == []
    for distance in (effective + 1, maximum):
        card = game.attack("Ada", "Ogre", 10, 90, weapon="Pistol", distance=distance)
        assert (card["verdict"], card["reasons"]) == ("Miss", ["Past the effective range: disadvantage"])
    with pytest.raises(Refusal, match=f"maximum of {maximum} {units}"):
        game.attack("Ada", "Ogre", weapon="Pistol", distance=maximum + 1)


def test_a_weapons_ranges_can_be_edited(game):
    game.edit("Ada", "weapons", 1000, "Pistol", "maximum")
    game.edit("Ada", "weapons", 900, "Pistol", "effective")
    assert game.attack("Ada", "Ogre", 90, weapon="Pistol", distance=900)["reasons"] == []


def test_only_the_gm_can_overrule_a_refusal_and_the_log_says_so(game):
    shot = {"weapon": "Pistol", "distance": 600}
    for who, remedy in (("Ann", None), ("Gwen", "overrule")):
        with pytest.raises(Refusal) as refused:
            game.attack("Ada", "Ogre", by=who, **shot)
        assert refused.value.remedy == remedy
    with pytest.raises(Forbidden):
        game.attack("Ada", "Ogre", overrule=True, **shot)
    game.attack("Ada", "Ogre", 10, 20, 3, by="Gwen", overrule=True, **shot)
    assert game.lost("Ogre") == 4
    assert "Overruled by the GM" in game.said("Bob")


def test_the_gm_can_add_forgotten_cover_on_the_same_dice(game):
    game.attack("Ada", "Ogre", 1, 7)
    game.amend(picks={"cover": "poor"})
    assert game.lost("Ogre") == 6


@pytest.mark.parametrize(
    ("fields", "lesson"),
    [
        ({"weapon": "Sword", "targets": []}, "Pick a target"),
        ({"weapon": "Sword", "targets": ["Bo", "Ogre"]}, "Pick one target"),
        ({"weapon": "Spoon", "targets": ["Ogre"]}, "no weapon called “Spoon”"),
    ],
)
def test_an_attack_needs_one_target_and_a_weapon(game, fields, lesson):
    with pytest.raises(Refusal, match=lesson):
        game.play("Ada", "percentile_attack", **fields)


def evade_and_wait_for_the_ogre(game):
    game.fight()
    game.act("Ada", "evade")
    game.end_turn(next="Ogre")


@pytest.mark.parametrize(("rule", "dexterity", "stopped"), [(None, 70, 5), ("dexterity", 70, 3), ("dexterity", 45, 0)])
def test_evading_adds_five_or_by_house_rule_the_dexterity_modifier(game, rule, dexterity, stopped):
    if rule:
        game.house_rule("evasion", rule)
    game.edit("Ada", "armour", "light")
    evade_and_wait_for_the_ogre(game)
    game.edit("Ada", "abilities", dexterity, "Dexterity")
    game.attack("Ogre", "Ada", 50, 10)
    assert game.lost("Ada") == 12 - 5 - stopped


def test_an_unseen_attack_is_not_evaded(game):
    evade_and_wait_for_the_ogre(game)
    game.attack("Ogre", "Ada", 50, 6, unseen=True)
    assert game.lost("Ada") == 8


def test_an_evader_who_is_knocked_out_knows_of_no_attack(game):
    evade_and_wait_for_the_ogre(game)
    game.edit("Ada", "shock", True, "body")
    game.attack("Ogre", "Ada", 50, 6)
    assert game.lost("Ada") == 8


def test_evading_lasts_over_the_end_of_the_round_until_the_evaders_next_turn(game):
    game.fight()
    game.end_turn()
    game.act("Bo", "evade")
    game.finish_round()
    assert (game.round, game.active, game.tags("Bo")) == (2, "Ada", ["Evading"])
    game.end_turn()
    assert game.tags("Bo") == []
