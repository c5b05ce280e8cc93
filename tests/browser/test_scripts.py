"""What the table page downloads, and what works without the modules that load on demand."""

from playwright.sync_api import expect

from tests.browser.line import Line

BUDGET = 45_000
DOWNLOADED = """() => performance.getEntriesByType("resource")
  .filter(({ name }) => name.endsWith(".js")).map(({ name, encodedBodySize }) => [name, encodedBodySize])"""
NAMED = "[...document.querySelectorAll('script[src], link[rel=modulepreload]')].map((tag) => tag.src ?? tag.href)"
COUNT_TONES = """window.tones = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { tones += 1; start.call(this, at); }"""


def downloaded(person):
    """The bytes of each script, as the server sent it."""
    person.page.wait_for_load_state("networkidle")
    return dict(person.page.evaluate(DOWNLOADED))


def test_a_players_first_visit_finds_every_script_in_the_page(ann):
    """A module that only another module names would cost a round trip more."""
    assert set(downloaded(ann)) == set(ann.page.evaluate(NAMED))


def test_the_scripts_are_within_their_budget_as_served(gm, ann):
    assert 10_000 < sum(downloaded(gm).values()) <= BUDGET
    ann.create("Robin Hood", ready=True)
    gm.add_opponents("Wolf", 2)
    gm.button("Start the fight").click()
    expect(ann.combatant("Wolf")).to_be_visible()
    assert 10_000 < sum(downloaded(ann).values()) <= BUDGET


def test_the_x_card_the_pause_and_the_outbox_need_no_module_on_demand(gm, ann):
    named = gm.page.evaluate(NAMED)
    for each in (gm, ann):
        each.page.route(lambda url: url.endswith(".js") and url not in named, lambda route: route.abort())
    line = Line(ann)
    gm.page.reload()
    gm.is_live()

    line.cut()
    ann.say("Held in the outbox")
    ann.button("X-Card").click()
    expect(gm.pause).to_be_visible()
    line.mend()
    expect(ann.pause).to_be_visible()
    gm.button("Resume").click()
    expect(ann.pause).to_be_hidden()
    expect(gm.entries("Held in the outbox")).to_have_count(1)


def test_alerts_load_when_one_is_switched_on_and_on_later_visits(gm, ann):
    ann.page.add_init_script(COUNT_TONES)
    ann.go("Table")
    ann.unfold("When it is your turn")
    with ann.page.expect_response("**/seats/alerts.js"):
        ann.field("Play a sound").check()
    ann.page.reload()
    assert any(url.endswith("/seats/alerts.js") for url in downloaded(ann.is_live()))
    gm.button("X-Card").click()
    ann.page.wait_for_function("() => tones === 2")
