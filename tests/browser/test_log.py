"""Chat, whispers and rolls on the page."""

import httpx
from playwright.sync_api import expect

from tests.support.server import HOST_KEY, Server


def test_dice_buttons_build_a_roll(gm, ann):
    for button in ("d6", "d6", "d8", "+1", "+1", "+1", "−1"):
        ann.button(button).click()
    expect(ann.field("Dice to roll")).to_have_value("2d6+1d8+2")
    ann.button("Roll").click()
    faces = gm.entries("2d6").locator(".die")
    expect(faces).to_have_count(3)
    expect(gm.entries("2d6").locator(".total")).to_have_text(str(sum(map(int, faces.all_text_contents())) + 2))


def test_a_refused_roll_is_explained_and_given_back(ann):
    ann.roll("6d10>7")
    expect(ann.page.locator(".toast")).to_contain_text(">=")
    expect(ann.field("Dice to roll")).to_have_value("6d10>7")


def test_secrets_reach_only_their_audience_until_the_gm_reveals_them(gm, ann, person):
    bob = person("Bob").join(gm.invite)
    ann.roll("d20 listen at the door", "Blind")
    ann.field("Who hears it").select_option(label="Whisper to Bob")
    ann.say("The GM suspects nothing")
    expect(bob.entries("suspects nothing")).to_have_count(1)
    expect(ann.entries("blind roll")).to_have_count(1)
    assert "listen at" not in ann.page.content() + bob.page.content()
    gm.button("Reveal").click()
    for each in (ann, bob):
        expect(each.entries("listen at the door")).to_contain_text("Revealed")
    expect(gm.button("Reveal")).to_have_count(0)
    assert "suspects" not in gm.page.content()


def test_a_whisper_does_not_go_public_when_its_listener_is_removed(gm, ann, person):
    person("Bob").join(gm.invite)
    ann.field("Who hears it").select_option(label="Whisper to Bob")
    gm.field("Manage Bob").click()
    gm.unfold("Remove from the table")
    gm.button("Remove").click()
    expect(ann.entries("no longer at the table")).to_have_count(1)
    ann.say("A secret")
    expect(ann.page.locator(".toast")).to_contain_text("was not sent")
    expect(ann.field("Message")).to_have_value("A secret")


def test_markup_stays_text(gm, person):
    markup = '</hx-partial><img src=x onerror="alert(1)"><b>'
    ann = person(markup).join(gm.invite)
    ann.create(markup)
    ann.say(markup)
    expect(gm.page.locator("#log .said")).to_have_text(markup)
    gm.open(markup)
    expect(gm.page.locator("main img:not(.qr, .face > *)")).to_have_count(0)


def test_older_entries_load_on_scroll_and_new_ones_leave_the_reader_in_place(person, tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url) as client:
        founding = {"name": "Long", "system": "fast", "gm_name": "Greta"}
        table = client.post("/api/campaigns", json=founding, headers={"Authorization": f"Bearer {HOST_KEY}"}).json()
        client.headers["Authorization"] = f"Bearer {table['token']}"

        def say(number):
            command = {"id": str(number), "type": "say", "text": f"Line {number}."}
            client.post(f"/api/campaigns/{table['campaign_id']}/commands", json=command).raise_for_status()

        for number in range(120):
            say(number)
        ann = person("Ann").join(f"{server.url}/join/{table['invite']}")
        expect(ann.entries("Line 119.")).to_be_in_viewport()
        for count in (100, 121):
            top = ann.entries(ann.entries().first.locator(".said").text_content())
            top.evaluate("entry => entry.previousElementSibling.scrollIntoView()")
            expect(ann.entries()).to_have_count(count)
            expect(top).to_be_in_viewport()
        assert ann.page.locator("#log .said").all_text_contents() == [f"Line {number}." for number in range(120)]
        place = top.bounding_box()["y"]
        say(120)
        expect(ann.entries()).to_have_count(122)
        assert abs(top.bounding_box()["y"] - place) < 2
