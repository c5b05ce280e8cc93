"""The eighteen common aptitudes, and what each is good for."""

APTITUDES = {
    "Awareness": "Noticing things, and noticing them first",
    "Charisma": "Being liked, believed and followed",
    "Combat": "Any fight, armed or not, and command in battle",
    "Communication": "Talking people round, putting on a show, foreign tongues",
    "Constitution": "Lasting through pain, poison and exhaustion",
    "Cunning": "Lies, locks, shadows and light fingers",
    "Dexterity": "Moving quickly, nimbly or exactly",
    "Faith": "Prayer, holy learning and the help of gods",
    "Intelligence": "Working things out and remembering them",
    "Lore": "What scholars know of the past and the world",
    "Luck": "Having things fall your way",
    "Magic": "Casting spells and recognising the uncanny",
    "Medical": "Finding what ails someone, and treating it",
    "Primal": "Living off the land and reading its creatures",
    "Privilege": "Rank, and the doors that it opens",
    "Strength": "Lifting, hauling and breaking",
    "Tech": "Using, mending and outwitting machines",
    "Wisdom": "Reading people and keeping your nerve",
}
HARDY = ("Constitution", "Combat", "Luck")
QUICK = ("Awareness", "Dexterity", "Combat")
