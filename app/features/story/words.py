"""What a search looks for, and where."""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2s
from typing import Literal, NamedTuple

from app.engine.views.viewer import View
from app.rules import Refusal

MAX_WORDS = 20
_EXCERPT = 300
Kind = Literal["chat", "whisper", "roll", "notice"]

# Accents, and the optional vowels of Hebrew and Arabic. Marks that make another letter, as in kana or Thai, stay.
_OPTIONAL = re.compile(
    "[\0-\x08\x0e-\x1b\xad\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u065f\u200b-\u200f\ufe00-\ufe0f]"
)
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "‘": "'", "−": "-"}
_ORNATE = re.compile(f"[{''.join(_PLAIN)}]")
_TERM = re.compile(r'["“”„]([^"“”„]*)["“”„]?|([^\s"“”„]+)')
_CAPITALS = str.maketrans("0123456789abcdef", "ABCDEFGHIJKLMNOP")


def folded(text: str) -> str:
    """Without case, accents or compatibility forms, and with single spaces."""
    if text.isascii():
        return " ".join(_OPTIONAL.sub("", text.lower()).split())
    bare = _OPTIONAL.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()))
    return " ".join(unicodedata.normalize("NFC", _ORNATE.sub(lambda found: _PLAIN[found[0]], bare)).split())


@lru_cache(maxsize=1024)
def _label(name: str) -> str:
    """A kind or a seat in capitals, which no folded text has: a label can be neither typed nor searched for."""
    return f"X{blake2s(name.encode(), digest_size=4).hexdigest().translate(_CAPITALS)}"


def searchable(view: View) -> str:
    """All that an entry's view shows in words, with labels for the filters."""
    shown = [view["text"], view.get("author"), view.get("character"), view.get("to")]
    labels = [_label(name) for name in (view["kind"], view.get("seat")) if name]
    return " ".join([folded(" ".join(filter(None, shown))), *labels])


class Search(NamedTuple):
    words: tuple[str, ...] = ()
    """Each must be somewhere in an entry, even inside a longer word: many scripts have no spaces."""
    who: str = ""
    kind: Kind | Literal[""] = ""

    @property
    def needles(self) -> list[str]:
        return [*self.words, *(_label(name) for name in (self.who, self.kind) if name)]

    def finds(self, view: View) -> bool:
        text = searchable(view)
        return all(needle in text for needle in self.needles)

    def marked(self, text: str) -> list[tuple[str, bool]]:
        """The text in pieces, each with whether it was searched for. Of a long one, only the part that matches."""
        if not self.words:
            return [(text, False)]
        parts = sorted((part for words in self.words for part in words.split()), key=len, reverse=True)
        return [cut for piece in re.split(r"(\s+)", _excerpt(text, self.words)) for cut in _cut(piece, parts)]


def _excerpt(text: str, words: tuple[str, ...]) -> str:
    if len(text) <= _EXCERPT:
        return text
    plain = folded(text)
    # Folding changes lengths, so this is only about the place.
    place = min((plain.index(word) for word in words if word in plain), default=0) * len(text) // (len(plain) or 1)
    start = max(0, min(place - _EXCERPT // 3, len(text) - _EXCERPT))
    return f"{'…' * (start > 0)}{text[start : start + _EXCERPT]}{'…' * (start + _EXCERPT < len(text))}"


def _cut(word: str, parts: list[str]) -> list[tuple[str, bool]]:
    plain = folded(word)
    part = next((part for part in parts if part in plain), None)
    if part is None or len(plain) != len(word):
        return [(word, part is not None)]
    start = plain.index(part)
    return [(word[:start], False), (word[start : start + len(part)], True), (word[start + len(part) :], False)]


def words_of(typed: str) -> tuple[str, ...]:
    """Words, and phrases in quotes."""
    words = tuple(dict.fromkeys(filter(None, (folded(phrase or word) for phrase, word in _TERM.findall(typed)))))
    if sum(len(phrase.split()) for phrase in words) > MAX_WORDS:
        raise Refusal(f"A search can have at most {MAX_WORDS} words.")
    return words
