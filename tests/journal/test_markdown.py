"""What a page's Markdown becomes, and what it can never become."""

import pytest
from lxml import html

from app.features.journal.notices import CLASH, TOO_INTRICATE
from app.features.journal.routes import markdown
from app.features.journal.routes.markdown import render
from app.i18n import LANGUAGES


def laid_out(text):
    return html.fragment_fromstring(render(text, ("seal",), "/vtt/p"), create_parent=True)


def test_markdown_is_laid_out_under_the_tables_own_headings():
    page = laid_out("# Bell\n**Ring**\nonce\n\n| a | b |\n|--:|---|\n| 1 | 2 |")
    assert page.xpath("h3/text() | p/strong/text() | //td[@align='right']/text()") == ["Bell", "Ring", "1"]
    assert page.xpath("p/br")
    assert not page.xpath("//@style")


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("It bites for 2d6+1, or d%.", ["2d6+1", "d%"]),
        (
            "[[4d6kh3 Strength]] and [[1d8[fire]+2]] and [[/gmroll d20]]",
            ["4d6kh3 Strength", "1d8[fire]+2", "/gmroll d20"],
        ),
        ("3W6+2, ein W20, 2к6, 1T20, 2k10 och d66", ["3W6+2", "W20", "2к6", "1T20", "2k10", "d66"]),
        ("T20 cricket in 4K60, K12, 1t7, 0t20, AB-1t20, 1t200 and 5k3x", []),
        ("[[T20]] [[6x 4d6kh3]] [[@Lore+2d6]] [[K9]] [[6x Rope]]", ["T20", "6x 4d6kh3", "@Lore+2d6"]),
        ('[[d6 "><script>]]', ['d6 "><script>']),
        ("`2d6`, R2D2, 3d6kh2, and1d6, [2d6](https://example.org/d20)", []),
        ("1d4+@Guard, or 1d4+1 + @{Luck die}, or @Luck die + 2d6", []),
        ("@Bob takes 2d6 + 1d4 + 1 and finds 3d6 × 1,000 coins", ["2d6 + 1d4 + 1", "3d6 * 1000"]),
    ],
)
def test_dice_become_buttons(text, rolls):
    assert laid_out(text).xpath("//button/@data-roll") == rolls


def test_a_title_in_brackets_links_to_that_page():
    assert laid_out("See [[Dread Ferry]] and [[3 Keys]]").xpath("//@data-title") == ["Dread Ferry", "3 Keys"]


def test_a_pasted_address_is_a_link_without_the_sentences_punctuation():
    assert laid_out("See (https://example.org/d20?a=1&b=2).").xpath("//@href") == ["https://example.org/d20?a=1&b=2"]


def test_only_the_pages_own_pictures_are_shown():
    page = laid_out("![A seal](picture:seal) ![Gone](picture:other) ![Far](https://example.org/a.png)")
    assert page.xpath("//img/@src | //img/@alt") == ["/vtt/p/seal", "A seal"]
    assert "Missing picture: Gone" in page.text_content()
    (link,) = page.xpath("//a")
    assert dict(link.attrib) == {"href": "https://example.org/a.png", "target": "_blank", "rel": "noopener noreferrer"}


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src=x onerror="alert(1)">',
        '<button data-command="x_card" hx-get="/">Tap</button>',
        "[a](javascript:alert(1))",
        "[a](&#106;avascript:alert(1))",
        "[a](/seat/token) [b](//example.org) [c](picture:seal)",
        "![a](data:image/png;base64,AAAA) ![b](/api/campaigns)",
        '```" onclick="alert(1)\ncode\n```',
    ],
)
def test_nothing_else_becomes_a_tag_or_an_address(text):
    page = laid_out(text)
    assert {element.tag for element in page.iter()} <= {"div", "p", "a", "pre", "code"}
    assert {name for element in page.iter() for name in element.attrib} <= {"target", "rel", "tabindex"}


def test_prose_of_the_greatest_length_is_laid_out():
    text = "## A night\n\nWe **crossed** the marsh, paid the ferryman 2d6 coins, and slept badly.\n\n- rope\n\n" * 2_100
    assert len(laid_out(text[:200_000]).xpath("h4")) == 2_100


@pytest.mark.parametrize(
    "text",
    ["*a" * 100_000, "-\n" * 100_000, f"[a]: https://example.org/{'x' * 100_000}\n\n" + "[a] " * 1_000],
    ids=["emphasis", "items", "references"],
)
def test_a_page_that_would_swell_is_shown_as_typed(text):
    assert TOO_INTRICATE in render(text)
    assert len(render(text)) < 2 * len(text)


def test_a_page_that_takes_too_long_is_shown_as_typed(monkeypatch):
    monkeypatch.setattr(markdown, "MAX_CPU_SECONDS", 0.05)
    page = laid_out("<b>" + "![" * 99_000)
    assert page.xpath("p/em/text()") == [TOO_INTRICATE]
    assert page.xpath("pre")[0].text.startswith("<b>![![")


def test_our_own_sentences_are_in_each_readers_language():
    text = f"> {CLASH}<Ann>\n\n![Gone](picture:abc)"
    english, spanish = render(text), LANGUAGES["es"].run(render, text)
    assert "below as &lt;Ann&gt; had it." in english
    assert "la versión de &lt;Ann&gt;." in spanish
    assert ("Missing picture" in english, "Missing picture" in spanish) == (True, False)
