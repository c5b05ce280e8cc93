"""Finding the list in treasure that is pasted from a book: lines that were wrapped, and sentences that lead in."""

import re

from app.features.loot import other_languages
from app.features.loot.amounts import MONEY, OUTSIDE, QUANTITY, WORDS
from app.rules import Refusal, _

MAX_LINE = 1_000
BULLET = re.compile(r"(?:[-–—*+] |[•·◦▪●] ?|[-*](?=[^\W\d])|\d{1,3}[.)] )(?:\[[ xX]?\] )?")
ADJECTIVE = (
    r"(?:small|large|tiny|huge|big|long|short|heavy|thin|old|ancient|fine|plain|ornate|rare|single|rusty|dusty|black|"
    r"white|red|blue|green|golden|wooden|broken|worn|[a-z]{3,}(?:[^\We]ed|ful|ous|less))"
)
_WIDE_COLUMN = 35
_UNFINISHED = re.compile(
    rf"(?:\b(?:an?|the|of|with|and|or|in|on|to|for|from|worth|at|vs\.?|against|contains?|containing|holds?|"
    rf"(?<!of )holding|(?:an?|the)(?: {ADJECTIVE},?)+|(?:with|in) an?(?: {ADJECTIVE})* (?:gold|silver|iron))|\([^()]*)$"
)
_CARRIES_ON = re.compile(r"(?:of|with|worth|each|and|in|that|which|containing)\b|\(")
_SENTENCE_END = re.compile(rf"(?<!\bvs)(?<!\b[A-Z][a-z])(?<!\b[A-Z])(?<!Mrs)\. (?=[A-Z]|{MONEY}){OUTSIDE}")
_HEADING = re.compile(
    r"(?:treasure|loot|contents|contains|coins|items|gear|inventory|rewards?)[:.] "
    rf"|(?:\w+ )?(?:hoard|chest|coffer|sack|purse|pouch|body|room|area)(?: \w{{1,3}})?: (?={QUANTITY})"
    rf"|[^:,\d]+: (?={MONEY}(?:[,;]| and) (?:and )?{QUANTITY})",
    re.IGNORECASE,
)
_SUBJECT = r"(?:(?! that | which )[^(:–—])*?"
_PLACE = r"(?:in|inside|within|under|beneath|behind|among|on|atop|at|hidden|buried|scattered|there|here|also)\b"
_LEAD_IN = re.compile(
    rf"(?:{_SUBJECT}\b(?:contains?|holds?|carr(?:y|ies)|wears|finds?|reveals|yields|includes|consists of|conceals)"
    rf"|{_PLACE}{_SUBJECT}\b(?:is|are|lies?|sits?|rests?)|{_SUBJECT}\b(?:has|have|keeps|is)(?= {MONEY}))"
    rf"(?: the following)?(?:: | (?={QUANTITY}|about |some ))",
    re.IGNORECASE,
)
_SENTENCE = re.compile(
    rf"(?:the|it|this|these|they|he|she|if|you|an?|{_PLACE})\b{_SUBJECT}"
    r"\b(?:is|are|was|were|has|have|contains|holds|carries) ",
    re.IGNORECASE,
)
_UNDECIDED = re.compile(rf"\d ?% chance{OUTSIDE}| or (?=\d|{WORDS} ){OUTSIDE}", re.IGNORECASE)


def unwrapped(text: str, in_english: bool) -> list[str]:
    """The lines, each joined to the one above if it is the rest of it."""
    lines: list[str] = []
    above, is_prose = "", text.rstrip().endswith(".")
    for raw in text.splitlines():
        line = raw.strip()
        if line and above and len(lines[-1]) <= MAX_LINE and _is_wrapped(above, line, lines[-1], is_prose, in_english):
            lines[-1] = lines[-1].rstrip() + ("" if re.search(r"\w-$", above) else " ") + line
        elif line:
            lines.append(raw)
        above = line
    return lines


def _is_wrapped(above: str, line: str, whole: str, is_prose: bool, in_english: bool) -> bool:
    if BULLET.match(line) or re.search(r"[\t|]", above + line) or above.endswith(":") or above.startswith("#"):
        return False
    if _is_unfinished(above[-120:], in_english) or _CARRIES_ON.match(line) or re.search(r"\w-$", above[-2:]):
        return True
    if above[-1].isdigit() and re.match(r"(?:[gscpe]p|gold pieces)\b(?!:? ?\d)", line):
        return True
    # In a list with capitals or bullets, a long line that is followed by neither has run over.
    is_marked = is_prose or whole.lstrip()[0].isupper() or BULLET.match(whole.lstrip())
    is_open = len(above) >= _WIDE_COLUMN and above[-1] not in ".)"
    return bool(is_marked and is_open and line[0].islower() and not re.match(QUANTITY, line))


def _is_unfinished(line: str, in_english: bool) -> bool:
    if in_english:
        return bool(_UNFINISHED.search(line))
    return bool(
        other_languages.UNFINISHED.search(line) or _UNFINISHED.search(other_languages.without_french_gold(line))
    )


def sentences(line: str, in_english: bool) -> list[str]:
    line = line if in_english else other_languages.without_heading(line)
    while heading := _HEADING.match(line):
        line = line[heading.end() :]
    return (_SENTENCE_END if in_english else other_languages.SENTENCE_END).split(line)


def listed_in(sentence: str, in_english: bool) -> str | None:
    """What follows words such as `The chest contains`, if the sentence has them."""
    if not (found := _LEAD_IN.match(sentence) or (not in_english and other_languages.LEAD_IN.match(sentence))):
        return None
    if re.search(r"\b(?:each|every|cada|chaque|jede[rsm]?)\b", found[0], re.IGNORECASE):
        raise Refusal(_("Say how much there is in all, and not how much each one has."))
    return sentence[found.end() :]


def require_a_list(text: str, in_english: bool) -> None:
    if not in_english and other_languages.EACH_ONE.match(text):
        raise Refusal(_("Say how much there is in all, and not how much each one has."))
    if _SENTENCE.match(text) or (not in_english and other_languages.SENTENCE.match(text)):
        raise Refusal(_("That reads as a sentence. Keep only the things, such as “a ring (worth 50 gp), 20 sp”."))
    if re.match(r"total\b(?: value| worth)?(?::| \d|$)", text, re.IGNORECASE) or (
        not in_english and other_languages.TOTAL.match(text)
    ):
        raise Refusal(_("A total would count the treasure twice. Leave that line out."))
    english = text if in_english else other_languages.without_french_gold(text)
    if _UNDECIDED.search(english) or (not in_english and other_languages.UNDECIDED.search(text)):
        raise Refusal(_("That leaves a choice or a chance open. Say which things are there."))
