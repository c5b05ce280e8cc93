"""The GM's desk: a big fight by keyboard, second thoughts, and the display."""

import re

from playwright.sync_api import expect


def order(person):
    return person.page.locator("#order .who bdi")


def test_a_fight_of_twenty_runs_from_one_screen_by_keyboard(gm, ann):
    gm.add_opponents("20 x Bandit", 20)
    gm.button("Start the fight").press("Enter")
    keys = gm.page.keyboard

    def press(*sequence):
        for key in sequence:
            keys.press(key)

    expect(gm.acting).to_have_text("Bandit 1")
    press("n")
    # The next keys act on what the GM's own page shows, which can be behind Ann's.
    for each in (ann, gm):
        expect(each.acting).to_have_text("Bandit 2")
    press("j", "Space", "j", "Space", "d", "4", "Enter")
    for name in ("Bandit 3", "Bandit 4"):
        expect(gm.combatant(name)).to_contain_text("2/6")
        expect(ann.combatant(name).locator(".vitals")).to_have_text("Badly hurt")
    expect(gm.page.locator("#undo")).to_contain_text("Undo: Damage or healing")
    press("z")
    expect(ann.combatant("Bandit 3").locator(".vitals")).to_have_text("Unhurt")
    expect(gm.combatant("Bandit 3")).to_contain_text("6/6")
    press("y")
    expect(gm.combatant("Bandit 3")).to_contain_text("2/6")
    expect(ann.combatant("Bandit 3").locator(".vitals")).to_have_text("Badly hurt")
    press("p")
    expect(gm.acting).to_have_text("Bandit 1")
    press("w")
    for each in (ann, gm):
        expect(order(each).last).to_have_text("Bandit 1")
    press("j", "Shift+J")
    for each in (ann, gm):
        expect(order(each).nth(2)).to_have_text("Bandit 3")
    expect(gm.field("Tick Bandit 3")).to_be_focused()
    press("c")
    expect(gm.page.get_by_role("textbox", name="Condition")).to_be_focused()
    keys.type("Frightened")
    press("Tab", "1", "Enter")
    expect(ann.combatant("Bandit 3")).to_contain_text("Frightened")
    expect(gm.field("Tick Bandit 3")).to_be_focused()
    press("v")
    for each in (ann, gm):
        expect(order(each)).to_have_count(19)
    assert "Bandit 3<" not in ann.page.content()
    press("k", "k", "k")
    expect(gm.page.locator("#tracker [data-tick]:focus")).to_be_in_viewport()
    expect(gm.button("Next turn")).to_be_in_viewport()
    for number in (4, *range(5, 21)):
        press("n")
        expect(gm.acting).to_have_text(f"Bandit {number}")
    expect(gm.acting).to_be_in_viewport()
    press("Shift+?")
    expect(gm.page.get_by_text("Previous turn", exact=True)).to_be_visible()


def test_a_saved_encounter_is_started_dragged_timed_and_summed_up(gm, ann):
    ann.create("Robin Hood", ready=True)
    gm.unfold("House rules")
    gm.page.get_by_role("combobox", name="Turn timer").select_option("60")
    gm.add_opponents("3 x wolf", 4)
    gm.page.get_by_role("checkbox", name="Robin Hood is surprised").check()
    gm.unfold("Saved encounters")
    gm.field("Name of the encounter").fill("The pack")
    gm.button("Save").click()
    expect(gm.button("Start The pack")).to_be_visible()
    gm.field("Search the characters").fill("wolf 2")
    expect(gm.page.locator("#roster li:visible")).to_have_count(1)
    gm.button("Start The pack").click()
    expect(ann.combatant("Robin Hood")).to_contain_text("Surprised")
    expect(ann.page.get_by_role("timer")).to_have_text(re.compile(r"0:[345]\d|1:00"))

    handle = gm.combatant("Wolf 3").locator(".initiative")
    handle.drag_to(gm.combatant("Wolf 2"), target_position={"x": 10, "y": 2})
    expect(order(ann)).to_have_text(["Wolf 1", "Wolf 3", "Wolf 2"])
    gm.field("Tick Wolf 2").check()
    gm.unfold("Arrange")
    gm.button("Numbers or words").click()
    expect(ann.combatant("Wolf 2")).to_contain_text("6/6")
    gm.open("Wolf 2")
    gm.sheet_tab("Story").get_by_role("textbox", name="Private note").fill("Really a druid")
    gm.unfold("End the fight")
    gm.button("End it").click()
    expect(ann.entries("The fight ended in round 1")).to_contain_text("Robin Hood")
    gm.page.reload()
    expect(gm.sheet_tab("Story").get_by_role("textbox", name="Private note")).to_have_value("Really a druid")
    assert "druid" not in ann.page.content()


