"""Our short cuts through Jinja change no output."""

import json

import pytest
from jinja2 import DictLoader, Environment
from lxml import html
from markupsafe import Markup

from app.web.templating import Templates, remembering

TEMPLATE = """{% macro bold(text) %}<b>{{ text }}</b>{% endmacro %}
{%- for item in [value] %}{{ item }} {{ bold(item) }} {{ bold(text=bold(item)) }} {{ item if false }}{% endfor %}
{%- macro box(a, b=value) %}{{ a }} {{ b }} {{ kwargs|length }} {{ varargs|join }}
{{ caller(b) if caller }}{% endmacro %}
{%- macro frame() %}[{{ caller(value) }}]{% endmacro %}
{%- call(inner) frame() %}{{ box(1, 2, 3, value, c=4, caller=bold) }} {{ inner if inner else "<none>" }}{% endcall %}
{{- {"k": value}.k }} {{ {"k": value}.get("k") }} {{ "<" ~ value }}"""


@pytest.mark.parametrize("value", [*"&<>\"'", "plain", "a\n<i>", Markup("<i>"), 3, 0.5, True, None, ["<"], {"'": 1}])
def test_values_are_escaped_as_jinja_escapes_them(value):
    ours, theirs = (each.from_string(TEMPLATE) for each in (Templates(), Environment(autoescape=True)))
    assert ours.render(value=value) == theirs.render(value=value)


def test_an_imported_macro_is_called_anew_unless_all_its_arguments_are_constants():
    templates, calls = Templates(), []
    templates.globals["note"] = calls.append
    templates.loader = DictLoader({"kit": "{% macro say(text) %}{{ note(text) or text }}{% endmacro %}"})
    page = templates.from_string('{% from "kit" import say %}{{ say("<") }}{{ say(word) }}')
    assert [page.render(word=word) for word in "ab"] == ["&lt;a", "&lt;b"]
    assert calls == ["<", "a", "b"]


def test_words_on_indented_lines_stay_apart():
    page = Templates().from_string("<p>\n  {% if true %}One{% endif %}\n  two\n  three{# ! #}\n  four").render()
    assert page == "<p>\nOne two\nthree four"


def test_a_key_is_told_from_a_method_of_the_same_name():
    page = Templates().from_string("{{ arms.items }} {{ arms.items()|length }}")
    assert page.render(arms={"items": "sack", "get": "hook"}) == "sack 2"


def test_json_stays_within_its_attribute():
    value = {"name": "'><script>&amp;\" שלום"}
    page = Templates().from_string("<p data-with='{{ value|tojson }}'></p>").render(value=value)
    assert json.loads(html.fromstring(page).get("data-with")) == value


def test_a_macro_is_called_again_only_for_other_arguments():
    calls, remembered = [], remembering(2)

    def macro(view):
        calls.append(view)
        return str(view["n"])

    assert [remembered(macro, {"n": n}) for n in (1, 1, True, 2, 1)] == ["1", "1", "True", "2", "1"]
    assert len(calls) == 4
