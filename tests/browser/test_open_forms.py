"""Forms stay open while others act. They must follow the table, and nothing picked in them may outlive its use."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.slow_line import SlowLine


def form(person, command):
    return person.page.locator(f'form[data-command="{command}"]:visible')


def press(scope, name):
    scope.get_by_role("button", name=re.compile(f"^{name}")).click()


def fight(gm, opponents, ticked):
    gm.add_opponents(opponents, ticked)
    gm.button("Start the fight").click()
    expect(gm.acting).to_be_visible()


@pytest.fixture
def percentile(server, person):
    """Sparrow is the quickest, so Ann acts first."""
    gm = person("Greta").found(server.host_link, game="Percentile")
    ann = person("Ann").join(gm.invite)
    ann.create("Sparrow", ready=True)
    fight(gm, "2 x Ogre", 3)
    ann.go("Fight")
    return gm, ann


def test_an_open_rest_form_follows_the_table_and_keeps_what_was_entered(gm, ann, person):
    ann.create("Robin Hood", ready=True)
    ann.create("Sherlock Holmes", ready=True)
    ann.create("Wren")
    SlowLine(gm, 0.3)
    gm.go("Desk")
    gm.unfold("Rest")
    resting = form(gm, "rest").get_by_role("group", name="Who rests")
    resting.get_by_label("Sherlock Holmes").uncheck()
    hours = form(gm, "rest").get_by_label("Hours")
    hours.fill("3")

    ann.open("Robin Hood")
    ann.unfold("Delete this character")
    ann.page.locator("#sheet").get_by_role("button", name="Delete", exact=True).click()
    ann.open("Wren")
    ann.set("Hit points", 0)

    expect(form(gm, "rest")).to_contain_text("Stabilise")
    expect(resting.get_by_role("checkbox")).to_have_count(2)
    expect(resting.get_by_label("Sherlock Holmes")).not_to_be_checked()
    expect(resting.get_by_label("Wren")).to_be_checked()
    expect(hours).to_have_value("3")
    expect(hours).to_be_focused()
    press(form(gm, "rest"), "Rest")
    expect(ann.page.locator("#clock")).to_have_text("Day 1, 3:00:00")


def test_a_form_in_a_panel_that_was_out_of_sight_catches_up(gm, ann):
    gm.go("Desk")
    gm.unfold("Ask for a roll")
    expect(form(gm, "ask_for_roll")).to_contain_text("Nobody yet")
    gm.go("Journal")
    ann.create("Robin Hood", ready=True)
    expect(gm.page.locator("#roster")).to_contain_text("Robin Hood")
    gm.go("Desk")
    expect(form(gm, "ask_for_roll").get_by_label("Robin Hood")).to_be_checked()


def test_a_sheets_attack_form_follows_new_foes_and_changed_stats(gm, ann):
    ann.create("Robin Hood", ready=True)
    SlowLine(ann, 0.3)
    ann.unfold("Attack and other moves")
    attack = ann.page.locator("#sheet .attack")
    attack.get_by_label("Weapon", exact=True).select_option("Fists")
    expect(attack.get_by_role("button", name="With Luck")).to_have_count(0)

    fight(gm, "Bandit", 2)
    gm.open("Robin Hood")
    gm.set("Luck", 9)

    ann.go("Sheets")
    ann.page.locator("#sheet").get_by_role("group", name="Targets").get_by_label("Bandit").check()
    expect(attack).to_contain_text("Target: Bandit")
    expect(attack.get_by_role("button", name="With Luck")).to_be_visible()
    expect(attack.get_by_label("Weapon", exact=True)).to_have_value("Fists")


def test_cover_and_a_special_attack_are_for_one_attack(percentile):
    gm, ann = percentile
    attack = form(ann, "percentile_attack")
    ann.field("Tick Ogre 1").check()
    ann.unfold("Attack options")
    attack.get_by_label("Weapon", exact=True).select_option("Unarmed")
    attack.get_by_label("Special attack").select_option("Prone")
    attack.get_by_label("Cover").select_option(index=1)
    press(attack, "Attack")
    expect(gm.entries("Sparrow").last).to_contain_text("Prone")
    expect(attack.get_by_label("Special attack")).to_have_value("")
    expect(attack.get_by_label("Cover")).to_have_value("none")
    expect(attack.get_by_label("Weapon", exact=True)).to_have_value("Unarmed")


def test_a_target_lasts_one_turn_whoever_ends_it(percentile):
    gm, ann = percentile
    ann.field("Tick Ogre 1").check()
    expect(form(ann, "percentile_attack")).to_contain_text("Target: Ogre 1")
    for acting in ("Ogre 1", "Ogre 2", "Sparrow"):
        gm.button("Next turn").click()
        expect(gm.acting).to_have_text(acting)
    ann.field("Tick Ogre 2").check()
    expect(ann.page.locator("#tracker [data-tick]:checked")).to_have_count(1)
    expect(form(ann, "percentile_attack")).to_contain_text("Target: Ogre 2")


def test_the_gms_unused_ticks_outlast_a_players_turn(percentile):
    gm, ann = percentile
    gm.field("Tick Ogre 2").check()
    ann.button("Ogre 1 goes next").click()
    expect(gm.acting).to_have_text("Ogre 1")
    expect(gm.field("Tick Ogre 2")).to_be_checked()


def test_an_amount_typed_first_hurts_only_whoever_is_ticked_after(gm):
    fight(gm, "2 x Bandit", 2)
    gm.button("Damage").click()
    expect(gm.field("Amount")).to_be_focused()
    gm.field("Amount").fill("2")
    gm.field("Tick Bandit 2").check()
    gm.button("Damage").click()
    expect(gm.combatant("Bandit 2")).to_contain_text("4/6")
    expect(gm.combatant("Bandit 1")).to_contain_text("6/6")


def test_an_encounter_saved_after_a_fight_has_only_what_is_ticked_now(gm):
    fight(gm, "Bandit", 1)
    gm.field("Hidden").check()
    gm.field("Opponents to add").fill("Ghost")
    gm.page.keyboard.press("Enter")
    expect(gm.combatant("Ghost")).to_be_visible()
    expect(gm.field("Hidden")).not_to_be_checked()
    gm.unfold("End the fight")
    gm.button("End it").click()
    expect(gm.button("Start the fight")).to_be_visible()
    gm.add_opponents("Wolf", 1)
    gm.unfold("Saved encounters")
    gm.field("Name of the encounter").fill("Ambush")
    gm.button("Save").click()
    expect(gm.page.locator("#saved-fold .spread .hint")).to_have_text("Wolf")
    gm.button("Start the fight").click()
    expect(gm.acting).to_have_text("Wolf")


def test_every_tap_of_a_stepper_counts_on_a_slow_line(ann):
    ann.create("Wren")
    SlowLine(ann, 0.3)
    for _ in range(4):
        ann.button("Raise Combat").click()
    ann.button("Lower Combat").click()
    ann.say("Done")
    expect(ann.entries("Done")).to_be_visible()
    expect(ann.page.locator("#sheet").get_by_role("spinbutton", name="Combat", exact=True)).to_have_value("3")


def test_enter_in_the_skill_search_takes_the_match(server, person):
    gm = person("Greta").found(server.host_link, game="Percentile")
    gm.create("Wren")
    gm.unfold("Add a skill")
    search = gm.field("Name to add")
    search.fill("steal")
    search.press("Enter")
    expect(gm.stat("Stealth")).to_be_visible()
    search.fill("Zither tuning")
    search.press("Enter")
    expect(gm.stat("Zither tuning")).to_be_visible()
    search.fill("Swim")
    gm.button("Add as typed").click()
    expect(gm.page.locator("#sheet").get_by_role("spinbutton", name="Swim", exact=True)).to_be_visible()


def test_a_chance_that_arrives_after_its_button_has_gone_is_dropped(gm, ann):
    """The `person` fixture fails the test on a page error."""
    fight(gm, "2 x Bandit", 2)
    gm.open("Bandit 1")
    gm.set("Luck", 9)
    gm.go("Fight")
    held = []
    gm.page.route("**/preview", lambda route: held.append(route))
    lucky = form(gm, "fast_attack").get_by_role("button", name="With Luck")
    with gm.page.expect_request(lambda request: '"luck":true' in (request.post_data or "")):
        gm.field("Tick Bandit 2").check()
    gm.set("Luck", 0)
    expect(lucky).to_have_count(0)
    gm.page.unroute("**/preview")
    expect(form(gm, "fast_attack").get_by_role("button", name="Attack")).to_contain_text("%")


def test_a_refusal_is_a_sentence_beside_its_field(gm):
    fight(gm, "3 x Bandit", 3)
    for name in ("Bandit 3", "Bandit 2"):
        gm.field(f"Tick {name}").check()
    attack = form(gm, "fast_attack")
    expect(attack).to_contain_text("Targets: Bandit 3, Bandit 2")
    gm.unfold("Attack options")
    split = attack.get_by_label("Split among targets")
    split.fill("2-1")
    # The preview says it too, which moves the field down.
    expect(attack.locator("output")).to_contain_text("whole number")
    press(attack, "Attack")
    refusal = gm.page.locator(".toast", has_text="Each part of “Split (such as 2:1)” must be a whole number.")
    field, box = split.bounding_box(), refusal.bounding_box()
    assert 0 <= box["y"] - field["y"] - field["height"] < 20
    expect(split).to_have_value("2-1")

    gm.open("Bandit 1")
    gm.set("Hit points", 2.5)
    expect(gm.page.locator(".toast", has_text="Hit points must be a whole number.")).to_be_visible()


def test_a_message_that_goes_ahead_after_a_question_leaves_its_box(gm, ann, person):
    bo = person("Bo").join(gm.invite)
    ann.say("/w gm, Bo you both hear it")
    expect(ann.field("Message")).to_have_value("/w gm, Bo you both hear it")
    ann.button("Go ahead").click()
    expect(bo.entries("you both hear it")).to_have_count(1)
    expect(ann.field("Message")).to_have_value("")
