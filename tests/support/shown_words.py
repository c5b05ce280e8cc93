"""The texts of a page that a person reads or a screen reader says."""

import re

NAMES = re.compile(r"Storytable|Fast RPG|Percentile|https?://\S*")
"""The same in every language."""
_ATTRIBUTES = ("title", "alt", "placeholder", "label", "aria-label", "aria-description", "aria-valuetext")
# What is typed into a program, dates, which the browser writes, and the names of the other languages.
_NOT_PROSE = " or ".join(f"self::{tag}" for tag in ("script", "style", "code", "kbd", "pre", "time", "button[@lang]"))
_PROSE = f".//*[not(ancestor-or-self::*[{_NOT_PROSE}])]"


def shown_texts(element):
    """Of an lxml element, also those that are hidden for now."""
    attributes = " or ".join(f"name()='{name}'" for name in _ATTRIBUTES)
    found = element.xpath(f"text() | {_PROSE}/text() | {_PROSE}/@*[{attributes}]")
    return [text for each in found if (text := " ".join(each.split()))]


def plain_words(texts):
    """The words that have no accent, by the text that each is first in. In the pseudo-language none is ours."""
    words = {}
    for text in texts:
        for word in re.findall(r"(?<![\w/])[A-Za-z]{3,}(?!\w)", NAMES.sub("", text)):
            words.setdefault(word.lower(), text)
    return words
