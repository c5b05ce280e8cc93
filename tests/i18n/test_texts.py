"""Marked texts, and how they are stored."""

import json
import pickle

import pytest
from pydantic import BaseModel, Field, ValidationError, field_validator

from app.dice import DiceError, roll
from app.i18n import Event, Text, _, dump, join, load, ngettext
from app.imaging.opening import NotAPicture
from app.rules import Refusal, Stale, refusal_for

WAVED = Event("test.waved", "{name} waves.")
FELL = Event("test.fell", "{count} tree fell.", "{count} trees fell.")
TEXTS = {
    "Plain": _("Plain"),
    "{braces} has +2 and 1,000.5": _("{name} has {bonus:+} and {far:,.10g}", name="{braces}", bonus=2, far=1000.5),
    "1 day": ngettext("{count} day", "{count} days", 1),
    "0 days": ngettext("{count} day", "{count} days", 0),
    "Someone waves.": WAVED(name=_("Someone")),
    "1 tree fell. Ann. 2 trees fell.": join(" ", [FELL(count=1), "Ann.", FELL(count=2)]),
}


@pytest.mark.parametrize(("english", "text"), TEXTS.items())
def test_a_text_is_its_english_and_survives_storage(english, text):
    stored = json.loads(json.dumps(dump(text)))
    assert text == load(stored) == english
    assert dump(load(stored)) == stored


def test_an_event_is_stored_without_its_words():
    assert dump(WAVED(name="Ann")) == {"key": "test.waved", "params": {"name": "Ann"}}


def test_plain_values_are_stored_as_they_are():
    for value in ("A {plain} string", "", 3, None, ["a", "b"]):
        assert dump(value) == load(value) == value


def test_two_events_cannot_share_a_key():
    with pytest.raises(ValueError, match="Two events"):
        Event("test.waved", "{name} bows.")


def nested(depth, wrap):
    stored = "xx"
    for _level in range(depth):
        stored = wrap(stored)
    return stored


@pytest.mark.parametrize(
    "stored",
    [
        {},
        {"key": 3},
        {"key": ["a"]},
        {"key": "{name}"},
        {"key": "{name}", "params": []},
        {"key": "{0}", "params": {"0": "a"}},
        {"key": "{name.__class__}", "params": {"name": "a"}},
        {"key": "{name[0]}", "params": {"name": "a"}},
        {"key": "{name:999999999}", "params": {"name": "a"}},
        {"key": "{name:,}", "params": {"name": "a"}},
        {"key": "{name:f}", "params": {"name": 10**400}},
        {"key": "one", "plural": "{count.real}", "params": {"count": 2}},
        {"key": "one", "plural": "many"},
        {"key": "one", "plural": 2, "params": {"count": 2}},
        {"key": "test.waved", "params": {"other": "Ann"}},
        {"key": "test.fell"},
        {"key": "join", "params": {"separator": ", ", "parts": [1]}},
        {"key": "join", "params": {"parts": []}},
        nested(40, lambda inner: {"key": "{a}{a}", "params": {"a": inner}}),
        nested(40, lambda inner: {"key": "join", "params": {"separator": inner, "parts": ["", "", ""]}}),
        nested(2_000, lambda inner: {"key": "{a}", "params": {"a": inner}}),
    ],
)
def test_a_bad_stored_message_is_refused(stored):
    with pytest.raises(ValueError):  # noqa: PT011
        load(stored)


@pytest.mark.parametrize("kind", [Stale, NotAPicture, DiceError])
def test_an_exception_keeps_its_text_between_processes(kind):
    text = _("{name} is too big.", name=_("That"))
    error = pickle.loads(pickle.dumps(kind(text)))
    assert (type(error), str(error), dump(error.detail)) == (kind, "That is too big.", dump(text))


def test_a_refused_roll_is_marked():
    with pytest.raises(DiceError) as refused:
        roll("1d6 + 1.5d6", lambda sides: 1)
    assert refused.value.detail.params == {"number": "1.5"}


class Camp(BaseModel):
    hours: int = Field(1, title=_("Hours"), ge=1)
    place: str = ""

    @field_validator("place")
    @classmethod
    def _is_dry(cls, place):
        raise ValueError(_("{place} is flooded.", place=place))


def refusal_of(**fields) -> Refusal:
    with pytest.raises(ValidationError) as invalid:
        Camp(**fields)
    return refusal_for(invalid.value.errors(), Camp)


def test_validation_gives_whole_marked_sentences():
    too_few = refusal_of(hours=0).detail
    assert (too_few, too_few.key) == ("Hours must be at least 1.", "{field} must be at least {limit}.")
    assert isinstance(too_few.params["field"], Text)
    assert refusal_of(place="The ford").detail.key == "{place} is flooded."
