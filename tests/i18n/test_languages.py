"""Putting marked texts into a language, and choosing one."""

from io import BytesIO

import pytest
from markupsafe import escape

from app.i18n import (
    ENGLISH,
    LANGUAGES,
    Event,
    Language,
    _,
    best_language,
    dump,
    join,
    listed,
    load,
    ngettext,
    number,
    pgettext,
    translated,
)

FELLED = Event("test.felled", "{name} felled {count} tree.", "{name} felled {count:,} trees.")
POLISH = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\n"

#: static/js/a.js
msgid "Someone"
msgstr "Ktoś"

msgid "Light"
msgstr "Światło"

msgctxt "weight"
msgid "Light"
msgstr "Lekki"

#, fuzzy
msgid "Dark"
msgstr "Zgadnięte"

msgid "Dim"
msgstr ""

#: static/js/a.js
msgid "{name} felled {count} tree."
msgid_plural "{name} felled {count:,} trees."
msgstr[0] "{name}: {count} drzewo."
msgstr[1] "{name}: {count:,} drzewa."
msgstr[2] "{name}: {count:,} drzew."
"""


FRENCH = r"""
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgid "day"
msgid_plural "days"
msgstr[0] "jour"
msgstr[1] "jours"
"""


class File(str):
    def open(self, mode):
        return BytesIO(self.encode())


@pytest.fixture(scope="module")
def polish():
    """A language is nothing but its catalogue, and this one has three plurals."""
    return Language("pl", "pl", File(POLISH))


@pytest.mark.parametrize(
    ("text", "english", "words"),
    [
        (FELLED(name=_("Someone"), count=1), "Someone felled 1 tree.", "Ktoś: 1 drzewo."),
        (FELLED(name="Someone", count=23), "Someone felled 23 trees.", "Someone: 23 drzewa."),
        (FELLED(name="{count}", count=12_000), "{count} felled 12,000 trees.", "{count}: 12\xa0000 drzew."),
        (
            join(" / ", [_("Light"), pgettext("weight", "Light"), "Light"]),
            "Light / Light / Light",
            "Światło / Lekki / Light",
        ),
        (listed(["Ann", "Bo", _("Someone")]), "Ann, Bo and Someone", "Ann, Bo i Ktoś"),
        (listed(["Ann", "Bo"], "or"), "Ann or Bo", "Ann lub Bo"),
        (
            join(" ", [_("Dark"), _("Dim"), ngettext("{count} day", "{count} days", 2)]),
            "Dark Dim 2 days",
            "Dark Dim 2 days",
        ),
        (
            join(" ", [number(1234.5, ",.2f"), number(2, "+"), number(-0.5, "g")]),
            "1,234.50 +2 -0.5",
            "1\xa0234,50 +2 -0,5",
        ),
    ],
)
def test_a_text_reads_in_each_language_also_after_it_was_stored(polish, text, english, words):
    for each in (text, load(dump(text))):
        assert (ENGLISH.words(each), polish.words(each)) == (english, words)


def test_percentages_follow_the_locale():
    assert LANGUAGES["de"].words(number(0.417, ".1%")) == "41,7\xa0%"


def test_a_fraction_takes_the_plural_of_its_category():
    french = Language("fr", "fr", File(FRENCH)).catalogue()
    assert [french.ngettext("day", "days", count) for count in (0, 1.5, 2, 2.5)] == ["jour", "jour", "jours", "jours"]


def test_json_and_html_are_in_the_current_language(polish):
    view = {"Light": [_("Light"), ("Light", 1)], "who": _("{name}!", name=join("", ["<", _("Someone")]))}
    assert polish.run(translated, view) == {"Light": ["Światło", ["Light", 1]], "who": "<Ktoś!"}
    assert (polish.run(escape, view["who"]), escape(view["who"])) == ("&lt;Ktoś!", "&lt;Someone!")
    assert translated(view) is view


def test_scripts_get_their_own_messages_with_each_plural(polish):
    words = polish.catalogue().for_scripts
    assert words.keys() == {"Someone", "{name} felled {count} tree."}
    forms = words["{name} felled {count} tree."]
    assert [forms[name].split()[-1] for name in ("one", "few", "many")] == ["drzewo.", "drzewa.", "drzew."]


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("", "en"),
        ("*", "en"),
        ("es-419,es;q=0.9,en;q=0.8", "es"),
        ("EN-us, es", "en"),
        ("pt-PT", "pt-BR"),
        ("it, de;q=0.3, fr ; q=0.8", "fr"),
        ("es;q=0, it", "en"),
        (";;q=,es;q=x" + "-" * 9_000, "en"),
    ],
)
def test_the_browsers_preference(header, tag):
    assert best_language(header).tag == tag


@pytest.mark.parametrize(
    "stored",
    [
        {"key": "{count} day", "plural": "{count} days", "params": {"count": "many"}},
        {"key": "{n}", "params": {"n": -(10**29)}},
        {"key": ""},
    ],
)
def test_an_imported_text_that_only_english_can_say_is_shown_in_english(polish, stored):
    assert polish.words(load(stored)) == load(stored)
