"""What we add to Jinja."""

import json

import pytest
from lxml import html

from app.web.templating import macro_cache, make_environment

AWKWARD = "'><script>&amp;\" 100% %(name)s {name} שלום"


def render(source, **values):
    return make_environment().from_string(source).render(values)


def test_words_on_indented_lines_stay_apart():
    assert render("<p>\n  {% if true %}One{% endif %}\n  two\n  three{# ! #}\n  four") == "<p>\nOne two\nthree four"


def test_json_stays_within_its_attribute():
    page = render("<p data-with='{{ value|tojson }}'></p>", value={"name": AWKWARD})
    assert json.loads(html.fromstring(page).get("data-with")) == {"name": AWKWARD}


@pytest.mark.parametrize("call", ["_({0!r}, name=name)", "ngettext({0!r}, {0!r}, 2, name=name)"])
def test_a_users_text_stays_text_in_a_marked_sentence(call):
    title, body = call.format("Tick %(name)s"), call.format("as <bdi>%(name)s</bdi>")
    page = html.fromstring(render('<p title="{{ ' + title + ' }}">{{ ' + body + " }}</p>", name=AWKWARD))
    assert page.get("title") == f"Tick {AWKWARD}"
    assert [(child.tag, child.text) for child in page.iterdescendants()] == [("bdi", AWKWARD)]


def test_a_cached_macro_is_called_again_only_for_other_arguments_or_once_it_is_evicted():
    calls, cached = [], macro_cache(max_characters=5)

    def macro(view):
        calls.append(view)
        return str(view["n"])

    assert [cached(macro, {"n": n}) for n in (1, 1, True, 2, 1)] == ["1", "1", "True", "2", "1"]
    assert len(calls) == 4
    assert cached(macro, {"n": "too long to keep"}) == "too long to keep"
