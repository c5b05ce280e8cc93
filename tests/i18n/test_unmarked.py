"""No template, script or style sheet has words of its own that are not marked.

Texts that lose their marking on the way are found by the pseudo-language, in tests/properties and tests/browser.
"""

import re

import pytest
from babel.messages.jslexer import tokenize
from jinja2 import Environment, nodes
from lxml import html

from app.rules import Terms
from tests.i18n.source import ROOT
from tests.support.shown_words import NAMES, shown_texts

MARKERS = ("_", "ngettext", "pgettext")
# A capital and a second word, or a small word between two others. Selectors, classes and ids have neither.
SENTENCE = re.compile(r"^[A-Z][a-z’]+[,:]? [a-z0-9“]|^[A-Z][a-z]+[.…?]$|\w (?:the|of|and|is|your|with) \w")


def in_template(source):
    """What Jinja would print as it stands, and the strings in its expressions that read as sentences."""
    source = re.sub(r"{%-? trans\b.*?endtrans -?%}", "", source, flags=re.DOTALL)
    environment = Environment(extensions=["jinja2.ext.i18n"])
    markup = "".join(text if kind == "data" else " " for _line, kind, text in environment.lex(source))
    texts = [text for text in shown_texts(html.fromstring(f"<div>{markup}</div>")) if words_in(text)]
    tree = environment.parse(source)
    calls = (call for call in tree.find_all(nodes.Call) if getattr(call.node, "name", None) in MARKERS)
    marked = {id(argument) for call in calls for argument in call.args}
    strings = (each.value for each in tree.find_all(nodes.Const) if id(each) not in marked)
    return texts + [text for text in strings if isinstance(text, str) and SENTENCE.search(text) and not is_term(text)]


def is_term(text):
    """A game's stored names are English, and the `term` filter translates them."""
    return any(terms.label(text) is not text for terms in Terms.by_context.values())


def words_in(text):
    # Some macros and blocks print only attributes or a class.
    return '="' not in text and re.search(r"\b[A-Z][a-z]{2}|[a-z]{2} [a-z]{2}|\([a-z]{3}", NAMES.sub("", text))


def in_script(source):
    tokens = [token for token in tokenize(source, jsx=False) if "comment" not in token.type]
    before = [[None] * 4, *([each.value for each in tokens[max(at - 4, 0) : at]] for at in range(1, len(tokens)))]
    return [
        token.value[1:-1]
        for token, earlier in zip(tokens, before, strict=True)
        if token.type in ("string", "template_string") and SENTENCE.search(re.sub(r"\${.*?}", "", token.value[1:-1]))
        if earlier[-2] not in (*MARKERS, "Error") and earlier[0] != "ngettext"
    ]


def in_style_sheet(source):
    return [text for text in re.findall(r'(?<![\w-])content:[^;]*?"([^"]*)"', source) if words_in(text)]


def test_each_kind_of_unmarked_text_is_found():
    template = '<p title="Shut it">{{ _("Marked text") }} Hello {{ f("Roll again") }} {{ f("small primary") }}</p>'
    assert sorted(map(str.strip, in_template(template))) == ["Hello", "Roll again", "Shut it"]
    script = 'toast(_("It was sent.")); ngettext("One day", "Many days", n); toast("It was not sent."); all(".a b")'
    assert in_script(script) == ["It was not sent."]
    assert in_style_sheet('a::after { content: " (dead)"; } b::after { content: "×"; }') == [" (dead)"]


@pytest.mark.parametrize(
    ("pattern", "unmarked_in"),
    [("templates/**/*.html", in_template), ("static/js/**/*.js", in_script), ("static/css/**/*.css", in_style_sheet)],
)
def test_nothing_is_unmarked(pattern, unmarked_in):
    found = {str(path.relative_to(ROOT)): unmarked_in(path.read_text("utf-8")) for path in ROOT.glob(pattern)}
    assert found
    assert {path: texts for path, texts in found.items() if texts} == {}
