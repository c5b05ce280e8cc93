"""Whether what is in view suits everyone: axe-core in both themes, no sideways scroll, and on a phone 44 px targets."""

import gzip
from pathlib import Path

AXE = Path(__file__).parent / "vendor" / "axe-core-4.14.1" / "axe.min.js.gz"
# Every default rule, which takes in WCAG 2.1 AA and best practice, and the one that WCAG 2.2 adds.
ALL_RULES = {"rules": {"target-size": {"enabled": True}}}
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}

_VIOLATIONS = """async ([within, options]) => {
    const { violations } = await axe.run(within, { ...options, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((at) => `${id} at ${at.target}: ${at.failureSummary}`));
}"""
_SIDEWAYS = """() => [...document.querySelectorAll("html, .panel, .alerts, #scroll, #paused")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.id || box.className || "the page"} is ${box.scrollWidth} px wide in ${box.clientWidth}`)"""
# A box's target is its label. Links and rolls inside a sentence are as tall as its line.
_SMALL = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter((control) => control.checkVisibility({ visibilityProperty: true }) && !control.matches(":disabled"))
    .filter((control) => !control.closest("[inert], .unseen") && getComputedStyle(control).display !== "inline")
    .map((control) => (control.matches("[type=checkbox], [type=radio]") && control.labels[0]) || control)
    .map((target) => [target, target.getBoundingClientRect()])
    .filter(([, { width, height }]) => Math.min(width, height) < 43.5)
    .map(([target, { width, height }]) => `${width | 0} x ${height | 0} px: ${target.outerHTML.slice(0, 140)}`)"""
# A text is cut off if it leaves the window, its own control, or a box that hides what overflows it.
_CUT_OFF = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), found = [];
    while (texts.nextNode()) {
        const text = texts.currentNode, owner = text.parentElement;
        if (!text.data.trim() || !owner.checkVisibility({ visibilityProperty: true })) continue;
        if (owner.closest(".unseen, [inert], textarea, select")) continue;
        range.selectNodeContents(text);
        const { left, right } = range.getBoundingClientRect();
        for (let box = owner; box; box = box.parentElement) {
            const { overflowX } = getComputedStyle(box), edges = box.getBoundingClientRect();
            if (["auto", "scroll"].includes(overflowX) || (overflowX !== "visible" && edges.width < 2)) break;
            if (overflowX === "visible" && !box.matches("button, summary, html")) continue;
            if (left < edges.left - 1 || right > edges.right + 1) found.push(`“${text.data.trim()}” is cut off`);
        }
    }
    return found;
}"""


def cut_off(page):
    return page.evaluate(_SIDEWAYS) + page.evaluate(_CUT_OFF)


def faults(page, phone=False, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(gzip.decompress(AXE.read_bytes()).decode())
    found = page.evaluate(_SIDEWAYS) + (page.evaluate(_SMALL) if phone else [])
    for theme, rules in (("dark", COLOUR_RULES), ("light", ALL_RULES)):
        page.emulate_media(color_scheme=theme)
        found += [f"{theme}: {violation}" for violation in page.evaluate(_VIOLATIONS, [within, rules])]
    return found


def audit(person, within="html"):
    """A part is much quicker to check than the whole page."""
    found = faults(person.page, person.phone, within)
    assert not found, "\n".join(found)


def unfold_all(person, place):
    """Opens every fold there, those inside fetched ones too, and waits for what they fetch."""
    opened = """place => {
        const shut = [...place.querySelectorAll("details:not([open], .topic ~ .topic)")];
        for (const fold of shut) fold.open = true;
        place.scrollTop = 0;
        return !shut.length && !place.querySelector("[data-fetch] > div:empty");
    }"""
    person.page.wait_for_function(opened, arg=person.page.locator(place).element_handle())
