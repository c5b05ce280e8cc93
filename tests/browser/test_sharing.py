"""A group in other cities, through a stand-in tunnel with TLS."""

import re
import time

from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.test_seats import own_seat
from tests.support.server import HOST_KEY, Server
from tests.support.tunnels import eventually

PUBLIC = re.compile(r"^https://\w+\.tunnel\.test:\d+/join/")


def sharing(person):
    return person.page.get_by_role("region", name="Friends elsewhere")


def public_invite(gm):
    expect(gm.field("Invite link")).to_have_value(PUBLIC)
    return gm.invite


def gives_old_name(player, invite):
    """Two interactions."""
    player.page.goto(invite)
    player.field("Your name").fill(player.name)
    player.button("Join").click()


def test_an_evening_and_the_next_at_a_new_address(stand_ins, person, tmp_path):
    gm = person("Greta", ignore_https_errors=True)
    ann, bob, cy = players = [
        person(name, phone=name == "Bob", ignore_https_errors=True) for name in ("Ann", "Bob", "Cy")
    ]
    with Server(tmp_path, commands_per_second=20) as server:
        gm.found_by_form(server.host_link)
        expect(sharing(gm)).to_contain_text("puts this server on the internet")
        assert (gm.invite.startswith(server.url), stand_ins.runs) == (True, [])
        code = gm.page.locator("#invite img.qr")
        local_code = code.get_attribute("src")
        gm.button("Start sharing").click()
        first = public_invite(gm)
        assert code.get_attribute("src") != local_code
        for player in players:
            player.join_by_form(first).create(f"{player.name}’s hero")
        gm.say("/w Ann The butler did it")
        gm.add_opponents("Wolf", 4)
        gm.button("Start the fight").click()
        bob.roll("2d6 for luck")
        expect(cy.entries("for luck")).to_have_count(1)
        bob.button("X-Card").click()
        gm.button("Resume").click()
        cy.go("Table")
        cy.unfold("Set a passphrase")
        cy.field("New passphrase").fill("a quiet harbour")
        cy.button("Set").click()
        expect(cy.page.get_by_text("You have a passphrase")).to_be_visible()
        assert "quiet harbour" not in str(cy.context.storage_state())
        expect(sharing(cy)).to_have_count(0)
        assert gm.page.url.startswith(server.url)
    eventually(lambda: not stand_ins.running)

    with Server(tmp_path, commands_per_second=20, share="auto") as server:
        invite = eventually(lambda: re.findall(r"https://\S+/join/\w+", server.output))[-1]
        assert invite != first
        gm.context.clear_cookies()
        gm.page.goto(server.host_link)
        gm.button("Open The Drowned Bell").click()
        assert public_invite(gm.is_live()) == invite
        for player in players:
            # Three interactions: the name, Join, and this.
            gives_old_name(player, invite)
            player.button("That's me").click()
        audit(bob)
        audit(gm)
        for player in players:
            request = gm.page.locator(".ask", has_text=player.page.locator("#code").inner_text())
            expect(request).to_contain_text(player.name)
            request.get_by_role("button", name="Let in").click()
        for player in players:
            expect(own_seat(player.is_live())).to_have_text(player.name)
            expect(player.page.locator("#roster .yours")).to_contain_text(f"{player.name}’s hero")
            expect(player.entries("The butler did it")).to_have_count(1 if player is ann else 0)
            expect(player.entries("Greta let Bob back")).to_have_count(1)
        expect(gm.page.locator("#seats > li")).to_have_count(4)

        gm.page.close()
        gives_old_name(phone := person("Cy", phone=True, ignore_https_errors=True), invite)
        audit(phone)
        phone.field("Passphrase, if you set one").fill("a quiet harbour")
        phone.page.keyboard.press("Enter")
        expect(own_seat(phone.is_live())).to_have_text("Cy")
        expect(cy.is_live().entries("Cy came back with their passphrase")).to_have_count(1)


