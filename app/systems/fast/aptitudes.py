"""The eighteen common aptitudes, and what each is good for."""

from app.rules import _

APTITUDES: dict[str, str] = {
    "Awareness": _("Noticing things, and noticing them first"),
    "Charisma": _("Being liked, believed and followed"),
    "Combat": _("Any fight, armed or not, and command in battle"),
    "Communication": _("Talking people round, putting on a show, foreign tongues"),
    "Constitution": _("Lasting through pain, poison and exhaustion"),
    "Cunning": _("Lies, locks, shadows and light fingers"),
    "Dexterity": _("Moving quickly, nimbly or exactly"),
    "Faith": _("Prayer, holy learning and the help of gods"),
    "Intelligence": _("Working things out and remembering them"),
    "Lore": _("What scholars know of the past and the world"),
    "Luck": _("Having things fall your way"),
    "Magic": _("Casting spells and recognising the uncanny"),
    "Medical": _("Finding what ails someone, and treating it"),
    "Primal": _("Living off the land and reading its creatures"),
    "Privilege": _("Rank, and the doors that it opens"),
    "Strength": _("Lifting, hauling and breaking"),
    "Tech": _("Using, mending and outwitting machines"),
    "Wisdom": _("Reading people and keeping your nerve"),
}
# These give double hit points.
HARDY = ("Constitution", "Combat", "Luck")
# The best of these is added to initiative.
QUICK = ("Awareness", "Dexterity", "Combat")
