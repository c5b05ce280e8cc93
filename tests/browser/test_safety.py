"""The pause and the safety toolkit on the page."""

import re
import sys

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.support.server import Server


class HastyServer(Server):
    program = (sys.executable, "-m", "tests.safety.hasty_server")


def covered(person):
    return person.page.locator("#log").evaluate(
        "log => { const { x, y, width, height } = log.parentNode.getBoundingClientRect();"
        " return document.elementFromPoint(x + width / 2, y + height / 2).closest('#paused') !== null }"
    )


def test_the_card_is_tapped_by_keyboard_or_slash_x_and_a_further_tap_holds_resume(gm, ann):
    ann.field("Message").fill("I was about to say")
    ann.page.keyboard.press("Alt+KeyX")
    expect(gm.button("Resume")).to_be_enabled()
    ann.button("X-Card").click()
    expect(gm.button("Resume")).to_be_disabled()
    gm.button("Resume").click()
    expect(ann.field("Message")).to_be_focused()
    expect(ann.field("Message")).to_have_value("I was about to say")
    ann.say("/x no needles")
    expect(gm.pause.locator(".notes")).to_have_text("no needles")
    expect(gm.entries("needles")).to_have_count(0)


def test_people_talk_inside_the_pause_and_the_gm_removes_its_cause(gm, ann, person):
    bob = person("Bob", phone=True).join(gm.invite)
    bob.say("Something too grim")
    expect(ann.entries("too grim")).to_have_count(1)
    ann.button("X-Card").click()
    ann.button("Rewind").click()
    bob.field("Say something during the pause").fill("Sorry, all")
    bob.button("Say it").click()
    for each in (gm, ann, bob):
        expect(each.pause).to_contain_text("Sorry, all")
        expect(each.pause.locator(".notes")).to_have_text("Rewind")
        assert "too grim" not in each.pause.text_content()
        assert covered(each)
    gm.button("Look behind the pause").click()
    gm.entries("too grim").get_by_role("button", name="Delete").click()
    gm.button("Delete it").click()
    expect(ann.entries("too grim")).to_have_count(0)
    assert (covered(gm), covered(ann)) == (False, True)
    gm.button("Resume").click()
    expect(bob.pause).to_have_count(0)


def test_a_newcomer_is_introduced_once_and_can_use_the_whole_toolkit(gm, ann):
    expect(ann.page.get_by_text("You may also leave at any time")).to_be_visible()
    ann.button("Got it").click()
    ann.page.reload()
    expect(ann.is_live().page.get_by_text("John Stavropoulos")).to_be_hidden()

    ann.go("Table")
    ann.field("The subject").fill("Spiders")
    ann.page.get_by_role("checkbox", name="Show it now").check()
    ann.button("Add anonymously").click()
    expect(gm.page.locator("#toolkit li")).to_have_text("Line Spiders")

    ann.button("Ask for a check-in").click()
    gm.button("Yellow: ease off").click()
    expect(gm.button("Yellow: ease off")).to_be_hidden()
    expect(ann.button("Yellow: ease off")).to_be_visible()

    gm.button("Collect stars and wishes").click()
    ann.field("Your star or wish").fill("The bell")
    ann.button("Give it").click()
    expect(ann.page.get_by_text("Kept until")).to_be_visible()
    gm.button("Read them out").click()
    expect(ann.entries("Star: The bell")).to_have_count(1)


def test_a_note_that_a_resume_cuts_short_stays_anonymous(gm, ann):
    ann.field("Message").click()
    ann.page.keyboard.press("Alt+KeyX")
    ann.field("Anonymous note").press_sequentially("No more ")
    gm.button("Resume").click()
    expect(ann.field("What you were writing")).to_be_focused()
    ann.page.keyboard.type("drowning\n")
    ann.button("Pause again with this note").click()
    expect(gm.pause.locator(".notes")).to_have_text("No more drowning")
    expect(gm.entries("drowning")).to_have_count(0)


def test_the_card_is_on_the_print_page_too(gm, ann):
    ann.page.goto(f"{ann.page.url}/print")
    ann.button("X-Card").click()
    expect(gm.pause).to_be_visible()
    expect(ann.page.get_by_role("status")).to_have_text("The table is paused.")
    audit(ann)


