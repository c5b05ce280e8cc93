"""The choices that the rules leave to the GM, made on the page."""

import pytest
from playwright.sync_api import expect

HERO = "Captain Oda Marsh"


@pytest.fixture
def gm(server, person):
    return person("Greta").found(server.host_link, game="Percentile")


def test_a_saved_encounter_is_fought_ended_side_by_side_and_played_again(gm, ann, person):
    ann.create(HERO, ready=True)
    gm.add_opponents("2 x Bandit", 3)
    gm.unfold("Saved encounters")
    gm.field("Name of the encounter").fill("Ambush")
    gm.page.keyboard.press("Enter")
    expect(gm.button("Start Ambush")).to_be_visible()
    person("Bob").join(gm.invite).create("Latecomer")
    gm.button("Start Ambush").click()
    expect(gm.combatant("Latecomer")).to_be_visible()

    gm.damage(HERO, 99)
    gm.damage("Bandit 1", 99)
    gm.damage("Latecomer", 6)
    expect(gm.page.locator("#asks")).to_contain_text("Against shock to Body")
    gm.unfold("End the fight")
    gm.page.get_by_label("Party, if dying or in shock").select_option(label="They recover")
    gm.page.get_by_label("Opponents, if dying or in shock").select_option(label="Stabilise them")
    gm.button("End it").click()
    summary = ann.entries("The fight ended")
    for outcome in ("Latecomer’s Constitution save", "Recovers", "Incapacitated, Stable"):
        expect(summary).to_contain_text(outcome)
    expect(gm.page.locator("#asks .ask")).to_have_count(0)

    gm.unfold("Saved encounters")
    gm.button("Start Ambush").click()
    expect(ann.combatant("Bandit 1")).to_contain_text("Unhurt")


def test_the_gm_picks_a_stat_for_those_who_lack_the_skill(gm, ann, person):
    ann.create(HERO, ready=True)
    bob = person("Bob").join(gm.invite)
    bob.create("Novice")
    gm.go("Desk")
    gm.unfold("Ask for a roll")
    gm.page.get_by_label("On what").select_option("Leadership")
    gm.page.get_by_label("Anyone without it rolls").select_option("Charisma")
    gm.button("Ask").click()
    expect(ann.page.locator("#asks")).to_contain_text(f"{HERO}: Leadership")
    expect(bob.page.locator("#asks")).to_contain_text("Novice: Charisma")
    expect(bob.page.locator("#asks")).to_contain_text("In place of Leadership")


def test_the_gm_says_that_evading_counts_against_a_hidden_attacker(gm, ann):
    ann.create(HERO, ready=True)
    gm.create("Lurker")
    gm.go("Fight")
    gm.button("Start the fight").click()
    ann.go("Fight")
    ann.unfold("Move, evade, aid or effect")
    ann.button("Evade").click()
    expect(gm.combatant(HERO)).to_contain_text("Evading")
    gm.open("Lurker")
    sheet = gm.page.locator("#sheet")
    gm.unfold("Attack and other moves")
    sheet.get_by_role("checkbox", name=HERO).check()
    for fold in ("Move, evade, aid or effect", "Effect of a success"):
        sheet.locator("summary", has_text=fold).click()
    effect = sheet.locator('form[data-command="percentile_effect"]')
    effect.get_by_label("Evading counts").select_option(label="Even if unseen")
    # A modifier above 0, so that every roll has something for evading to take off.
    effect.get_by_label("Effect of").select_option("Power")
    gm.set("Power", 80)
    gm.sheet_tab("Stat block")
    effect.get_by_role("button", name="Roll the effect").click()
    expect(gm.entries("Effect of Power")).to_contain_text("5 [evading]")
