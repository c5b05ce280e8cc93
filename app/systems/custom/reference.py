"""The rules reference of a defined game, put into words from its definition."""

from collections.abc import Iterator

from app.rules import Topic, Units, _, in_units, join, ngettext
from app.rules.reference import X_CARD, prose, table
from app.systems.custom.definition import (
    ChoiceAsk,
    ListField,
    NumberAsk,
    Outcome,
    RollButton,
    Turns,
)
from app.systems.custom.distances import bands_by_reach, converted
from app.systems.custom.rules import Rules


def topics(rules: Rules, units: Units) -> list[Topic]:
    game = rules.game
    about = [prose(game.name, *filter(str.strip, game.about.split("\n\n")))] if game.about.strip() else []
    # Everyone reads the reference, so it leaves out the rolls that only opponents have.
    rolls = [_roll(rules, roll) for roll in rules.rolls.values() if roll.id in rules.on_sheet[False]]
    others = [prose(_("Turn order"), *_turn_order(game.turns)), _meters(rules), _distances(rules, units)]
    return [*about, X_CARD, *rolls, *(topic for topic in others if topic.paragraphs or topic.rows)]


def _roll(rules: Rules, roll: RollButton) -> Topic:
    rows = [(outcome.name, condition_in_words(roll, outcome)) for outcome in roll.outcomes]
    asks = map(ask_in_words, rules.asked_by[roll.id])
    order = [_("The first outcome that fits is the one that happens.")] if len(rows) > 1 else []
    title = _("Roll: {name}", name=roll.name)
    return table(title, (_("Outcome"), _("When")), rows, join(" ", roll_in_words(rules, roll)), *asks, *order)


def roll_in_words(rules: Rules, roll: RollButton) -> Iterator[str]:
    each = rules.each(roll)
    if each is None:
        yield _("Roll {formula}.", formula=roll.formula)
    elif isinstance(each, ListField):
        yield _("For any row of {list}, roll {formula}.", list=each.name, formula=roll.formula)
    else:
        yield _("Roll {formula}, where @This is a value under {section}.", section=each.name, formula=roll.formula)
    if roll.if_no_dice:
        yield _("With no dice, roll {formula}.", formula=roll.if_no_dice)
    if roll.spend:
        yield _("It costs {cost} {field}.", cost=roll.cost, field=rules.fields[roll.spend].name)
    if roll.damage:
        meter = rules.fields[roll.damage].name
        yield (
            _("Unless it fails, its total is damage to a target’s {meter}.", meter=meter)
            if any(outcome.tone in ("failure", "fumble") for outcome in roll.outcomes)
            else _("Its total is damage to a target’s {meter}.", meter=meter)
        )
    if roll.hint:
        yield roll.hint


def ask_in_words(ask: NumberAsk | ChoiceAsk) -> str:
    if isinstance(ask, NumberAsk):
        return _("{name} is a number that you give when rolling, usually {usual}.", name=ask.name, usual=ask.default)
    options = (_("{option} ({value})", option=each.name, value=each.value or "0") for each in ask.options)
    return _("{name} is picked when rolling: {options}.", name=ask.name, options=join(", ", options))


def condition_in_words(roll: RollButton, outcome: Outcome) -> str:
    if parts := [*_totals(outcome), *_faces(outcome), *_test(outcome)]:
        return join(", ", parts)
    return _("always") if len(roll.outcomes) == 1 else _("anything else")


def _totals(outcome: Outcome) -> Iterator[str]:
    low, high = outcome.at_least, outcome.at_most
    if low and low == high:
        yield _("exactly {total}", total=low)
    elif low and high:
        yield _("{first} to {last}", first=low, last=high)
    elif low:
        yield _("{first} or more", first=low)
    elif high:
        yield _("{last} or less", last=high)


def _faces(outcome: Outcome) -> Iterator[str]:
    found = []
    if outcome.alike:
        found.append(_("{count} or more dice match", count=outcome.alike))
    if outcome.face is not None:
        found.append(ngettext("{count} die shows {face}", "{count} dice show {face}", outcome.times, face=outcome.face))
    for dice in found:
        match outcome.among:
            case "kept":
                yield _("{dice} among those kept", dice=dice)
            case "rolled":
                yield _("{dice}, kept or not", dice=dice)
            case "all":
                yield _("{dice} anywhere in the roll", dice=dice)
            case None:
                yield dice


def _test(outcome: Outcome) -> Iterator[str]:
    if outcome.test:
        yield _("the test passes") if outcome.test == "passed" else _("the test fails")


def _turn_order(turns: Turns) -> Iterator[str]:
    match turns.order:
        case "typed":
            yield _("Each combatant’s initiative is typed into the tracker. Those with none act last.")
        case "rolled" if turns.each_round:
            yield _("As every round begins, each combatant rolls {formula} for initiative.", formula=turns.formula)
        case "rolled":
            yield _("Each combatant rolls {formula} for initiative, once for the fight.", formula=turns.formula)
        case "sides":
            yield {
                "heroes": _("The heroes and their allies act, and then the opponents do."),
                "opponents": _("The opponents act, and then the heroes and their allies do."),
                "rolled": _("Every round, each side rolls 1d6 and the higher acts first. The heroes win a tie."),
            }[turns.first]
            yield _("Within a side, whoever has just acted picks who is next.")
        case "picked":
            yield _("Whoever has just acted picks who is next. The last to act picks who opens the next round.")
        case "none":
            yield _("There are no turns. Anyone in a fight acts when the story calls for it.")
    if turns.order in ("typed", "rolled"):
        yield _("The lowest initiative acts first.") if turns.lowest_first else _("The highest initiative acts first.")


def _meters(rules: Rules) -> Topic:
    vital = [meter.name for meter in rules.meters if meter.vital]
    resting = [field.name for field in rules.resting]
    sentences = [_("A character is down when {meter} runs out.", meter=name) for name in vital]
    sentences += [_("A rest resets: {fields}.", fields=join(", ", resting))] if resting else []
    return prose(_("Harm and rest"), *sentences)


def _distances(rules: Rules, units: Units) -> Topic:
    distances = rules.game.distances

    def far(distance: float) -> str:
        return in_units(round(converted(distance, distances.unit, units), 2), units)

    rows = [(band.name, far(band.up_to) if band.up_to else _("Any distance")) for band in bands_by_reach(distances)]
    moves = []
    if distances.move and distances.move.isdecimal():
        moves.append(_("One move covers up to {distance}.", distance=far(int(distances.move))))
    elif distances.move and distances.unit == "feet":
        moves.append(_("One move, in feet, is {formula}.", formula=distances.move))
    elif distances.move:
        moves.append(_("One move, in metres, is {formula}.", formula=distances.move))
    return table(_("Movement and range"), (_("Range"), _("Up to")), rows, *moves)
