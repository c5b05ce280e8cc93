"""What a game's rolls ask for, as the table's choices."""

from collections.abc import Mapping

from app.rules import Choice
from app.systems.custom.definition import MAX_NUMBER, NumberAsk
from app.systems.custom.rules import Rules


def choices_of(rules: Rules) -> tuple[Choice, ...]:
    choices = []
    for ask in rules.game.asks:
        if isinstance(ask, NumberAsk):
            lowest = -MAX_NUMBER if ask.minimum is None else ask.minimum
            numbers = range(lowest, 1 + (MAX_NUMBER if ask.maximum is None else ask.maximum))
            choices.append(Choice(ask.id, ask.name, {}, str(ask.default), True, numbers))
        else:
            choices.append(Choice(ask.id, ask.name, {o.id: o.name for o in ask.options}, ask.options[0].id, True))
    return tuple(choices)


def answers_in_words(rules: Rules, roll_id: str, picks: Mapping[str, str]) -> tuple[str, ...]:
    """Of the answers that a roll uses, those that are always asked for or are not the usual ones."""
    asked = {ask.id: ask for ask in rules.asked_by[roll_id]}
    answers = ((choice, picks.get(choice.id, choice.default)) for choice in choices_of(rules) if choice.id in asked)
    return tuple(choice.in_words(pick) for choice, pick in answers if asked[choice.id].always or pick != choice.default)


def ask_readings(rules: Rules) -> list[dict[str, object]]:
    """For the `picker` macro."""
    return [{**choice.as_json(), "always": rules.asks[choice.id].always} for choice in choices_of(rules)]
