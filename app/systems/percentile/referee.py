"""What happens by itself in Percentile: conditions, shock, death rolls and rest."""

from collections.abc import Sequence
from dataclasses import replace

from app.dice import Face
from app.rules import Attempt, Card, Choice, Referee, Scene, sums
from app.systems.percentile.checks import DIFFICULTY, EDGE, KIND, Check
from app.systems.percentile.harm import face_death, hit
from app.systems.percentile.hindrances import hindrance
from app.systems.percentile.rolls import MADE, Hero, check, even_chance, require_able
from app.systems.percentile.sheet import POOLS, SHOCKS, PercentileSheet

OPPOSED_DIE = Choice(
    "opposed",
    "Opposed rolls use",
    {"d20": "d20: the highest total", "d100": "d100: the lowest success"},
    "d20",
)
FLAMES = 5
FADING = ("Ablaze", "Blinded", "Deafened", "Immobilized")


def end_condition(figure: Hero, condition: str) -> None:
    figure.change(conditions={name: fresh for name, fresh in figure.sheet.conditions.items() if name != condition})


class PercentileReferee(Referee[PercentileSheet]):
    round_seconds = 10
    ask_choices = (DIFFICULTY, EDGE, KIND)

    def check(self, scene: Scene, figure: Hero, attempt: Attempt) -> None:
        scene.require(not figure.sheet.dead, f"{figure.name} is dead.")
        title = f"{attempt.stat} save" if attempt.picks["kind"] == "save" else ""
        purpose, _, subject = attempt.purpose.partition(" ")
        if not purpose:
            check(scene, figure, attempt, title)
            return
        shock = next((name for pool, name in SHOCKS.items() if pool == subject), None)
        outcomes = ("No shock", f"In shock: {shock}") if shock else (f"No longer {subject}", f"Still {subject}")
        verdicts = dict.fromkeys(MADE, outcomes[0]) | dict.fromkeys(("failure", "fumble"), outcomes[1])
        made = check(scene, figure, attempt, f"{figure.name}’s {title}", verdicts=verdicts) in MADE
        if shock and not made:
            figure.change(shock=dict.fromkeys([*figure.sheet.shock, subject], True))
        elif made and not shock:
            end_condition(figure, subject)

    def oppose(self, scene: Scene, entrants: Sequence[tuple[Hero, str]]) -> None:
        die = scene.house_rules.get(OPPOSED_DIE.id, OPPOSED_DIE.default)
        for figure, stat in entrants:
            require_able(scene, figure)
            held = hindrance(figure.sheet.conditions, stat).held
            scene.require(not held, f"{figure.name} is Immobilized, and can take no physical action.")
        while True:
            cards = [_contend(scene, figure, stat, die) for figure, stat in entrants]
            scores = [_score(card, die) for card in cards]
            best = max(filter(None, scores), default=None)
            leading = [best is not None and score == best for score in scores]
            for (figure, _), card, leads in zip(entrants, cards, leading, strict=True):
                scene.tell(_placed(card, leads, sum(leading), die), figure)
            entrants = [entrant for entrant, leads in zip(entrants, leading, strict=True) if leads]
            if len(entrants) < 2:
                break
        scene.say(f"{entrants[0][0].name} wins the opposed roll." if entrants else "Nobody wins the opposed roll.")

    def turn_starts(self, scene: Scene, figure: Hero) -> None:
        conditions = figure.sheet.conditions
        figure.change(evading=False)
        if "Stunned" in conditions:
            figure.change(conditions=conditions | {"Stunned": False})
            scene.tell(Card(figure.name, verdict="Stunned: loses this turn"), figure)
        if "Ablaze" in conditions:
            scene.say(f"{figure.name} burns.")
            hit(scene, figure, "body", FLAMES, [])

    def turn_ends(self, scene: Scene, figure: Hero) -> None:
        if figure.sheet.conditions.get("Stunned") is False:
            end_condition(figure, "Stunned")
        self.time_passes(scene, figure, 1)
        for condition in FADING:
            suffers = condition in figure.sheet.conditions and not figure.sheet.dead
            if suffers and even_chance(scene, figure, condition, ("It ends", "It goes on")):
                end_condition(figure, condition)

    def time_passes(self, scene: Scene, figure: Hero, rounds: int) -> None:
        face_death(scene, figure, rounds)
        for pool, name in SHOCKS.items():
            suffers = rounds and pool in figure.sheet.shock and not figure.sheet.dead
            if suffers and even_chance(scene, figure, name, ("Recovers from shock", "Still in shock"), rounds):
                figure.change(shock={other: True for other in figure.sheet.shock if other != pool})

    def fight_ends(self, scene: Scene, figure: Hero) -> None:
        figure.change(conditions={}, saves_called={}, evading=False)

    def rescue(self, scene: Scene, figure: Hero, recover: bool) -> None:
        for meter in figure.sheet.meters() if recover else ():
            figure.sheet = figure.sheet.with_meter(meter, max(1, meter.value))
        figure.change(shock={}, stable=figure.sheet.incapacitated)

    def rest(self, scene: Scene, figure: Hero, hours: int, carers: Sequence[Hero]) -> None:
        for pool in () if figure.sheet.dead else POOLS:
            before, faces, gained = figure.sheet.pool(pool), list[Face](), 0
            while len(faces) < hours and before.value + gained < before.maximum:
                faces.append(Face(scene.dice(10), 10))
                gained += faces[-1].value
            if faces:
                figure.sheet = figure.sheet.with_meter(before, before.value + gained)
                verdict = f"{before.label} {before.value} → {figure.sheet.pool(pool).value}"
                scene.tell(Card(figure.name, *sums(f"{len(faces)}d10", faces), verdict, "success"), figure, "Rests")


def _contend(scene: Scene, figure: Hero, stat: str, die: str) -> Card:
    deaf = hindrance(figure.sheet.conditions, stat).deaf
    roll = Check(figure.sheet.stat(stat), die, edge="disadvantage" if deaf else "none")
    card = roll.roll(f"{figure.name}: {stat}", stat, scene.dice)
    return replace(card, reasons=("Deafened: disadvantage",) if deaf else ())


def _score(card: Card, die: str) -> tuple[bool, int] | None:
    """Higher wins, and None cannot. A critical success beats any other result."""
    if card.tone == "fumble" or (die == "d100" and card.tone == "failure"):
        return None
    return card.tone == "critical", (card.total or 0) * (1 if die == "d20" else -1)


def _placed(card: Card, leads: bool, leaders: int, die: str) -> Card:
    verdict = "Loses" if not leads else "Wins" if leaders == 1 else "Tied, rolls again"
    # On d20 only the totals count, so there is no number to reach.
    card = replace(card, target=card.target if die == "d100" else "")
    if card.tone in ("critical", "fumble"):
        return replace(card, verdict=f"{card.verdict}. {verdict}")
    return replace(card, verdict=verdict, tone="failure" if not leads else "success" if leaders == 1 else "plain")
