"""An `Armoury` for a game whose sheet has `weapons` by name, and one `armour` out of a few grades."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar

from pydantic import BaseModel, ValidationError

from app.i18n import ENGLISH, Language, _
from app.i18n.plurals import key_in_any_number
from app.rules import arms_in_other_languages as other_languages
from app.rules.armoury import Armoury, Equipment, Stats
from app.rules.moment import S
from app.rules.terms import NO_TERMS, Terms

_LONGEST_NAME, _MOST_WORDS = 60, 6
_ARMOUR_WORDS = {
    "light": "leathers, leather armour, leather jerkin, leather jacket, studded leather, padded armour, hide armour, "
    "gambeson, flak jacket, flak vest, chain shirt",
    "medium": "armour, mail, chainmail, hauberk, mail shirt, breastplate, cuirass, brigandine, kevlar vest, "
    "bulletproof vest, half plate",
    "heavy": "plate armour, plate mail, platemail, full plate, splint mail, splint armour, riot armour, power armour",
}
# What a thing is comes last in its name, but before any of these: "Elven bow of the north +1".
_AFTER_THE_NOUN = re.compile(r" (?:of|with|from|for|in|named|called) .*|[,(].*| [+\d].*")
_CONTAINING = re.compile(r"^(?:suit|set|pair|brace|coat)s? of |^(?:(?:counts|works) )?as (?:an? )?")
_INNATE = re.compile(
    r"\b(?:bite|claw|fang|talon|beak|horn|hoof|hoove|tail|tusk|sting|stinger|tentacle|slam|gore|breath|gaze|touch|spit"
    r"|fist|punch|kick|unarmed|jaw|teeth|pincer|hex|curse|spell)(?:e?s)?$",
    re.IGNORECASE,
)


def by_word(table: Mapping[str, str]) -> dict[str, str]:
    """Turns lists of words, each separated by commas, into the key of each word's list."""
    return {word: key for key, words in table.items() for word in words.split(", ")}


