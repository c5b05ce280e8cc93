"""Awkward text, every place where a model takes text, and what it means for it to have stayed text."""

import json
import re

import lxml.html
from markdown_it import MarkdownIt

MARK = "שלום\u202e🎲"
MARKUP = f"\"' x-x=1><x-x>&lt;{MARK}"
"""It would end either kind of attribute, and make one or an element called x-x."""
BROKEN = ("a\0b", "a\ud800b")
_SAVED_AS = r"attachment; filename=\"[\w.-]+\"; filename\*=UTF-8''[\w.%-]+"


def placings(schema, value, text, defs=None, where=""):
    """For each place in a JSON schema that takes free text: its name, and `value` with `text` there."""
    defs = defs or schema.get("$defs", {})
    if "$ref" in schema:
        yield from placings(defs[schema["$ref"].rpartition("/")[2]], value, text, defs, where)
    for option in schema.get("anyOf", ()):
        yield from placings(option, value, text, defs, where)
    if schema.get("type") == "string" and not schema.keys() & {"enum", "const"}:
        yield where, text
    if isinstance(schema.get("items"), dict):
        first, *rest = value or [None]
        yield from ((at, [item, *rest]) for at, item in placings(schema["items"], first, text, defs, where + "[]"))
    if schema.get("type") == "object":
        value = value if isinstance(value, dict) else {}
        inner = dict(schema.get("properties", {}))
        if "properties" not in schema:
            (key, usual), *_ = value.items() or [("key", "value")]
            yield f"{where}{{}}", value | {text: usual}
            inner[key] = more if isinstance(more := schema.get("additionalProperties"), dict) else {}
        for name, field in inner.items():
            found = placings(field, value.get(name), text, defs, f"{where}.{name}")
            yield from ((at, value | {name: item}) for at, item in found)


def each_string(value, text):
    """`value` with `text` added to each of its strings in turn, keys too. Of a list, only the first item."""
    if isinstance(value, str):
        yield value + text
    elif isinstance(value, list) and value:
        yield from ([item, *value[1:]] for item in each_string(value[0], text))
    elif isinstance(value, dict) and value:
        yield value | {text: next(iter(value.values()))}
        yield from (value | {key: item} for key in value for item in each_string(value[key], text))


def check_html(html):
    assert "<x-x" not in html
    if "x-x" in html:
        assert not lxml.html.document_fromstring(html).xpath("//*[@x-x]")


def check(response):
    """Whatever kind of answer it is, it is no failure, and markup in it is text."""
    where, kind = response.request.url, response.headers.get("content-type", "").partition(";")[0]
    assert response.status_code < 500, where
    assert response.headers["x-content-type-options"] == "nosniff"
    assert "x-x" not in response.headers
    if saved_as := response.headers.get("content-disposition"):
        assert re.fullmatch(_SAVED_AS, saved_as, re.ASCII), where
    if kind == "text/html":
        check_html(response.text)
    elif kind == "text/markdown":
        check_html(MarkdownIt().render(response.text))
    elif kind == "application/json" and response.content:
        body = json.loads(response.content.decode())
        check_html(body.get("html", "") if isinstance(body, dict) else "")
    return response
