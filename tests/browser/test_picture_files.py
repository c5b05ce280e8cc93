"""Choosing a page of a file, and the grid that is found on a map."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import Board
from tests.browser.test_scenes import pick
from tests.maps.pictures.drawn import gridded, terrain
from tests.maps.pictures.files import halves, pages, saved


def test_a_gm_picks_a_page_of_an_adventure_and_is_offered_its_grid(gm):
    book = saved(halves(), "PDF", save_all=True, append_images=[gridded(terrain((600, 400), 1), 40, 10, 20)])
    gm.go("Scenes")
    picker = gm.page.get_by_label("Add a map or a picture")
    pick(picker, "Tomb.pdf", book)
    expect(gm.page.get_by_text("Tomb.pdf has 2 pages.")).to_be_visible()
    expect(gm.field("Page")).to_be_focused()
    audit(gm, "#scene-uploads")
    gm.page.keyboard.press("Escape")
    expect(gm.page.locator("#scene-uploads > *")).to_have_count(0)

    # A large file is asked about before it is sent, and again if it has no such page.
    pick(picker, "Tomb.pdf", book.replace(b"\n", b"\n%" + b" " * 10_000_000 + b"\n", 1))
    expect(gm.page.get_by_text("Which page of Tomb.pdf")).to_be_visible()
    gm.field("Page").fill("7")
    gm.button("Use this page").click()
    expect(gm.page.get_by_text("Tomb.pdf has 2 pages.")).to_be_visible()
    gm.field("Page").fill("2")
    gm.page.keyboard.press("Enter")
    expect(gm.page.get_by_text("15 × 10 cells of 40 px")).to_be_visible()
    board = Board(gm)
    scene = board.records("scene")
    assert scene["name"] == "Tomb, page 2"
    assert (scene["offset_x"], scene["offset_y"]) == pytest.approx((10, 20), abs=0.5)
    gm.button("Check or correct it").click()
    expect(board.button("Grid")).to_have_attribute("aria-pressed", "true")
    expect(gm.button("Keep it")).to_have_count(0)


def test_a_portrait_asks_for_its_page_too(ann):
    ann.create("Robin")
    picker = ann.page.locator("[data-portrait]")
    assert ".heic" in picker.get_attribute("accept")
    pick(picker, "Faces.tif", pages("TIFF", "red", "blue", "lime"))
    ann.field("Page").fill("3")
    with ann.page.expect_response(lambda response: "/portrait/" in response.url and response.ok):
        ann.button("Use this page").click()
    expect(ann.field("Page")).to_have_count(0)
