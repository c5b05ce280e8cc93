"""What a game's rolls ask for, as the table's choices."""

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


def ask_readings(rules: Rules) -> list[dict[str, object]]:
    """For the `picker` macro."""
    return [{**choice.as_json(), "always": rules.asks[choice.id].always} for choice in choices_of(rules)]
