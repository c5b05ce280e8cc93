"""Texts are marked in a way that gettext can find, and that cannot fail when it runs."""

import ast
import json
import re
from string import Formatter

from jinja2 import Environment, nodes

from app.i18n import Event, _, load, ngettext, pgettext
from tests.i18n.catalogues import EXTRACT, extracted, forms
from tests.i18n.source import ROOT, calls, trees


def messages_of(call):
    """The arguments that must be literal messages, if the call marks a text."""
    if call.place.startswith("app/i18n/"):
        return []
    if call.callee is Event:
        return [*call.node.args[1:], *(keyword.value for keyword in call.node.keywords)]
    if call.callee is pgettext:
        return call.node.args[1:2]
    return call.node.args[: 1 if call.callee is _ else 2 if call.callee is ngettext else 0]


def placeholders(*messages):
    return {name for message in messages for _text, name, *_format in Formatter().parse(message) if name is not None}


def template_calls():
    environment = Environment(extensions=["jinja2.ext.i18n"])
    for path in sorted((ROOT / "templates").rglob("*.html")):
        for call in environment.parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            if texts := {"_": slice(1), "ngettext": slice(2), "pgettext": slice(1, 2)}.get(
                getattr(call.node, "name", None)
            ):
                yield f"{path.relative_to(ROOT)}:{call.lineno}", call.args[texts], {word.key for word in call.kwargs}


def test_the_manual_has_the_command():
    assert EXTRACT in (ROOT / "docs/translating.md").read_text(encoding="utf-8")


def test_extraction_finds_python_templates_and_scripts():
    kinds = {path.rpartition(".")[2] for message in extracted() for path, _line in message.locations}
    assert kinds == {"py", "html", "js", "toml"}


def test_extraction_finds_every_message():
    """Babel skips a message in an f-string, and one that is deep inside another message's arguments."""
    found = {text for message in extracted() for text in (message.id if message.pluralizable else [message.id])}
    marked = [(call.place, getattr(message, "value", "")) for call in calls() for message in messages_of(call)]
    assert [(place, text) for place, text in marked if text not in found] == []


def test_every_message_is_a_literal():
    faulty = [call.place for call in calls() for each in messages_of(call) if not isinstance(each, ast.Constant)]
    faulty += [
        place for place, texts, _names in template_calls() for each in texts if not isinstance(each, nodes.Const)
    ]
    assert faulty == []


def test_placeholders_match_their_arguments():
    """Only an event may have a spare argument, as a flag for the code that reads the log."""
    faulty = []
    for call in calls():
        given, texts = {keyword.arg for keyword in call.node.keywords}, messages_of(call)
        if isinstance(event := call.callee, Event):
            wanted = placeholders(event.message, event.plural or "") | ({"count"} if event.plural else set())
            wanted |= given
        elif texts and call.callee is not Event and all(isinstance(text, ast.Constant) for text in texts):
            wanted = placeholders(*(text.value for text in texts)) - ({"count"} if call.callee is ngettext else set())
        else:
            continue
        if None not in given and given != wanted:
            faulty.append((call.place, given ^ wanted))
    assert faulty == []


def test_every_message_can_be_read_back_from_the_log():
    """`load` accepts only plain names and a few formats of numbers."""
    for text in (each for call in calls() if call.callee is not Event for each in messages_of(call)):
        if isinstance(text, ast.Constant):
            load({"key": text.value, "params": dict.fromkeys(placeholders(text.value), 1)})


def test_placeholders_match_their_arguments_in_templates():
    faulty = []
    for place, texts, given in template_calls():
        joined = " ".join(str(getattr(text, "value", "")) for text in texts).replace("%%", "")
        if set(re.findall(r"%\((\w+)\)", joined)) - {"num"} != given - {"num"} or re.search(r"%(?!\()", joined):
            faulty.append(place)
    assert faulty == []


def test_no_function_uses_the_underscore_for_two_things():
    def uses(function, context):
        return any(isinstance(n, ast.Name) and n.id == "_" and isinstance(n.ctx, context) for n in ast.walk(function))

    faulty = [
        f"{path}:{function.lineno}"
        for path, tree in trees().items()
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        and uses(function, ast.Load)
        and (uses(function, ast.Store) or any(isinstance(n, ast.arg) and n.arg == "_" for n in ast.walk(function)))
    ]
    assert faulty == []


def test_extraction_finds_every_message_in_the_scripts():
    """Babel's lexer can take a quotation mark in a regular expression for the start of a string."""
    found = {(path, forms(message.id)[0]) for message in extracted() for path, _line in message.locations}
    marked = {
        (path.relative_to(ROOT).as_posix(), json.loads(literal))
        for path in ROOT.glob("static/js/**/*.js")
        for literal in re.findall(r'\b(?:_|ngettext)\(\s*("(?:[^"\\]|\\.)*")', path.read_text("utf-8"))
    }
    assert len(marked) > 300
    assert marked - found == set()
