"""Bad lines: nothing is lost, nothing is doubled, and the page says how things stand."""

import re

from playwright.sync_api import expect

from tests.api.test_outage import database_broken
from tests.browser.line import Line
from tests.support.clients import Site


def status(person):
    return person.page.locator("#connection")


def test_a_command_sent_during_a_drop_is_delivered_once(gm, ann):
    line = Line(ann)
    line.cut()
    ann.say("Wait for me")
    gm.say("You missed this")
    expect(status(ann)).to_contain_text("1 waiting to send")
    line.mend()
    for person in (gm, ann.is_live()):
        expect(person.entries("Wait for me")).to_have_count(1)
        expect(person.entries("You missed this")).to_have_count(1)
    # Only a page that nothing has changed may claim to be as it was served.
    assert [bool(re.search(r"served=\w", socket.url)) for socket in line.sockets] == [True, False]


def test_a_roll_whose_answer_was_lost_is_not_rolled_again_after_a_reload(gm, ann):
    line = Line(ann)
    line.down = False
    ann.roll("d20 only once")
    expect(gm.entries("only once")).to_have_count(1)
    assert "only once" in ann.page.evaluate("Object.values(localStorage).join()")
    line.mend()
    ann.page.reload()
    ann.is_live().say("Done")
    expect(gm.entries("Done")).to_have_count(1)
    expect(gm.entries("only once")).to_have_count(1)
    assert "only once" not in ann.page.evaluate("Object.values(localStorage).join()")


def test_a_phone_that_wakes_on_a_dead_line_still_delivers_its_tap(gm, ann):
    line = Line(ann)
    line.up = line.down = False
    ann.button("X-Card").click()
    expect(gm.pause).to_be_visible()
    expect(status(ann)).to_have_text("Offline, reconnecting…")
    line.mend()
    line.sockets[-1].close(code=1011)
    expect(ann.is_live().pause).to_be_visible()


def test_a_blocked_socket_is_reported_and_the_page_catches_up_once_it_opens(gm, ann):
    ann.create("Robin Hood", ready=True)
    line = Line(ann)
    line.cut()
    ann.page.reload()
    gm.open("Robin Hood")
    gm.set("Hit points", 7)
    expect(status(ann)).to_contain_text("blocks websockets")
    line.mend()
    expect(ann.page.get_by_role("spinbutton", name="Hit points", exact=True)).to_have_value("7")


def test_someone_who_arrives_during_a_pause_sees_it(gm, ann, person):
    invite = gm.invite
    ann.button("X-Card").click()
    expect(gm.pause).to_be_focused()
    late = person("Late", phone=True).join_by_form(invite)
    expect(late.pause).to_be_visible()
    expect(late.page).to_have_title(re.compile("^Paused"))
    assert late.pause.inner_html() == ann.pause.inner_html()


def test_while_the_database_is_down_everyone_is_told_and_keeps_what_they_typed(person, tmp_path):
    with Site(tmp_path, database_url=f"sqlite:///{tmp_path / 'storytable.db'}") as site:
        gm = person("Greta").found(site.host_link)
        ann = person("Ann", phone=True).join(gm.invite)
        with database_broken(site):
            expect(status(gm)).to_have_text("The server cannot save right now")
            for text in ("First words", "Second words"):
                ann.say(text)
            ann.page.locator("#message").fill("Half a thought")
            expect(status(ann)).to_have_text("The server cannot save right now · 2 waiting to send")
            ann.page.reload()
            expect(status(ann)).to_have_text("The server cannot save right now · 2 waiting to send")
        for each in (gm, ann):
            expect(status(each)).to_have_text("Connected")
            expect(each.entries("words")).to_have_count(2)
        expect(ann.page.locator("#message")).to_have_value("Half a thought")

        site.process.terminate()
        site.process.wait()
        ann.say("Across a restart")
        site.start()
        expect(gm.entries("Across a restart")).to_have_count(1)


def test_a_sheet_that_outlasts_a_drop_stays_and_goes_on_changing(gm, ann):
    ann.create("Robin Hood", ready=True)
    gm.open("Robin Hood")
    line, points = Line(ann), ann.page.get_by_role("spinbutton", name="Hit points", exact=True)
    for value in (7, 5):
        line.cut()
        expect(status(ann)).to_contain_text("Offline")
        line.mend()
        expect(ann.is_live().page.locator("#sheet")).to_have_attribute("hx-morph-skip-children", "")
        gm.set("Hit points", value)
        expect(points).to_have_value(str(value))
