"""Each catalogue has the source's messages, and no translation can break a page."""

import re
from collections import Counter

import pytest

from tests.i18n.catalogues import FILES, catalogue, extracted, forms, messages

COMPLETE = ("de", "es", "fr", "pt_BR")
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)[sd]")
TAG = re.compile(r"</?\w+[^>]*>|&\w+;|%%")
# A template's message is not escaped, and may stand in an attribute.
UNSAFE = set("\"'<>&%{}")


def mistakes(english, translation):
    """`english` has a plural's two forms. Any form of a translation may show the count, or leave it to its wording."""
    wanted = {name for form in english for name in PLACEHOLDER.findall(form)}
    counts = {name for name in wanted if len(english) > 1 and re.match(r"\{count\W|%\(num\)", name)}
    needed = set.intersection(*(set(PLACEHOLDER.findall(form)) for form in english)) - counts
    if not needed <= set(PLACEHOLDER.findall(translation)) <= wanted:
        yield "placeholders"
    if Counter(TAG.findall(translation)) not in [Counter(TAG.findall(form)) for form in english]:
        yield "tags"
    plain, plain_english = (TAG.sub("", PLACEHOLDER.sub("", text)) for text in (translation, "".join(english)))
    yield from sorted(UNSAFE & set(plain) - set(plain_english))


@pytest.mark.parametrize(
    ("english", "translation", "found"),
    [
        (["{name} joined."], "{name} se unió.", []),
        (["{name} joined."], "{nombre} se unió.", ["placeholders"]),
        (["{name} joined."], "Se unió.", ["placeholders"]),
        (["{limit:,} bytes"], "{limit} bytes", ["placeholders"]),
        (["as <bdi>%(name)s</bdi>"], "como %(name)s", ["tags"]),
        (["The sheet"], 'La "hoja" al 100 %', ['"', "%"]),
        (["One day", "{count} days"], "{count} jour", []),
    ],
)
def test_what_counts_as_a_mistake(english, translation, found):
    assert list(mistakes(english, translation)) == found


def test_every_catalogue_is_current():
    """If not, update it as docs/translating.md says. A message's files count, since they say which the scripts get."""

    def listing(of):
        return {(each.context, forms(each.id), frozenset(path for path, _ in each.locations)) for each in messages(of)}

    source = listing(extracted())
    assert {locale: stale for locale in FILES if (stale := listing(catalogue(locale)) ^ source)} == {}


@pytest.mark.parametrize("locale", FILES)
def test_translations_fit_their_messages(locale):
    faulty = [
        (form, found)
        for message in messages(catalogue(locale))
        for form in forms(message.string)
        if form and (found := list(mistakes(forms(message.id), form)))
    ]
    assert faulty == []


@pytest.mark.parametrize("locale", COMPLETE)
def test_the_shipped_languages_are_complete(locale):
    assert [each.id for each in messages(catalogue(locale)) if each.fuzzy or not all(forms(each.string))] == []
    assert (FILES[locale].parents[1] / "glossary.md").is_file()
