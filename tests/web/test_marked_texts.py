"""Every word that a template shows is marked for gettext."""

import re
from html.parser import HTMLParser

import pytest
from jinja2 import nodes

from app.folders import STATIC
from app.web.templating import make_environment

ENVIRONMENT = make_environment()
READ_ATTRIBUTES = {"aria-label", "title", "placeholder", "alt", "data-question", "data-yes", "data-nudge"}
GETTEXT = {"_": 1, "gettext": 1, "ngettext": 2, "pgettext": 2}
"""How many arguments of each function are the message."""
# The product's name, a CSS class that a block gives, and names that the games store in sheets.
NOT_TRANSLATED = {"Storytable", "Storytable API", "broad", "Constitution", "No aptitude"}


def is_gettext(node):
    return isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name) and node.node.name in GETTEXT


def printed(node):
    """The HTML that a template prints in all its branches, with a digit for each computed value."""
    match node:
        case nodes.TemplateData():
            return node.data
        case nodes.Const():
            return str(node.value)
        case nodes.CondExpr():
            return " ".join(printed(branch) for branch in (node.expr1, node.expr2) if branch)
        case nodes.Concat() | nodes.Output():
            return "".join(map(printed, node.nodes))
        case nodes.Expr():
            return "0"
        # These macros print attributes, for use inside a tag.
        case nodes.Macro() if re.match(r'\s*0? ?[\w-]+="', inner := "".join(map(printed, node.body))):
            return f"<p {inner}>"
    return "".join(printed(child) for child in node.iter_child_nodes() if isinstance(child, nodes.Stmt))


class Reader(HTMLParser):
    """Collects the texts and attributes that a user reads."""

    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)
        self.close()

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attrs):
        self.texts += [value for name, value in attrs if name in READ_ATTRIBUTES and value]


def labels(node):
    """Capitalised strings in expressions, such as a macro's arguments, unless they are only compared or looked up."""
    children = list(node.iter_child_nodes())
    match node:
        case nodes.Const(value=str(text)) if re.match(r"\W*[A-Z][A-Za-z]", text):
            yield text
        case nodes.Call() if is_gettext(node):
            children = [*node.args[GETTEXT[node.node.name] :], *node.kwargs]
        case nodes.Compare():
            children = []
        case nodes.Pair():
            children = [node.value]
        case nodes.Filter(name="select" | "reject" | "selectattr" | "rejectattr"):
            children = [node.node]
    for child in children:
        yield from labels(child)


def unmarked(source):
    template = ENVIRONMENT.parse(source)
    texts = [text for text in Reader(printed(template)).texts if re.search(r"[A-Za-z]{2}", text.replace("https", ""))]
    return {text.strip(" \n0·") for text in [*texts, *labels(template)]} - NOT_TRANSLATED


@pytest.mark.parametrize("name", ENVIRONMENT.list_templates(["html"]))
def test_a_template_has_no_unmarked_words(name):
    assert not unmarked(ENVIRONMENT.loader.get_source(ENVIRONMENT, name)[0])


@pytest.mark.parametrize(
    "source",
    [
        "<p>Hello</p>",
        "{% if a %}{{ _('Hi') }}{% else %}by {{ name }}{% endif %}",
        "<input placeholder='name'>",
        "<i title='{{ \"up\" if a }}'></i>",
        '{% macro asking() %}data-yes="do it"{% endmacro %}',
        "{{ fetched('id', 'Label') }}",
        "{{ _('%(what)s', what='Label') }}",
        "{% for key, label in (('up', 'Move up'),) %}{% endfor %}",
    ],
)
def test_unmarked_words_are_found(source):
    assert unmarked(source)


@pytest.mark.parametrize("name", ENVIRONMENT.list_templates(["html"]))
def test_each_message_is_a_literal_that_is_given_its_placeholders(name):
    template = ENVIRONMENT.parse(ENVIRONMENT.loader.get_source(ENVIRONMENT, name)[0])
    for call in filter(is_gettext, template.find_all(nodes.Call)):
        given = dict.fromkeys(["num", *(keyword.key for keyword in call.kwargs)], "")
        for message in call.args[: GETTEXT[call.node.name]]:
            assert isinstance(message, nodes.Const), call
            assert message.value % given


def test_style_sheets_show_no_words_of_their_own():
    assert not [sheet.name for sheet in STATIC.glob("css/**/*.css") if re.search(r'content: "\w\w', sheet.read_text())]
