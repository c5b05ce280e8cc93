"""Our short cuts through Jinja change no output."""

import json

import pytest
from jinja2 import Environment
from lxml import html
from markupsafe import Markup

from app.web.templating import Templates, remembering

TEMPLATE = """{% macro bold(text) %}<b>{{ text }}</b>{% endmacro %}
{%- for item in [value] %}{{ item }} {{ bold(item) }} {{ bold(text=bold(item)) }} {{ item if false }}{% endfor %}"""


@pytest.mark.parametrize("value", [*"&<>\"'", "plain", "a\n<i>", Markup("<i>"), 3, 0.5, True, None, ["<"], {"'": 1}])
def test_values_are_escaped_as_jinja_escapes_them(value):
    ours, theirs = (each.from_string(TEMPLATE) for each in (Templates(), Environment(autoescape=True)))
    assert ours.render(value=value) == theirs.render(value=value)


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
