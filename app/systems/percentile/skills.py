"""The skill catalogue by group, and which skills are hindered by being Deafened or Immobilized."""

import re
from collections.abc import Iterable

from app.rules import _

_ATHLETICS, _COMBAT, _CRAFT, _LANGUAGES = _("Physical"), _("Combat"), _("Craft"), _("Languages")
# A skill that the rulebook repeats is in the first group that lists it, except that Medical keeps all of its own.
# fmt: off
SKILLS: dict[str, tuple[str, ...]] = {
    _ATHLETICS: (
        "Balancing", "Biking", "Climbing", "Jumping", "Parkour", "Running", "Skating", "Skiing", "Surfing",
        "Swimming", "Throwing", "Tumbling",
    ),
    _COMBAT: (
        "Artillery", "Artillery (Cannons)", "Artillery (Howitzers)", "Artillery (Missile Systems)",
        "Artillery (Mortars)", "Artillery (Rockets)", "Blind Fighting", "Disarm", "Dodge", "Fast Draw",
        "Paired Weapons", "Parry", "Precision Blow", "Strategy", "Tactics", "Unarmed Combat",
        "Unarmed Combat (Boxing)", "Unarmed Combat (Brawling)", "Unarmed Combat (Grappling/Wrestling)",
        "Unarmed Combat (Judo)", "Unarmed Combat (Striking)", "Weapons", "Weapons (Archery/Bows)",
        "Weapons (Crossbows)", "Weapons (Energy Weapons)", "Weapons (Firearms)", "Weapons (Heavy Melee)",
        "Weapons (Light Melee)", "Weapons (Polearms)", "Weapons (Siege Weapons)", "Weapons (Thrown Weapons)",
        "Wrestling",
    ),
    _CRAFT: (
        "Armorer", "Blacksmithing", "Bowing/Fletching", "Brewing", "Carpentry", "Cobbling", "Cooking",
        "Dyeing", "Embalming/Taxidermy", "Engineering", "Glass Blowing", "Heraldry", "Industrial Equipment",
        "Lapidary", "Leatherworking", "Mason", "Mechanics", "Mining", "Paper Making", "Photography",
        "Potting", "Rope Use", "Scribing", "Sculptor", "Shipbuilding", "Tailoring", "Weaponsmithing",
        "Weaving", "Woodworking",
    ),
    _LANGUAGES: (
        "American Sign Language", "Arabic", "Bengali", "English", "French", "German", "Hausa", "Hindi",
        "Indonesian", "Italian", "Japanese", "Korean", "Mandarin Chinese", "Marathi", "Persian (Farsi)",
        "Portuguese", "Punjabi", "Russian", "Spanish", "Swahili", "Tamil", "Telugu", "Thai", "Turkish",
        "Urdu", "Vietnamese",
    ),
    _("Knowledge"): (
        "Agriculture", "Alchemy", "Anthropology", "Archaeology", "Architecture", "Astronomy", "Bureaucracy",
        "Chemistry", "Communications Ops", "Computers", "Criminology", "Cryptography", "Demolitions",
        "Divination", "Electronics", "Folklore", "Geography", "Geology", "Herbalism", "History",
        "History (Ancient History)", "History (China)", "History (Early Modern, 1500-1800)",
        "History (Egypt)", "History (European Enlightenment)", "History (European Reformation)",
        "History (European Renaissance)", "History (Medieval Europe)", "History (Modern, 1800-2000)",
        "History (Vedic/India)", "Hypnotism", "Law", "Linguistics", "Literature", "Magical Theory",
        "Mathematics", "Occult", "Philosophy", "Physics", "Politics", "Printing", "Psychology", "Religion",
        "Research", "Teaching",
    ),
    _("Medical"): (
        "Biology", "First Aid", "Pathology", "Pharmacology", "Surgery", "Toxicology", "Zoology",
    ),
    _("Social"): (
        "Appraisal", "Bargain", "Beg", "Customs", "Debate", "Deceive", "Detect Deception", "Etiquette",
        "Fast Talk", "Interrogate", "Intimidate", "Leadership", "Negotiate", "Persuade", "Seduce",
        "Streetwise",
    ),
    _("Clandestine"): (
        "Ambush", "Bribe", "Camouflage", "Detect Traps", "Disarm Traps", "Disguise", "Escape", "Forgery",
        "Hide", "Lip Read", "Pick Locks", "Pick Pockets", "Poison Use", "Security Systems", "Set Traps",
        "Shadow", "Sleight of Hand", "Spot Hidden", "Stealth", "Surveillance", "Vehicles", "Ventriloquism",
    ),
    _("Entertainment"): (
        "Acrobatics", "Acting", "Contortion", "Dance", "Draw", "Fashion", "Gambling", "Impersonate",
        "Juggling", "Music", "Painting", "Poetry", "Ropewalk", "Singing", "Sports & Games", "Storytelling",
    ),
    _("Sci-fi technology"): (
        "Artificial Intelligences", "Asteroid Mining", "Astrography", "Biotechnology", "Cloning",
        "Cryogenics", "Cybernetics/Bionics", "Faster-Than-Light Travel", "Genetic Engineering", "Holography",
        "Mech Piloting", "Mnemosynthesis", "Nanotechnology", "Psionics Research", "Robotics", "Sophontology",
        "Spacecraft Repair", "Terraforming", "Vacc Suit/Spacesuit Ops", "Xenoarchaeology", "Xenology",
        "Zero-Gravity/Zero-G Maneuvers",
    ),
    _("Outdoor"): (
        "Animal Handling", "Direction Sense", "Driving", "Falconry", "Fire-Building", "Fishing", "Hunting",
        "Mapmaking", "Mountaineering", "Navigation", "Pilot", "Riding", "Sailing", "Snare Building",
        "Sound Imitation", "Survival", "Tracking", "Trail Blazing", "Weather Sense",
    ),
    _("Espionage"): (
        "Asset Handling", "Black Bag Ops", "Deception", "Electronic Communications",
        "Electronic Surveillance", "Exfiltration/Infiltration", "Explosives", "Forensics",
        "Guerrilla Tactics", "Hacking", "Hand to Hand Combat", "Illusion/Sleight of Hand", "Interrogation",
        "Marksmanship/Weaponry", "Parachuting", "Paramilitary", "Physical Surveillance", "Pilot Aircraft",
        "Pilot Watercraft", "Psyops", "Signal Analysis", "Soft Skills", "Street Delivery",
    ),
}
_SPOKEN_OR_HEARD = (
    "Acting", "Asset Handling", "Bargain", "Beg", "Bribe", "Communications Ops", "Debate", "Deceive",
    "Deception", "Detect Deception", "Etiquette", "Fast Talk", "Hypnotism", "Impersonate", "Interrogate",
    "Interrogation", "Intimidate", "Leadership", "Music", "Negotiate", "Persuade", "Seduce", "Singing",
    "Soft Skills", "Sound Imitation", "Storytelling", "Teaching", "Ventriloquism",
)
_DONE_WITH_THE_BODY = (
    "Acrobatics", "Ambush", "Asteroid Mining", "Black Bag Ops", "Camouflage", "Contortion", "Dance",
    "Demolitions", "Disarm Traps", "Disguise", "Draw", "Driving", "Escape", "Exfiltration/Infiltration",
    "Explosives", "Falconry", "Fire-Building", "First Aid", "Fishing", "Forgery", "Hand to Hand Combat",
    "Hide", "Hunting", "Illusion/Sleight of Hand", "Juggling", "Marksmanship/Weaponry", "Mech Piloting",
    "Mountaineering", "Painting", "Parachuting", "Paramilitary", "Physical Surveillance", "Pick Locks",
    "Pick Pockets", "Pilot", "Pilot Aircraft", "Pilot Watercraft", "Poison Use", "Printing", "Riding",
    "Ropewalk", "Sailing", "Set Traps", "Shadow", "Sleight of Hand", "Snare Building", "Spacecraft Repair",
    "Sports & Games", "Stealth", "Street Delivery", "Surgery", "Trail Blazing", "Vacc Suit/Spacesuit Ops",
    "Vehicles", "Zero-Gravity/Zero-G Maneuvers",
)
# fmt: on
NEEDS_SPECIALITY = frozenset({"Artillery", "Unarmed Combat", "Weapons"})


def _bare(stat: str) -> str:
    return stat.partition("(")[0].strip().casefold()


def _all_bare(*groups: Iterable[str]) -> frozenset[str]:
    return frozenset(_bare(name) for group in groups for name in group)


# "Language (Elvish)" is how a campaign would write a tongue of its own.
_COMMUNICATION = _all_bare(SKILLS[_LANGUAGES], _SPOKEN_OR_HEARD, ("Language", "Languages"))
_PHYSICAL = _all_bare(
    ("Combat", "Dexterity", "Strength"), SKILLS[_ATHLETICS], SKILLS[_COMBAT], SKILLS[_CRAFT], _DONE_WITH_THE_BODY
) - _all_bare(("Engineering", "Heraldry", "Strategy", "Tactics"))  # These four are done in the head.


def is_communication(stat: str) -> bool:
    """Whether a stat needs speech or hearing, so that being Deafened gives it disadvantage."""
    return _bare(stat) in _COMMUNICATION and not re.search(r"\bsign\b", stat, re.IGNORECASE)


def is_physical(stat: str) -> bool:
    """Whether acting with a stat takes movement. A skill outside the catalogue is left to the GM."""
    return _bare(stat) in _PHYSICAL
