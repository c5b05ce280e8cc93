"""What a forecast says of its own assumptions, and how it writes a chance."""

from app.features.characters.naming import some_names
from app.features.forecast.line_up import LineUp
from app.rules import _, join, number


def tactics(line_up: LineUp, max_rounds: int) -> list[str]:
    return [
        _("Everyone picks a foe whom they can hurt, at random, and keeps to that foe until it falls."),
        *line_up.tactics.stated,
        _("Everyone starts as their sheet is now. Hidden characters take part. Nobody attacks the fallen."),
        _("The fight ends when a whole side has fallen. If the party wins, its dying are stabilised at once."),
        _("If the party loses, its dying get no help and keep rolling against death."),
        _("A fight is undecided after {limit} rounds, or when nobody can hurt anybody.", limit=max_rounds),
    ]


def left_out(line_up: LineUp) -> list[str]:
    idle = _("Those who take no turns: {names}.", names=some_names(line_up.bystanders))
    return [
        _("The map: distance, movement, cover and areas. Everyone can reach everyone."),
        *line_up.tactics.left_out,
        _("Conditions in your own words, fleeing, surrender and every clever idea."),
        *([idle] if line_up.bystanders else []),
    ]


def rough_percent(chance: float) -> str:
    """Whole numbers, since a thousand fights support no more. Nor can they show that anything is certain."""
    if not 0.01 <= chance <= 0.99:
        return join("", ("<", number(0.01, ".0%")) if chance < 0.5 else (">", number(0.99, ".0%")))
    return number(chance, ".0%")
