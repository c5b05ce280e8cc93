"""Reading a chat line: its slash command, whichever keyboard typed it."""

import re
from typing import NamedTuple

from app.dice import is_roll, plain
from app.rules import Refusal, _

_BLANK = r"[\s\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]*"
_SLASH = r"[/／\\＼⁄∕]"
# Japanese and Chinese keyboards put the first five on their slash keys, and chat bots take commands after `!`.
_LOOKALIKE = r"[・･、￥¥!！]"
_OPENING = rf"{_BLANK}(?:{_SLASH}{{1,2}}(?!\s)|{_SLASH}[ \u3000]+|{_LOOKALIKE})"

_IN_A_VOICE = rf"(?:(?:me|ｍｅ|ooc|ｏｏｃ|(?:as|ａｓ)(?:\s+\S+){{1,4}}?|(?:w|whisper)\s+\S+)\s+{_SLASH}){{0,2}}"
_CARD = "(?:[-－ー]?(?:card|[ck]arte|ｃａｒｄ))"

TAP_PATTERN = rf"{_OPENING}{_IN_A_VOICE}[xｘх×]+{_CARD}?(?![a-z\dａ-ｚа-я])[\s:：,，、.。!！]*([\s\S]*)"
"""`/x`, also after `/me`, `/ooc`, `/as NAME` or `/w NAME`, and the note after it, ignoring case. The page matches it
too, so it keeps to what JavaScript understands."""

_TAP = re.compile(TAP_PATTERN, re.IGNORECASE)
_COMMAND = re.compile(_OPENING)
_TALK = re.compile(r"/(?:(?:whisper|w)(?![a-z]):?|(me(?=['’]s )|(?:me|ooc|as)(?=:?(?: |$))):?) *")
# Any word after a slash, except in an emoticon such as \o/.
_AFTER_A_SLASH = rf"(?:{_SLASH}{{1,2}}|{_SLASH} +)(?![o0m]{_SLASH})"
# The lookalikes also begin ordinary talk, so after one only a word that is used for whispering counts.
_AFTER_A_LOOKALIKE = rf"{_LOOKALIKE}(?=(?:w[hisper]+|msg|tell|[dp]m) )"
_ATTEMPT = re.compile(rf"{_BLANK}(?:{_AFTER_A_SLASH}|{_AFTER_A_LOOKALIKE})([^\W_]+)", re.IGNORECASE)
_NOT_FIRST = _("A command must come first in a message. Nothing was sent.")


class TalkCommand(NamedTuple):
    word: str
    """`w`, `me`, `ooc` or `as`."""
    rest: str


def note_after_tap(text: str) -> str | None:
    """What follows `/x`, or None if the text is not a tap of the X-Card."""
    tap = _TAP.match(text)
    return " ".join(tap[1].split()) if tap else None


def talk_command(text: str) -> TalkCommand | None:
    """The command that the text starts with, if it is one that says who speaks or who hears."""
    if not (opening := _COMMAND.match(text)):
        return None
    line = f"/{text[opening.end() :]}"
    found = _TALK.match(plain(line))
    # A lookalike also begins ordinary talk, as in "!as if".
    if found is None or (found[1] and not re.search(_SLASH, opening[0])):
        return None
    return TalkCommand(found[1] or "w", line[found.end() :])


def roll_command(text: str) -> str | None:
    """The line with an ordinary slash, if it starts with a command such as `/r`."""
    opening = _COMMAND.match(text)
    return line if opening and is_roll(line := f"/{text[opening.end() :]}") else None


def refuse_stray_commands(text: str) -> None:
    """Refuse talk that looks like a try at a command: a mistyped whisper must not reach the whole table."""
    if not (attempt := _ATTEMPT.match(plain(text))):
        refuse_late_commands(text)
    elif _TAP.match(text):
        raise Refusal(_NOT_FIRST)
    else:
        raise Refusal(
            _(
                "There is no command /{word}. Try /r, /gmroll, /blindroll, /w NAME, /me, /as NAME, /ooc or /x.",
                word=attempt[1][:20],
            )
        )


def refuse_late_commands(text: str) -> None:
    for number, line in enumerate(text.splitlines()):
        if _TAP.match(line) or (number and (command := talk_command(line)) and command.word in ("w", "as")):
            raise Refusal(_NOT_FIRST)
