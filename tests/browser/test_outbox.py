"""What waits to be sent outlives its tab, and what cannot be sent is handed back."""

import re

from playwright.sync_api import expect

from tests.browser.line import Line

STORED = "JSON.stringify([localStorage, sessionStorage])"


def offline(person):
    line = Line(person)
    line.cut()
    expect(person.page.locator("#connection")).to_contain_text("Offline")
    return line


def new_tab(person, url):
    person.page = person.context.new_page()
    person.page.on("pageerror", lambda error: person.errors.append(error.stack))
    person.page.goto(url)
    return person.is_live()


def test_messages_from_two_closed_tabs_are_delivered_once_and_in_order(gm, ann):
    url, first = ann.page.url, ann.page
    offline(ann)
    new_tab(ann, url)
    offline(ann)
    second = ann.page
    for ann.page, text in ((first, "Word one"), (second, "Word two"), (first, "Word three")):
        ann.say(text)
    first.close()
    second.close()
    ann.page = ann.context.new_page()
    ann.page.route_web_socket(re.compile("/socket"), lambda socket: socket.close(code=1011))
    ann.page.goto(url)
    ann.say("Word four")
    expect(ann.page.locator("#connection")).to_contain_text("4 waiting to send")
    new_tab(ann, url)
    new_tab(ann, url)
    expect(gm.entries("Word").locator(".said")).to_have_text(["Word one", "Word two", "Word three", "Word four"])
    ann.page.wait_for_function(f"() => !{STORED}.includes('Word')")


def test_a_message_too_old_to_resend_safely_is_handed_back(gm, ann):
    url = ann.page.url
    offline(ann)
    ann.say("See you next week")
    ann.page.close()
    ann.context.add_init_script("const now = Date.now; Date.now = () => now() + 7 * 24 * 3600 * 1000")
    expect(new_tab(ann, url).field("What you were writing")).to_have_value("See you next week")
    ann.button("Send it").click()
    expect(gm.entries("next week")).to_have_count(1)


def test_what_is_anonymous_waits_only_in_its_tab_and_closing_that_asks_first(gm, ann):
    offline(ann)
    ann.go("Table")
    ann.field("The subject").fill("Spiders")
    ann.button("Add anonymously").click()
    assert "Spiders" not in ann.page.evaluate("JSON.stringify(localStorage)")
    names = ann.page.evaluate("Object.keys(sessionStorage).filter((key) => sessionStorage[key].includes('Spiders'))")
    assert [ann.page.locator("body").get_attribute("data-seat") in name for name in names] == [False]
    with ann.page.expect_event("dialog") as asked:
        ann.page.close(run_before_unload=True)
    asked.value.dismiss()


def test_a_roll_that_meets_a_pause_is_handed_back_with_the_reason(gm, ann):
    line = offline(ann)
    ann.roll("d20 sneak")
    gm.button("X-Card").click()
    expect(gm.pause).to_be_visible()
    line.mend()
    notice = ann.page.locator(".toast", has_text=re.compile("was paused.*d20 sneak"))
    expect(notice).to_have_count(1)
    gm.button("Resume").click()
    expect(ann.pause).to_have_count(0)
    expect(gm.entries("sneak")).to_have_count(0)
    expect(ann.field("Dice to roll")).to_have_value("")
    notice.get_by_role("button", name="Send it").click()
    expect(gm.entries("sneak")).to_have_count(1)
