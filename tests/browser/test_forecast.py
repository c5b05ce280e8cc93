"""The forecast of a fight, on a GM's phone."""

from playwright.sync_api import expect

from tests.browser.audit import audit


def test_a_forecast_follows_the_line_up_the_sheets_and_the_fight(server, person):
    gm = person("Gwen", phone=True).found(server.host_link)
    asked = []
    gm.page.on("request", lambda request: "forecast" in request.url and request.method == "POST" and asked.append(1))
    ann = person("Ann").join(gm.invite)
    ann.create("Robin Hood", ready=True)
    gm.go("Fight")
    picks = gm.page.locator("#forecast-picks")
    expect(picks).to_contain_text("Tick heroes and opponents")
    assert not asked
    expect(ann.page.locator("[data-forecast]")).to_have_count(0)

    def chance_once(box, holds):
        """Waits for a finished forecast whose chance to win is as expected."""
        win = r"+box.querySelector('.win b').innerText.match(/\d+/)"
        ready = f"box => /About/.test(box.innerText) && (win => {holds})({win})"
        gm.page.wait_for_function(ready, arg=box.element_handle())

    gm.add_opponents("2 x Bandit", ticked=3)
    chance_once(picks, "win > 90")
    picks.locator("summary").first.click()
    expect(picks.get_by_role("row", name="Robin Hood")).to_contain_text("%")
    expect(picks.get_by_role("img", name="A chart of the fights’ lengths.")).to_be_visible()
    expect(picks).to_contain_text("1 against 2, played 1,000 times. Margin of error: ±")
    gm.unfold("Tactics, and what is left out")
    expect(picks.get_by_text("Everyone can reach everyone.")).to_be_visible()
    audit(gm, ".fight-setup")

    # A sheet that the GM does not have open changes, and the folds stay open.
    ann.set("Combat", -2)
    chance_once(picks, "win < 50")
    expect(picks.get_by_text("Everyone can reach everyone.")).to_be_visible()
    gm.field("Robin Hood").uncheck()
    expect(picks).to_have_text("A forecast needs a hero or an ally who can fight.")

    gm.unfold("Saved encounters")
    gm.field("Name of the encounter").fill("Ambush")
    gm.page.keyboard.press("Enter")
    gm.field("Forecast of Ambush").click()
    saved = gm.page.locator("[data-forecast=saved]")
    saved.scroll_into_view_if_needed()
    chance_once(saved, "win < 50")

    gm.button("Start Ambush").click()
    gm.go("Fight")
    gm.unfold("Forecast of this fight")
    running = gm.page.locator("[data-forecast=running]")
    running.scroll_into_view_if_needed()
    chance_once(running, "win < 50")
    expect(picks).to_be_hidden()
    ann.set("Combat", 9)
    chance_once(running, "win > 90")
