"""Amend and Undo through the page. The dice are real, so each step holds for any roll."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.slow_line import SlowLine


@pytest.fixture
def fight(gm, ann):
    """Robin Hood, who cannot miss, is acting against two surprised bandits."""
    ann.create("Robin Hood", ready=True)
    ann.set("Combat", 9)
    gm.add_opponents("2 x Bandit", ticked=3)
    for number in (1, 2):
        gm.page.locator("#picks").get_by_role("checkbox", name=f"Bandit {number} is surprised").check()
    gm.button("Start the fight").click()
    ann.go("Fight")
    expect(ann.acting).to_have_text("Robin Hood")


def attack(ann, *targets, split=None):
    tracker = ann.page.locator("#tracker")
    for name in targets:
        ann.field(f"Tick {name}").check()
    if split:
        ann.unfold("Attack options")
        tracker.get_by_label(re.compile("^Split")).fill(split)
    tracker.get_by_role("button", name=re.compile("^Attack")).click()


def open_amend(gm):
    gm.go("Story")
    gm.unfold("Amend")
    form = gm.page.locator("#log form")
    expect(form).to_be_visible()
    return form


def hit_points(gm):
    return [re.search(r"(-?\d+)/\d+", gm.combatant(f"Bandit {number}").text_content())[1] for number in (1, 2)]


def test_an_amendment_on_a_slow_line_keeps_the_shares_and_undo_shows_what_stands(gm, ann, fight):
    SlowLine(gm, 0.3)
    attack(ann, "Bandit 2", "Bandit 1", split="1:0")
    form = open_amend(gm)
    form.get_by_role("combobox", name="Difficulty").select_option("easy")
    ann.say("Was that not an easy shot?")
    expect(gm.entries("an easy shot")).to_have_count(1)
    before = hit_points(gm)
    gm.button("Play it again on the same dice").dblclick()

    first, amended = ann.page.locator("#log .roll").all()[0], ann.entries("Amended by the GM")
    expect(amended).to_contain_text("at Bandit 2, Bandit 1 (Easy)")
    expect(gm.entries("Amended by the GM")).to_have_count(1)
    assert hit_points(gm) == before

    gm.page.locator("#undo-button").click()
    expect(amended).to_contain_text("Undone")
    expect(amended.locator(".rolled")).to_have_css("text-decoration-line", "line-through")
    expect(first.locator(".rolled")).to_have_css("text-decoration-line", "none")
    expect(gm.page.locator("#log .roll").first.get_by_text("Amend", exact=True)).to_be_visible()
    audit(ann, "#log")


def test_a_wound_made_while_the_form_is_open_is_added_to_or_named(gm, ann, fight):
    SlowLine(gm, 0.3)
    ann.sheet_tab("Gear").get_by_role("combobox", name="Armour").select_option("none")
    attack(ann, "Bandit 1")
    form = open_amend(gm)
    form.get_by_role("checkbox", name="Bandit 1").uncheck()
    form.get_by_role("checkbox", name="Robin Hood").check()
    form.get_by_role("combobox", name="Outcome").select_option("success")
    ann.set("Hit points", 20)
    expect(gm.entries("→ 20")).to_have_count(1)
    gm.button("Play it again on the same dice").click()
    expect(gm.entries("at Robin Hood")).to_contain_text("Hit points 20 →")
    assert hit_points(gm) == ["6", "6"]

    form = open_amend(gm)
    expect(form.get_by_role("combobox", name="Outcome")).to_have_value("success")
    form.get_by_role("combobox", name="Outcome").select_option("failure")
    ann.set("Hit points", 5)
    expect(gm.entries("→ 5")).to_have_count(1)
    gm.button("Play it again on the same dice").click()
    expect(gm.page.get_by_text("cannot be amended: Robin Hood has changed since").first).to_be_visible()
    expect(form.get_by_role("combobox", name="Outcome")).to_have_value("failure")


def test_the_latest_night_is_downloaded_alone(gm):
    gm.say("Said on the first night")
    gm.go("Journal")
    gm.unfold("Search, recap")
    expect(gm.page.locator("#so-far-results")).to_contain_text("first night")
    gm.unfold("Begin a new game night")
    gm.button("Begin").click()
    expect(gm.page.get_by_label("Game night")).to_contain_text("Night 2")
    gm.page.get_by_role("radio", name="Recap").check()
    expect(gm.page.locator("#so-far-results h3")).to_have_text([re.compile("Night 2")])
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Download as Markdown").click()
    assert download.value.suggested_filename == "The-Drowned-Bell-night-2.md"
    assert "first night" not in download.value.path().read_text(encoding="utf-8")


def test_an_open_recap_drops_what_is_undone(gm, ann, fight):
    ann.go("Journal")
    ann.unfold("Search, recap")
    ann.page.get_by_role("radio", name="Recap").check()
    expect(ann.page.locator(".moments")).to_contain_text("A fight began")
    gm.page.locator("#undo-button").click()
    expect(ann.page.locator("#so-far-results")).not_to_contain_text("A fight began")