def test_a_player_is_told_on_deck_and_up_and_ends_their_own_turn(gm, ann):
    ann.create("Wren")
    ann.set("Awareness", -20)
    for aptitude in ("Combat", "Dexterity"):
        ann.set(aptitude, -20)
    ann.go("Table")
    ann.unfold("When it is your turn")
    ann.page.evaluate(
        "() => { window.tones = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++ }"
    )
    ann.page.get_by_role("checkbox", name="Play a sound").check()
    gm.add_opponents("Wolf", 2)
    gm.button("Start the fight").click()
    expect(ann.page).to_have_title(re.compile("^On deck"))
    tones = ann.page.evaluate("tones")
    gm.button("Next turn").click()
    expect(ann.page).to_have_title(re.compile("^Your turn"))
    assert ann.page.evaluate("tones") > tones
    ann.page.get_by_role("button", name="You’re up").click()
    ann.button("End my turn").click()
    expect(gm.page.locator("#tracker h3")).to_have_text("Round 2")


def test_the_gm_amends_a_card_and_it_keeps_its_dice(gm, ann):
    ann.create("Robin Hood", ready=True)
    ann.stat("Combat").click()
    gm.unfold("Amend")
    gm.page.locator("#log").get_by_role("combobox", name="Difficulty").select_option("extreme")
    gm.button("Play it again on the same dice").click()
    old, new = ann.entries("Amended below"), ann.entries("Combat (Extreme)")
    expect(new).to_have_count(1)
    assert new.locator(".die").all_text_contents() == old.locator(".die").all_text_contents()
    assert int(new.locator(".total").text_content()) == int(old.locator(".total").text_content()) - 4


def test_the_display_shows_only_what_is_public_until_it_is_revoked(gm, ann):
    gm.unfold("A display for a TV")
    gm.button("Make a display link").click()
    screen = gm.context.new_page()
    screen.on("pageerror", lambda error: gm.errors.append(error.stack))
    screen.goto(gm.field("Display link").input_value())
    gm.button("Done").click()
    gm.roll("d20 a secret", "GM only")
    gm.add_opponents("Wolf", 1)
    gm.button("Start the fight").click()
    expect(screen.locator("#tracker .combatant")).to_contain_text("Unhurt")
    assert "a secret" not in screen.locator("body").text_content()
    expect(screen.get_by_role("button", name="X-Card")).to_have_count(0)
    ann.button("X-Card").click()
    expect(screen.get_by_role("alertdialog")).to_be_visible()
    gm.button("Resume").click()
    gm.go("Table")
    gm.field("Manage Display").click()
    gm.button("Revoke the link").click()
    expect(screen.get_by_role("alert")).to_contain_text("no longer works")


def test_damage_lands_where_it_was_aimed_whatever_happens_meanwhile(gm, ann):
    ann.create("Wren")
    ann.set("Combat", 9)
    gm.add_opponents("2 x Wolf", 3)
    gm.button("Start the fight").click()
    gm.field("Tick Wolf 2").check()
    gm.field("Amount").fill("4")
    ann.go("Fight")
    ann.button("End my turn").click()
    expect(gm.acting).to_have_text("Wolf 1")
    gm.button("Damage").dblclick(delay=80)
    gm.say("That is all")
    expect(gm.entries("That is all")).to_have_count(1)
    expect(gm.entries("Hit points")).to_have_text([re.compile("Wolf 2: Hit points 6 → 2")])