class WeaponsAndArmour(Armoury[S], ABC):
    fields: tuple[str, ...] = ("weapons", "armour")
    weapon: ClassVar[type[BaseModel]]
    weights: ClassVar[tuple[str, ...]]
    grades: ClassVar[Mapping[str, int]]
    """How much each grade of armour stops. One is called `none`."""
    rolled_with: ClassVar[str]
    """The weapon's field that names a stat. A taker who lacks that stat gets the field's default."""
    terms: ClassVar[Terms] = NO_TERMS
    """With the game's, a listed thing is recognised in its typist's language."""
    unqualified: ClassVar[tuple[str, ...]] = ()
    """Listed things that a further word makes into something else, as in "Piedra preciosa"."""

    def __init__(self, listed: Mapping[str, Stats], words: Mapping[str, str]) -> None:
        """`listed` are the rulebook's things by name, apart from armour. `words` gives the one that a word means."""
        armours: dict[str, Stats] = {_armour_name(grade): {"armour": grade} for grade in self.grades if grade != "none"}
        self._listed = {**listed, **armours}
        self.kinds = tuple(self._listed)
        self._names = {name.casefold(): name for name in self._listed}
        self._words = {**by_word({_armour_name(grade): each for grade, each in _ARMOUR_WORDS.items()}), **words}
        self._kinds_in = cache(self._read_kinds_in)

    @abstractmethod
    def summary(self, weapon: Any) -> str: ...

    def completed(self, kind: str, stats: Stats, house_rules: Mapping[str, str]) -> Stats:
        """The stats of a thing that works as a listed one, but has another name."""
        return stats

    def recognise(self, name: str, note: str, house_rules: Mapping[str, str]) -> Stats | None:
        remarks = [_folded(part) for part in re.split("[,;]", note)]
        stated = next((self._names[remark] for remark in remarks if remark in self._names), None)
        if exact := stated or self._names.get(_folded(name)):
            kind, adjectives = exact, remarks
        elif guess := self._guess(_folded(name)):
            kind, adjectives = guess, [*remarks, _folded(name).partition(" ")[0]]
        else:
            return None
        stats = self._listed[kind] if kind == name else self.completed(kind, self._listed[kind], house_rules)
        for part, options in (("weight", self.weights), ("armour", self.grades.keys() - {"none"})):
            if part in stats and (given := next((word for word in adjectives if word in options), None)):
                return {**stats, part: given}
        return stats

    def _guess(self, name: str) -> str | None:
        words = _AFTER_THE_NOUN.sub("", name).split()
        for ending in (" ".join(words[start:]) for start in range(len(words))):
            for form in (ending, ending.removesuffix("s"), ending.removesuffix("es")):
                if kind := self._names.get(form) or self._words.get(form):
                    return kind
        return None

    def recognise_in(self, language: Language, name: str, note: str, house_rules: Mapping[str, str]) -> Stats | None:
        if language is ENGLISH:
            return self.recognise(name, note, house_rules)
        head = other_languages.AFTER_THE_NOUN.sub("", name)
        kind = (
            self._stated_in(language, note)
            or self._kind_in(language, name, head)
            or (self._guess(_folded(head)) if head != name else None)
        )
        # "Balas de rifle" ends in an English weapon, and is none.
        return self.recognise(name, f"{note}, {kind}", house_rules) if kind else self.recognise(head, note, house_rules)

    def _kind_in(self, language: Language, name: str, head: str) -> str | None:
        """What a thing is comes first in "Espada élfica", and last in the `head` of "Altes Schwert des Nordens"."""
        if language.tag == "de":
            words = head.split()[-_MOST_WORDS:]
            parts = [" ".join(words[start:]) for start in range(len(words))]
        else:
            words = name.split()[:_MOST_WORDS]
            starts = (" ".join(words[:end]) for end in range(len(words), 0, -1))
            # "Rifle scope" is English, though it starts with a Spanish weapon.
            parts = [start for start in starts if start.casefold() not in self._names]
        kinds = (self._called(language, part) for part in parts)
        return self._called(language, name) or next((k for k in kinds if k and k not in self.unqualified), None)

    def _stated_in(self, language: Language, note: str) -> str | None:
        remarks = (other_languages.WORKS_AS.sub("", _folded(part)) for part in re.split("[,;]", note))
        return next(filter(None, (self._called(language, remark) for remark in remarks)), None)

    def _called(self, language: Language, words: str) -> str | None:
        return self._kinds_in(language).get(key_in_any_number(words, language))

    def _read_kinds_in(self, language: Language) -> dict[str, str]:
        everyday = [
            (word, kind)
            for english, lists in other_languages.WORDS.items()
            for code, words in zip(other_languages.LANGUAGE_CODES, lists, strict=True)
            if code == language.locale.language and (kind := self._guess(english))
            for word in words.split(", ")
        ]
        terms = [(word, kind) for kind in self._listed for word in self.terms.translations(kind, language)]
        return {key_in_any_number(word, language): kind for word, kind in (*everyday, *terms)}

    def read(self, name: str, stats: Stats) -> Equipment:
        if stats.keys() == {"armour"} and (points := self.grades.get(grade := str(stats["armour"]))):
            return Equipment(_armour_name(grade), "armour", _("Armour −{points}", points=points), points)
        try:
            weapon = self.weapon.model_validate(stats)
        except ValidationError:
            return super().read(name, stats)
        listed = name[:_LONGEST_NAME].rstrip()
        return Equipment(listed, f"weapon {listed.casefold()}", self.summary(weapon))

    def equipped(self, sheet: S) -> dict[str, Stats]:
        fields = vars(sheet)
        found: dict[str, Stats] = {name: vars(weapon) for name, weapon in fields["weapons"].items()}
        if fields["armour"] != "none":
            found[_armour_name(fields["armour"])] = {"armour": fields["armour"]}
        return found

    def is_innate(self, sheet: S, name: str) -> bool:
        return bool(_INNATE.search(name))

    def equip(self, sheet: S, name: str, stats: Stats, house_rules: Mapping[str, str]) -> S:
        if "armour" in stats:
            return sheet.edited("armour", None, stats["armour"])
        usable = {part: value for part, value in stats.items() if part != self.rolled_with or value in sheet.stats}
        return self.unequip(sheet, name, stats).edited("weapons", self.read(name, stats).name, usable)

    def unequip(self, sheet: S, name: str, stats: Stats) -> S:
        if "armour" in stats:
            return sheet.edited("armour", None, "none")
        folded = self.read(name, stats).name.casefold()
        kept = {key: weapon for key, weapon in vars(sheet)["weapons"].items() if key.casefold() != folded}
        return sheet.model_copy(update={"weapons": kept})


def _armour_name(grade: str) -> str:
    """Not marked for translation, since it is stored as the thing's name."""
    return f"{grade.capitalize()} armour"


def _folded(text: str) -> str:
    return _CONTAINING.sub("", " ".join(text.casefold().replace("armor", "armour").split()))
