"""What a form says beside a box whose value can be saved, but may not do what the GM expects."""

import re
from collections.abc import Collection, Iterator, Sequence
from math import inf
from typing import NamedTuple

from app.rules import _, join
from app.systems.custom.definition import Band, Outcome, Section
from app.systems.custom.distances import bands_by_reach
from app.systems.custom.rules import Rules

_PLAIN_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


class Note(NamedTuple):
    key: str
    """The box, such as `outcomes.1.name`."""
    text: str
    is_warning: bool = True


def on(rules: Rules, part_id: str, changed_keys: Collection[str]) -> Iterator[Note]:
    if roll := rules.rolls.get(part_id):
        yield from _on_outcomes(roll.outcomes)
    if part_id == "distances":
        # The form has the bands in order of distance until they are changed in it.
        distances = rules.game.distances
        yield from _on_bands(distances.bands if "bands" in changed_keys else bands_by_reach(distances))
    for short in (True, False):
        if _applies(rules, part_id, short):
            yield from _on_absent_fields(rules, part_id, short)


def _on_bands(bands: Sequence[Band]) -> Iterator[Note]:
    for index, band in enumerate(bands):
        if twin := next((other for other in bands[:index] if other.up_to == band.up_to), None):
            yield Note(f"bands.{index}.name", _("This band is never used: {name} reaches as far.", name=twin.name))


def _applies(rules: Rules, part_id: str, short: bool) -> bool:
    """Whether the part's formulas are worked out for the short sheet, or else for the full one."""
    shown = rules.on_sheet[short]
    if ask := rules.asks.get(part_id):
        return any(ask in asks and _applies(rules, key, short) for key, asks in rules.asked_by.items())
    if (roll := rules.rolls.get(part_id)) and (each := rules.each(roll)):
        fields = each.fields if isinstance(each, Section) else [each]
        return part_id in shown and any(field.id in shown for field in fields)
    return part_id in shown or part_id in ("turns", "distances")


def _on_absent_fields(rules: Rules, part_id: str, short: bool) -> Iterator[Note]:
    """One note for all of the part's formulas, at the first that names a field which the sheet lacks."""
    absent = [
        (key, rules.fields[symbol.part].name)
        for (part, key), written in rules.formulas.items()
        if part == part_id
        for symbol in written.bound.symbols
        if symbol.part in rules.fields and symbol.part not in rules.on_sheet[short]
    ]
    if absent:
        names = join(", ", list(dict.fromkeys(name for _key, name in absent))[:8])
        if short:
            text = _("Not on opponents’ sheets, so they use the usual value: {names}.", names=names)
        else:
            text = _("Not on heroes’ sheets, so they use the usual value: {names}.", names=names)
        yield Note(absent[0][0], text, is_warning=False)


def _on_outcomes(outcomes: Sequence[Outcome]) -> Iterator[Note]:
    for index, outcome in enumerate(outcomes):
        key, (low, high) = f"outcomes.{index}.name", _totals(outcome)
        if low > high:
            yield Note(key, _("This can never happen: its lowest total is above its highest."))
        elif earlier := _covering(outcome, outcomes[:index]):
            names = join(", ", list(dict.fromkeys(other.name for other in earlier)))
            yield Note(key, _("This can never happen, since what is above it fits first: {names}.", names=names))


def _covering(outcome: Outcome, earlier: Sequence[Outcome]) -> list[Outcome]:
    """Earlier outcomes of which one fits whenever this one does. None, unless that holds on every sheet."""
    found = []
    for test in [outcome.test] if outcome.test else ["passed", "failed"]:
        rivals = [other for other in earlier if other.test in (None, test) and _needs_no_other_dice(other, outcome)]
        spans = [(other, *_totals(other)) for other in rivals if _has_no_other_formulas(other, outcome)]
        low, high = _totals(outcome)
        while True:
            fitting = ((other, top) for other, bottom, top in spans if bottom <= low <= top)
            if (widest := max(fitting, key=lambda pair: pair[1], default=None)) is None:
                return []
            found.append(widest[0])
            if widest[1] >= high:
                break
            low = widest[1] + 1
    return found


def _totals(outcome: Outcome) -> tuple[float, float]:
    """The lowest and the highest total. A limit that is a formula could be anything."""
    low, high = _number(outcome.at_least), _number(outcome.at_most)
    return -inf if low is None else low, inf if high is None else high


def _number(formula: str | None) -> int | None:
    return int(formula) if formula and _PLAIN_NUMBER.fullmatch(formula) else None


def _has_no_other_formulas(earlier: Outcome, later: Outcome) -> bool:
    limits = ((earlier.at_least, later.at_least), (earlier.at_most, later.at_most))
    return all(limit in (None, other) or _number(limit) is not None for limit, other in limits)


def _needs_no_other_dice(earlier: Outcome, later: Outcome) -> bool:
    """Whether dice that fit the later outcome always fit the earlier."""
    if earlier.alike is None and earlier.face is None:
        return True
    return (
        earlier.looks_among == later.looks_among
        and (earlier.alike or 0) <= (later.alike or 0)
        and (earlier.face is None or (earlier.face == later.face and earlier.times <= later.times))
    )
