"""A character's face: the icon that was picked or that its name suggests, its initials, and its side or colour."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import TypedDict

from app.features.characters.icons import GROUPS, ICONS, MONSTERS, MOODS, PEOPLE
from app.features.characters.model import Character
from app.features.characters.naming import singulars, stem
from app.i18n import LANGUAGES
from app.rules import Example

NO_ICON = "initials"
"""As a character's `icon`: it has none, whatever its name suggests."""

_WORD = re.compile(r"[^\W\d_]{2,}")
_DESCRIPTION = re.compile(r" of |[,(]")
_RANKS = {"boss", "champion", "chief", "chieftain", "elder", "leader", "lieutenant", "lord", "minion", "pack", "swarm"}
_BY_NAME = {
    name: key
    for group in GROUPS.values()
    if group is not MOODS
    for key, icon in group.items()
    for name in (icon.label.casefold(), *icon.synonyms.split())
}


@lru_cache(maxsize=4_096)
def suggested_icon(name: str) -> str | None:
    return _in_english(name) or _in_other_languages(name)


def _in_english(name: str) -> str | None:
    """The last word says what a character is, so `Giant rat` is a rat and `Rat catcher` is not."""
    words = _WORD.findall(_DESCRIPTION.split(name.casefold(), maxsplit=1)[0])
    while words and words[-1] in _RANKS:
        words.pop()
    if not words:
        return None
    icon = _named(" ".join(words[-2:])) or _named(words[-1])
    # A `Goblin archer` looks more like a goblin than like an archer.
    kind = _BY_NAME.get(words[-2]) if len(words) > 1 else None
    return kind if icon in PEOPLE and kind in MONSTERS else icon


def _in_other_languages(name: str) -> str | None:
    """The first words say it in `Rata gigante`, and the last in `Riesige Ratte`."""
    words, known = _WORD.findall(name.casefold()), _by_translated_name()
    if not words:
        return None
    last = _named(words[-1], known)
    # A first word that is English too counts only before one that is not, or `Rat catcher` would be a French rat.
    shortest = 2 if words[0] in _BY_NAME and not last else 1
    starts = (_named(" ".join(words[:length]), known) for length in range(min(len(words), 4), shortest - 1, -1))
    return next(filter(None, starts), last)


@cache
def _by_translated_name() -> dict[str, str]:
    found: dict[str, str] = {}
    for language in LANGUAGES.values():
        labels, synonyms = language.in_context("icon"), language.in_context("other words for an icon")
        for key in dict.fromkeys(_BY_NAME.values()):
            for name in (labels.get(ICONS[key].label, ""), *synonyms.get(ICONS[key].synonyms, "").split()):
                found.setdefault(" ".join(_WORD.findall(name.casefold())), key)
    return found


def _named(name: str, known: Mapping[str, str] = _BY_NAME) -> str | None:
    return next((known[each] for each in (name, *singulars(name)) if each and each in known), None)


def shown_icon(picked: str | None, name: str) -> str | None:
    """An icon that is not in the set, as from a later version's file, counts as not picked."""
    if picked == NO_ICON:
        return None
    return picked if picked in ICONS else suggested_icon(name)


def renamed(character: Character, name: str) -> Character:
    """The character under a new name. If that suggests no icon, a hero keeps the one that their old name gave them.

    A non-player character does not, since its new name may be a disguise.
    """
    if character.npc:
        return replace(character, name=name)
    icon = character.icon or (None if suggested_icon(name) else suggested_icon(character.name))
    return replace(character, name=name, icon=icon)


def icon_for_copy(name: str, characters: Iterable[Character], ready: Example | None) -> str | None:
    """The icon of a new `Bandit`: that of the library's Bandit, else the ready one's, else the last batch's."""
    namesakes = [c for c in characters if c.npc and c.icon and name in (c.name, stem(c.name))][::-1]
    exact = next((c.icon for c in namesakes if c.name == name), None)
    return exact or (ready.icon if ready else None) or next((c.icon for c in namesakes), None)


class FaceView(TypedDict):
    """What the `face` macro needs of a character. For a portrait it also needs its `id`."""

    name: str
    npc: bool
    ally: bool
    portrait: str | None
    icon: str | None
    """None under a portrait, where the GM would not notice that it gives a disguise away."""
    colour: int | None
    """Only a hero has one."""


def face_view(character: Character) -> FaceView:
    return {
        "name": character.name,
        "npc": character.npc,
        "ally": character.npc and character.ally,
        "portrait": character.portrait,
        "icon": None if character.portrait else shown_icon(character.icon, character.name),
        "colour": None if character.npc else character.colour,
    }


def initials(name: str) -> str:
    """`Little John` is LJ, and `Bandit 12` is B12."""
    words = [letters for word in name.split() if (letters := "".join(filter(str.isalnum, word)))] or [name]
    last = "" if len(words) == 1 else words[-1][:3] if words[-1].isdigit() else words[-1][0]
    return (words[0][0] + last).upper()


def initials_and_number(name: str) -> tuple[str, str]:
    """`Town guard 12` is TG and 12."""
    unnumbered = stem(name)
    return initials(unnumbered), name[len(unnumbered) + 1 :]


def icon_file(icon: str) -> str:
    """Its path in `static`."""
    return f"vendor/game-icons-1.2.4/{icon}.svg"
