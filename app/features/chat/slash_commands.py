"""Recognising a command in a chat line, whichever keyboard typed it."""

import re

from app.dice import is_roll, plain
from app.i18n import _
from app.rules import Refusal

_BLANK = r"[\s\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]*"
_SLASH = r"[/／\\＼⁄∕]"
# Japanese and Chinese keyboards put the first five on their slash keys, and chat bots take commands after `!`.
_LOOKALIKE = r"[・･、￥¥!！]"
_OPENING = rf"{_BLANK}(?:{_SLASH}{{1,2}}(?!\s)|{_SLASH}[ \u3000]+|{_LOOKALIKE})"

TAP_PATTERN = rf"{_OPENING}[xｘх×]+(?:[-－ー]?(?:card|ｃａｒｄ))?(?![a-z\dａ-ｚа-я])[\s:：,，、.。!！]*([\s\S]*)"
"""`/x` and the note after it, ignoring case. The page matches it too, so it keeps to what JavaScript understands."""

_TAP = re.compile(TAP_PATTERN, re.IGNORECASE)
_COMMAND = re.compile(_OPENING)
_WHISPER = re.compile(r"/(?:whisper|w)(?![a-z]):? *")
# Any word after a slash, except in an emoticon such as \o/.
_AFTER_A_SLASH = rf"(?:{_SLASH}{{1,2}}|{_SLASH} +)(?![o0m]{_SLASH})"
# The lookalikes also begin ordinary talk, so after one only a word that is used for whispering counts.
_AFTER_A_LOOKALIKE = rf"{_LOOKALIKE}(?=(?:w[hisper]+|msg|tell|[dp]m) )"
_ATTEMPT = re.compile(rf"{_BLANK}(?:{_AFTER_A_SLASH}|{_AFTER_A_LOOKALIKE})([^\W_]+)", re.IGNORECASE)


def note_after_tap(text: str) -> str | None:
    """What follows `/x`, or None if the text is not a tap of the X-Card."""
    tap = _TAP.match(text)
    return " ".join(tap[1].split()) if tap else None


def after_whisper(text: str) -> str | None:
    """What follows `/w`, or None if the text is not a whisper."""
    whisper = _WHISPER.match(plain(text))
    return text[whisper.end() :] if whisper else None


def normalised(text: str) -> str:
    """Give a roll or a whisper an ordinary slash, and leave plain talk as it is.

    Anything else that looks like a command is refused: a mistyped whisper must not reach the whole table.
    """
    command = _with_slash(text)
    if is_roll(command) or after_whisper(command) is not None:
        return command
    if attempt := _ATTEMPT.match(plain(text)):
        raise Refusal(
            _("There is no command /{word}. Try /r, /gmroll, /blindroll, /w NAME or /x.", word=attempt[1][:20])
        )
    if any(after_whisper(_with_slash(line)) is not None or _TAP.match(line) for line in text.splitlines()[1:]):
        raise Refusal(_("A command must come first in a message. Nothing was sent."))
    return text


def _with_slash(text: str) -> str:
    found = _COMMAND.match(text)
    return f"/{text[found.end() :]}" if found else text
