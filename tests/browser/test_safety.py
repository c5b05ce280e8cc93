"""The pause and the safety toolkit on the page."""

from playwright.sync_api import expect

from tests.browser.audit import audit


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
