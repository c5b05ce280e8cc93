"""Getting to a seat, keeping it and losing it."""

import gzip

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.support.server import Server


def own_seat(person):
    return person.page.locator("#seats li", has_text="you").locator("bdi")


def test_coming_back_lands_in_the_same_seat_and_a_personal_link_moves_it(gm, ann, person):
    ann.page.goto(gm.invite)
    expect(own_seat(ann)).to_have_text("Ann")
    ann.go("Table")
    ann.unfold("Use this seat on another device")
    phone = person("Ann’s phone", phone=True)
    phone.page.goto(ann.field("Personal link").input_value())
    phone.button("Continue as Ann").click()
    phone.is_live().say("From the sofa")
    expect(gm.entries("From the sofa").locator(".author")).to_have_text("Ann")


def test_the_gm_reissues_a_link_and_then_removes_the_seat(gm, ann, person):
    gm.field("Manage Ann").click()
    gm.unfold("Reissue personal link")
    gm.button("Reissue").click()
    expect(ann.page.get_by_role("alert")).to_contain_text("You have no seat")
    ann.page.goto(gm.field("New personal link").input_value())
    ann.button("Continue as Ann").click()
    ann.is_live()
    gm.unfold("Remove from the table")
    gm.button("Remove").click()
    expect(ann.page.get_by_role("alert")).to_contain_text("You have no seat")
    expect(gm.page.locator("#seats > li")).to_have_count(1)


def test_a_co_gm_gets_the_secrets_at_once_and_loses_them_again(gm, ann):
    gm.create("The Lich")
    gm.field("Manage Ann").click()
    gm.unfold("Make co-GM")
    gm.button("Appoint").click()
    ann.open("The Lich")
    gm.button("Make a player again").click()
    expect(ann.field("Invite link")).to_have_count(0)
    assert "Lich" not in ann.page.content()


def test_the_invite_can_be_reset_and_joining_closed(gm, person):
    old, stranger = gm.invite, person("Stranger")
    gm.unfold("Reset the invite")
    gm.button("Make a new link").click()
    expect(gm.field("Invite link")).not_to_have_value(old)
    stranger.page.goto(old)
    expect(stranger.page.get_by_role("alert")).to_contain_text("does not work")
    gm.page.get_by_role("checkbox", name="New players can join").uncheck()
    expect(gm.page.locator("#joining[checked]")).to_have_count(0)
    stranger.page.goto(gm.invite)
    expect(stranger.page.get_by_role("alert")).to_contain_text("closed")


def test_the_host_recovers_a_gms_seat(person, tmp_path):
    with Server(tmp_path) as server:
        gm, host = person("Greta").found_by_form(server.host_link, "The lost cookie"), person("Host")
        host.page.goto(server.host_link)
        host.page.get_by_role("link", name="All campaigns").click()
        campaign = host.page.get_by_role("listitem").filter(has_text="The lost cookie")
        campaign.get_by_text("Recover a GM’s seat").click()
        campaign.get_by_role("button", name="Sit as Greta").click()
        expect(own_seat(host.is_live())).to_have_text("Greta")
        expect(gm.page.get_by_role("alert")).to_contain_text("You have no seat")


def test_one_browser_plays_at_one_table_and_runs_another(server, ann):
    ann.found_by_form(server.host_link, "Her own game", "Percentile")
    ann.page.get_by_role("link", name="Your tables").click()
    expect(ann.page.get_by_role("link", name="Her own game")).to_contain_text("GM")
    ann.page.get_by_role("link", name="The Drowned Bell").click()
    expect(ann.is_live().field("Invite link")).to_have_count(0)


def test_play_works_over_plain_http_under_a_root_path(person, tmp_path):
    with Server(tmp_path, root_path="/vtt") as server:
        gm = person("Greta").found_by_form(server.host_link.replace("127.0.0.1", "table.test"))
        assert not gm.page.evaluate("isSecureContext")
        assert gm.invite.startswith(f"http://table.test:{server.port}/vtt/join/")
        gm.button("Copy").click()
        expect(gm.page.locator(".toast")).to_have_text("Copied.")
        person("Ann").join_by_form(gm.invite).roll("2d6 from the kitchen")
        expect(gm.entries("from the kitchen")).to_have_count(1)


def test_the_table_page_stays_within_its_javascript_budget(gm):
    scripts = gm.page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    sizes = [len(gzip.compress(gm.page.request.get(url).body())) for url in scripts if url.endswith(".js")]
    assert 10_000 < sum(sizes) <= 45_000


def test_the_api_docs_work_offline(server, person):
    reader, asked = person("Reader"), []
    reader.page.on("request", lambda request: asked.append(request.url))
    reader.page.goto(f"{server.url}/docs")
    reader.page.get_by_text("/api/campaigns/{campaign_id}/commands").first.click()
    expect(reader.button("Try it out")).to_be_visible()
    audit(reader)
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []


def test_a_new_language_reaches_the_seats_other_tab_and_what_was_typed_stays_in_its_box(gm):
    page, other = gm.page, gm.context.new_page()
    other.goto(page.url)
    other.locator("#tab-loot").click()
    other.locator("#new-container-fold > summary").click()
    loot = other.locator("#new-container textarea")
    loot.fill("3 torches")
    page.locator("#message").fill("Half a sentence")
    page.set_viewport_size({"width": 390, "height": 540})
    gm.button("X-Card").click()
    gm.pause.locator("#pause-boundary > summary").click()
    gm.pause.locator("[name=kind]").select_option("veil")
    typed = {"#pause-note": "Arañas", "#boundary-pause": "Drowning", "#pause-message": "One moment"}
    for box, text in typed.items():
        page.locator(box).fill(text)
    for name, tag in (("Español", "es"), ("English", "en")):
        gm.pause.locator(".languages > summary").click()
        gm.pause.get_by_role("button", name=name).click()
        for each in (page, other):
            expect(each.locator("html")).to_have_attribute("lang", tag)
        expect(page.locator("body")).not_to_have_attribute("data-connection", "connecting")
        for box, text in (typed | {"#message": "Half a sentence", "#paused [name=kind]": "veil"}).items():
            expect(page.locator(box)).to_have_value(text)
        expect(page.locator("#boundary-pause")).to_be_visible()
        expect(loot).to_have_value("3 torches")
        for each in (page, other):
            expect(each.locator(".unsent")).to_have_count(0)

    # The boxes close with the pause, and their cards would reach the header if they did not scroll.
    gm.button("Resume").click()
    expect(page.locator(".unsent")).to_have_count(len(typed))
    gm.button("X-Card").click()
    expect(gm.pause).to_be_visible()