def test_a_gm_on_a_phones_fight_tab_is_told_of_each_result_until_they_have_seen_it(person, tmp_path):
    with HastyServer(tmp_path) as server:
        gm = person("Greta", phone=True).found(server.host_link)
        ann = person("Ann").join(gm.invite)
        gm.button("Collect stars and wishes").click()
        gm.go("Fight")
        ann.go("Table")
        ann.button("Ask for a check-in").click()
        ann.button("Yellow: ease off").click()
        told = gm.page.locator(".announcement:visible")
        expect(told).to_contain_text("came back yellow")
        gm.page.reload()
        expect(told).to_be_in_viewport(ratio=1)
        audit(gm, "#questions")
        told.get_by_role("button", name="Seen").click()

        gm.button("Read them out").click()
        told.get_by_role("button", name="Read them").click()
        expect(gm.entries("There were none")).to_be_in_viewport()

        ann.field("The subject").fill("Spiders")
        ann.button("Add anonymously").click()
        told.get_by_role("button", name="Look").click()
        expect(gm.page.locator("#toolkit li", has_text="Spiders")).to_be_in_viewport()
        gm.page.reload()
        expect(gm.is_live().page.locator(".announcement")).to_have_count(3)
        expect(told).to_have_count(0)


def test_taking_a_line_off_asks_first_and_tells_the_table_which(gm, ann):
    ann.go("Table")
    ann.field("The subject").fill("Spiders")
    ann.page.get_by_role("checkbox", name="Show it now").check()
    ann.button("Add anonymously").click()
    gm.button("Take Spiders off the list").click()
    expect(gm.page.locator(".toast")).to_contain_text("Take the line “Spiders” off the list?")
    expect(ann.page.locator("#toolkit li")).to_have_count(1)
    gm.button("Take it off").click()
    expect(ann.page.get_by_text("Greta took the line “Spiders” off the list.")).to_be_visible()


def test_a_check_in_counts_down_and_can_be_answered_in_a_pause(gm, ann):
    gm.button("Ask for a check-in").click()
    ann.button("X-Card").click()
    expect(ann.pause.get_by_role("timer")).to_have_text(re.compile(r"0:[1-4]\d"))
    ann.button("Yellow: ease off").click()
    expect(ann.pause.get_by_text("Your answer counted")).to_be_visible()
    expect(gm.pause.get_by_text("Your answer counted")).to_be_hidden()
    gm.button("Resume").click()
    expect(ann.pause).to_have_count(0)
    expect(ann.page.get_by_text("Your answer counted")).to_be_visible()
    expect(gm.button("Green: fine")).to_be_visible()


def talk(person, text):
    person.field("Say something during the pause").fill(text)
    person.page.keyboard.press("Enter")


def test_each_pause_shows_only_its_own_talk(gm, ann):
    gm.button("X-Card").click()
    talk(ann, "Old talk")
    expect(gm.pause).to_contain_text("Old talk")
    gm.button("Resume").click()
    expect(ann.pause).to_have_count(0)
    gm.button("X-Card").click()
    talk(ann, "New talk")
    expect(gm.pause.locator(".said")).to_have_text(["New talk"])
    ann.page.reload()
    talk(gm, "More talk")
    expect(ann.pause).to_contain_text("More talk")
    expect(ann.pause).not_to_contain_text("Old talk")


def test_the_pause_fits_a_phone_and_keeps_new_talk_in_view(gm, person):
    bob = person("Bob", phone=True).join(gm.invite)
    gm.button("X-Card").click()
    for number in range(10):
        talk(gm, f"Remark {number}")
    expect(bob.pause.get_by_text("Remark 9")).to_be_in_viewport(ratio=0.9)
    expect(bob.field("Say something during the pause")).to_be_in_viewport(ratio=0.9)
    lines = """button => { const range = new Range(); range.selectNodeContents(button);
        return range.getClientRects().length }"""
    assert [bob.button(wish).evaluate(lines) for wish in ("Skip this", "Fade out", "Rewind", "Take a break")] == [1] * 4
    audit(bob, "#paused")