def test_a_tunnel_that_dies_is_reported_on_every_tab_and_so_is_its_new_address(stand_ins, person, tmp_path):
    with Server(tmp_path, share="cloudflare") as server:
        gm = person("Greta").found_by_form(server.host_link)
        first = public_invite(gm)
        gm.go("Fight")
        gm.field("Message").fill("Half a sentence")
        stand_ins.set(cloudflared="refuses")
        stand_ins.crash()
        gm.button("See why").click()
        expect(sharing(gm)).to_contain_text("too many tunnels")
        audit(gm)
        gm.button("Send").click()
        expect(gm.entries("Half a sentence")).to_have_count(1)
        stand_ins.set(cloudflared="works")
        gm.button("Show the invite").click()
        assert public_invite(gm) != first
        gm.page.reload()
        expect(gm.is_live().page.get_by_text("has a new address")).to_be_hidden()
        gm.unfold("Stop sharing")
        gm.button("Stop").click()
        expect(gm.field("Invite link")).to_have_value(re.compile(f"^{server.url}"))
        eventually(lambda: not stand_ins.running)


def test_the_hosts_page_shares_and_opens_a_table_at_the_public_address(stand_ins, person, tmp_path):
    stand_ins.set(cloudflared="missing")
    with Server(tmp_path) as server:
        host, phone = (
            person("Greta").found_by_form(server.host_link),
            person("Greta", phone=True, ignore_https_errors=True),
        )
        host.page.goto(server.url)
        host.button("Start sharing").click()
        expect(sharing(host)).to_contain_text("this line installs it")
        stand_ins.set(tailscale="works")
        expect(sharing(host)).to_contain_text("through Tailscale Funnel")
        audit(host)
        phone.page.goto(f"{sharing(host).locator('.address').inner_text()}/host/{HOST_KEY}")
        phone.button("Open The Drowned Bell").click()
        expect(own_seat(phone.is_live())).to_have_text("Greta")
        host.page.get_by_role("link", name="The Drowned Bell").click()
        host.is_live()


def test_someone_who_is_turned_away_can_join_as_someone_new(gm, ann, person):
    other = person("Ann")
    gives_old_name(other, gm.invite)
    other.button("That's me").click()
    expect(gm.page.locator(".ask", has_text="asks for")).to_contain_text("in use right now")
    gm.button("Turn away").click()
    expect(other.page.get_by_role("alert")).to_contain_text("You were not let in")
    gives_old_name(other, gm.invite)
    other.button("Join as someone new").click()
    expect(own_seat(other)).to_have_text("Ann (2)")


def asks_for_seat(player, invite):
    gives_old_name(player, invite)
    player.button("That's me").click()
    expect(player.page.locator("#code")).to_be_visible()


def test_a_request_that_slides_under_the_pointer_is_not_granted_by_a_late_second_click(gm, ann, person):
    person("Bob").join_by_form(gm.invite)
    first, second = person("Ann"), person("Bob")
    for player in (first, second):
        asks_for_seat(player, gm.invite)
    gm.page.clock.install()
    gm.page.clock.pause_at(time.time() + 1)
    box = gm.button("Let in").first.bounding_box()
    gm.page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(gm.page.locator("#seat_request-list[inert] > *")).to_have_count(1)
    gm.page.mouse.click(box["x"] + 9, box["y"] + 9)
    gm.page.clock.resume()
    gm.button("Turn away").click()
    first.is_live()
    expect(second.page.get_by_role("alert")).to_contain_text("You were not let in")


def test_a_request_reaches_the_gm_in_a_pause_and_back_leads_to_it_again(gm, ann, person):
    ann.button("X-Card").click()
    asks_for_seat(phone := person("Ann", phone=True), gm.invite)
    phone.page.go_back()
    expect(phone.page.locator("#code")).to_be_visible()
    gm.button("Look").click()
    gm.button("Let in").click()
    expect(phone.pause).to_be_visible()


def test_a_page_that_stays_offline_says_what_to_do(person, tmp_path):
    with Server(tmp_path) as server:
        gm = person("Greta", reduced_motion="reduce").found_by_form(server.host_link)
        advice = gm.page.get_by_text("say so in your call")
        expect(advice).to_be_hidden()
    expect(advice).to_be_visible(timeout=30_000)
