"""Abilities, and what the number beside any stat means."""

from bisect import bisect_right
from functools import lru_cache

ABILITIES = {
    "Charisma": "Winning people over and leading them",
    "Combat": "Weapons, fists and battlefield sense",
    "Constitution": "Enduring wounds, sickness and fatigue",
    "Dexterity": "Speed and sureness of hand and foot",
    "Education": "Everything learned from books and teachers",
    "Intelligence": "Thinking clearly and remembering",
    "Perception": "Noticing what others miss",
    "Power": "Sensing and using the supernatural",
    "Size": "How tall and how heavy",
    "Status": "Money, rank and connections",
    "Strength": "Raw muscle",
    "Wisdom": "Understanding people and choosing well",
}
_RATINGS = (
    (0, "Feeble"),
    (10, "Terrible"),
    (25, "Poor"),
    (35, "Fair"),
    (60, "Good"),
    (75, "Excellent"),
    (90, "Great"),
    (100, "Monstrous"),
    (200, "Low Immortal"),
    (300, "High Immortal"),
    (400, "Cosmic Power"),
)


def modifier(stat: int) -> int:
    """The one formula under which d20 and d100 give equal odds."""
    return (stat + 2) // 5 - 11


@lru_cache(maxsize=1_024)
def rating(stat: int) -> str:
    return _RATINGS[bisect_right(_RATINGS, stat, key=lambda row: row[0]) - 1][1]
