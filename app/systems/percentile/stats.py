"""The abilities, and the modifier and rating of any stat."""

from app.rules import _
from app.rules.reference import at_or_below

ABILITIES: dict[str, str] = {
    "Charisma": _("Winning people over and leading them"),
    "Combat": _("Weapons, fists and battlefield sense"),
    "Constitution": _("Enduring wounds, sickness and fatigue"),
    "Dexterity": _("Speed and sureness of hand and foot"),
    "Education": _("Everything learned from books and teachers"),
    "Intelligence": _("Thinking clearly and remembering"),
    "Perception": _("Noticing what others miss"),
    "Power": _("Sensing and using the supernatural"),
    "Size": _("How tall and how heavy"),
    "Status": _("Money, rank and connections"),
    "Strength": _("Raw muscle"),
    "Wisdom": _("Understanding people and choosing well"),
}
# By the lowest stat that has it: a rating's name, and what it means.
RATINGS = {
    0: (_("Feeble"), _("Next to nothing")),
    10: (_("Terrible"), _("Bungles it")),
    25: (_("Poor"), _("Never learned how")),
    35: (_("Fair"), _("Has lessons or a knack")),
    60: (_("Good"), _("Could make a career of it")),
    75: (_("Excellent"), _("The best in a thousand")),
    90: (_("Great"), _("The best in a million")),
    100: (_("Monstrous"), _("More than any human could")),
    200: (_("Low Immortal"), _("A superhuman")),
    300: (_("High Immortal"), _("Mighty even among superhumans")),
    400: (_("Cosmic Power"), _("A demigod or an ancient horror")),
}


def modifier(stat: int) -> int:
    """What a stat adds to a d20. This formula gives d20 and d100 equal odds."""
    return (stat + 2) // 5 - 11


def rating(stat: int) -> str:
    return at_or_below(RATINGS, stat)[0]
