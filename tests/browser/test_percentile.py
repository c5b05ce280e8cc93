"""Percentile through the page alone. The dice are real, so nothing here depends on how they fall."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def gm(server, person):
    return person("Greta").found(server.host_link, game="Percentile")


def form(person, command):
    return person.page.locator(f'form[data-command="{command}"]:visible')


def choose(scope, **picks):
    for name, option in picks.items():
        scope.locator(f'select[name="{name}"], select[name="picks.{name}"]').select_option(option)


def press(scope, name):
    scope.get_by_role("button", name=re.compile(f"^{name}")).click()


def attack(person, target, weapon, chance):
    person.field(f"Tick {target}").check()
    attacking = form(person, "percentile_attack")
    choose(attacking, weapon=weapon)
    expect(attacking.get_by_role("button", name="Attack")).to_contain_text(chance)
    press(attacking, "Attack")
    expect(person.page.locator("#acting")).to_contain_text("Action used")


def test_a_whole_fight_with_one_player_on_each_die(gm, ann, person):
    bob = person("Bob", phone=True).join(gm.invite)
    ann.create("Sparrow", ready=True)
    bob.create("Captain Oda Marsh", ready=True)
    bob.sheet_tab("Stats").get_by_label("Die for checks").select_option("d20")
    # No hit of this fight can take half of a pool of 200, so no die can bring on a shock.
    bob.set("Maximum Body", 200)
    gm.create("Ogre")
    gm.set("Maximum Body", 200)
    gm.go("Fight")
    gm.page.locator("#picks").get_by_role("checkbox", name="Ogre", exact=True).check()
    gm.button("Start the fight").click()
    for player in (ann, bob):
        player.go("Fight")

    expect(bob.acting).to_have_text("Sparrow")
    expect(bob.button("Ogre goes next")).to_have_count(0)
    attack(ann, "Ogre", "Crossbow", "80%")
    ann.button("Ogre goes next").click()
    expect(gm.acting).to_have_text("Ogre")
    attack(gm, "Captain Oda Marsh", "Unarmed", "50%")
    gm.button("Next turn").click()
    attack(bob, "Ogre", "Cutlass", "75%")
    bob.button("End my turn").click()

    expect(ann.page.locator("#tracker h3")).to_have_text("Round 2")
    ann.unfold("Move, evade, aid or effect")
    ann.button("Evade").click()
    expect(gm.combatant("Sparrow")).to_contain_text("Evading")
    ann.button("Captain Oda Marsh goes next").click()
    bob.field("Tick Ogre").check()
    bob.unfold("Attack options")
    choose(form(bob, "percentile_attack"), special="Prone")
    expect(form(bob, "percentile_attack").locator("output")).to_have_text("Special attack, Prone: disadvantage")
    attack(bob, "Ogre", "Cutlass", "56.25%")
    bob.button("End my turn").click()

    expect(gm.acting).to_have_text("Ogre")
    gm.field("Amount").fill("200")
    gm.button("Damage").click()
    for each in (gm, ann):
        expect(each.combatant("Ogre")).to_contain_text("Dying")
    expect(ann.combatant("Ogre")).not_to_contain_text("200")
    gm.unfold("End the fight")
    gm.button("End it").click()
    expect(bob.page.locator("#tracker")).to_contain_text("No fight right now")

    expect(ann.entries("Crossbow at Ogre").locator(".lead .d100")).to_have_count(1)
    expect(ann.entries("Cutlass at Ogre").locator(".lead .d20")).to_have_count(3)
    expect(gm.entries("Unarmed at Captain").locator(".lead .die")).to_have_count(1)
    expect(ann.entries("Unarmed at Captain").locator(".lead .die")).to_have_count(0)
    expect(ann.entries("The fight ended in round 2")).to_contain_text("Incapacitated, Stable")


def add(person, fold, typed, listed=None):
    person.unfold(fold)
    adding = person.page.locator("details[open]", has=person.page.locator("summary", has_text=fold))
    adding.get_by_label("Name to add").fill(typed)
    if listed:
        expect(adding.locator(".listed:visible")).to_have_text([listed])
    adding.get_by_role("button", name=listed or "Add", exact=True).click()
    expect(person.page.locator(f'#sheet [data-key="{listed or typed}"]').first).to_be_attached()
    adding.locator("summary").click()


def build_a_hero(ann):
    ann.create("Mira")
    ann.button("Raise Constitution").click()
    expect(ann.page.locator(".builder > summary")).to_contain_text("Body 11")
    ann.page.locator(".builder > summary").click()
    add(ann, "Add a skill", "first a", listed="First Aid")
    add(ann, "Add a weapon or attack", "longb", listed="Longbow")
    ann.unfold("Longbow")
    ann.page.locator(".weapon").get_by_label("Rolled with").select_option("Dexterity")
    ann.page.locator(".weapon").get_by_label("Weight").select_option("heavy")
    expect(ann.page.locator(".weapon > summary")).to_contain_text("1d10+4 Body · 750 to 1200 feet")
    add(ann, "Add an item", "Clover")
    ann.set("Luck Points in Clover", 3)


def work_on_a_task(gm, ann):
    gm.go("Desk")
    gm.unfold("Start an extended task")
    gm.field("The task").fill("Mend the mast")
    gm.button("Start the task").click()
    ann.unfold("Mend the mast")
    work = form(ann, "percentile_work")
    ann.unfold("Difficulty, resistance and Luck")
    choose(work, stat="Strength", luck_from="Clover")
    expect(work.get_by_role("button", name="With Luck")).to_contain_text("75%")
    press(work, "With Luck")
    expect(ann.field("Luck Points in Clover")).to_have_value("2")
    expect(gm.page.locator("#clock")).to_have_text("Day 1, 0:01:00")
    gm.button("Close Mend the mast").click()


def oppose_and_affect(gm, ann):
    gm.create("Ogre")
    gm.set("Maximum Mind", 200)
    gm.sheet_tab("More").get_by_label("Players know of it").select_option("shown")
    expect(ann.page.locator("#roster")).to_contain_text("Ogre")
    gm.unfold("Opposed roll")
    for name in ("Mira", "Ogre"):
        form(gm, "oppose").get_by_label(name).select_option("Strength")
    gm.button("Roll against each other").click()
    expect(ann.entries("wins the opposed roll")).to_have_count(1)

    ann.unfold("Attack and other moves")
    ann.page.locator("#sheet").get_by_role("checkbox", name="Ogre").check()
    ann.unfold("Move, evade, aid or effect")
    ann.unfold("Effect of a success")
    choose(form(ann, "percentile_effect"), stat="First Aid", pool="mind")
    ann.button("Roll the effect").click()
    expect(gm.entries("Effect of First Aid")).to_contain_text("Mind 200 →")
    gm.entries("Effect of First Aid").get_by_text("Amend").click()
    choose(form(gm, "amend_roll"), shock_save="Power")
    gm.button("Play it again on the same dice").click()
    expect(ann.entries("Amended by the GM")).to_have_count(1)


def give_aid(gm, ann):
    gm.set("Body", 0)
    expect(gm.page.locator("#sheet .identity")).to_contain_text("Dying")
    ann.page.locator("#sheet").get_by_role("checkbox", name="Ogre").check()
    ann.unfold("Stabilise someone dying")
    aid = form(ann, "percentile_aid")
    choose(aid, luck_from="Clover")
    expect(aid.get_by_role("button", name="Stabilise")).to_contain_text("35%")
    press(aid, "With Luck")
    expect(ann.field("Luck Points in Clover")).to_have_value("1")


def save_against_a_condition(gm, ann):
    gm.open("Mira")
    gm.sheet_tab("More")
    gm.button("Blinded").click()
    gm.button("Call for the save").click()
    prompt = form(ann, "answer_ask")
    expect(prompt).to_contain_text("Against being Blinded")
    press(prompt, "Roll 55%")
    expect(ann.entries("Mira’s Constitution save")).to_contain_text(re.compile("(Still|No longer) Blinded"))


def rest_and_read(gm, ann):
    ann.set("Mind", 9)
    expect(gm.entries("Mind 10 → 9")).to_have_count(1)
    gm.unfold("Rest")
    form(gm, "rest").get_by_role("button", name="Rest").click()
    expect(ann.entries("A rest of 8 hours")).to_contain_text("Mind 9 → 10")
    ann.go("Desk")
    ann.unfold("The rules of Percentile")
    ann.field("Search the rules").fill("gauss")
    expect(ann.page.locator(".topic:visible")).to_contain_text("5,000 feet")


def test_every_other_form(gm, ann):
    build_a_hero(ann)
    for scene in (work_on_a_task, oppose_and_affect, give_aid, save_against_a_condition, rest_and_read):
        scene(gm, ann)
