"""A sheet on paper, where nothing can be pressed: each section also says how its rolls are made."""

from typing import Any

from app.rules import _, join
from app.systems.custom import readings
from app.systems.custom.definition import RollButton
from app.systems.custom.reference import ask_in_words, condition_in_words, roll_in_words
from app.systems.custom.rules import Rules
from app.systems.custom.values import Values


def on_paper(values: Values) -> dict[str, Any]:
    rules = values.rules
    rolls = [roll for roll in rules.rolls.values() if roll.id in values.sheet.shown]
    asked = {ask.id for roll in rolls for ask in rules.asked_by[roll.id]}
    return {
        "sections": readings.sections(values),
        "rolls": {roll.id: _roll(rules, roll) for roll in rolls},
        "asks": [ask_in_words(ask) for ask in rules.game.asks if ask.id in asked],
    }


def _roll(rules: Rules, roll: RollButton) -> dict[str, Any]:
    outcomes = (_("{outcome}: {when}", outcome=o.name, when=condition_in_words(roll, o)) for o in roll.outcomes)
    return {
        "name": roll.name,
        "each": roll.each,
        "how": join(" ", roll_in_words(rules, roll)),
        "outcomes": join(" · ", outcomes),
    }
