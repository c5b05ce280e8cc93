"""What the table applies by itself in a defined game: asked-for rolls, rests, movement and range bands."""

from collections.abc import Sequence

from app.dice import DiceError
from app.rules import Attempt, Card, Gap, Moment, Referee, Refusal, Units, _, join
from app.rules.harm import meter_change
from app.systems.custom import buttons
from app.systems.custom.asks import choices_of
from app.systems.custom.definition import BoxesField
from app.systems.custom.distances import bands_by_reach, converted
from app.systems.custom.rolling import Character, press
from app.systems.custom.rules import Rules
from app.systems.custom.sheet import CustomSheet
from app.systems.custom.values import Values


class CustomReferee(Referee[CustomSheet]):
    counts_actions = False

    def __init__(self, rules: Rules) -> None:
        self._distances, self.ask_choices = rules.game.distances, choices_of(rules)
        self._resting = rules.resting

    @property
    def has_rests(self) -> bool:
        return bool(self._resting)

    def check(self, moment: Moment, figure: Character, attempt: Attempt) -> None:
        figure.sheet.stat(attempt.stat)
        if attempt.luck:
            raise Refusal(_("This game has no Luck."))
        press(moment, figure, buttons.by_label(Values(figure.sheet))[attempt.stat], attempt.picks)

    def rest(self, moment: Moment, figure: Character, hours: int, carers: Sequence[Character]) -> None:
        if not self._resting:
            raise Refusal(_("Nothing in this game is set to come back with a rest."))
        changes = []
        for field in (field for field in self._resting if field.id in figure.sheet.shown):
            if (before := figure.sheet.meter(field.id)) and before.value < before.maximum:
                figure.sheet = figure.sheet.with_meter(before, before.maximum)
                changes.append(meter_change(before, before._replace(value=before.maximum)))
            elif isinstance(field, BoxesField) and figure.sheet.ticked.get(field.id):
                figure.change(ticked=figure.sheet.ticked | {field.id: 0})
                changes.append(_("{boxes} cleared", boxes=field.name))
        if changes:
            moment.tell(Card(figure.name, verdict=join(", ", changes), tone="success"), figure, figure.sheet.health())

    def stride_of(self, figure: Character, units: Units) -> float | None:
        if self._distances.move is None:
            return None
        values = Values(figure.sheet)
        try:
            return self._converted(max(values.number(values.rules.bound("distances", "move")), 0), units)
        except DiceError:
            return None

    def rooted(self, figure: Character, gm: bool, fighting: bool) -> str | None:
        if fighting and self.stride_of(figure, self._distances.unit) == 0:
            return _("{name} has no movement.", name=figure.name)
        return None

    def range_band(self, gap: Gap, units: Units, figure: Character | None) -> str:
        by_reach = bands_by_reach(self._distances)
        within = (band for band in by_reach if band.up_to is None or gap.distance <= self._converted(band.up_to, units))
        return next((band.name for band in within), "")

    def _converted(self, distance: float, units: Units) -> float:
        return converted(distance, self._distances.unit, units)
