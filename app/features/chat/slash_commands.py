"""Reading a chat line: its slash command, whichever keyboard typed it, and who a whisper is for."""

import re
from typing import NamedTuple

from app.dice import is_roll, plain
from app.engine import Table
from app.rules import Missing, Refusal, _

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
GMS = "gm"
"""In place of a seat's id: every GM."""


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


class _Match(NamedTuple):
    listener: str
    name: str
    same_case: bool
    """Whether the first letter was typed in the same case as the seat's name has it."""
    comma: bool
    rest: str


def addressed(table: Table, line: str, confirmed: bool) -> tuple[list[str], str]:
    """Split `Ann Lee, Bo hello` into seats and a message."""
    if (first := _leading_name(table, line)) is None:
        raise Missing(_("Nobody here has that name. Write /w, a name or gm, and then the message."))
    listeners, last = [first.listener], first
    while last.comma and (further := _leading_name(table, last.rest)) and further.listener not in listeners:
        # In `/w Ann, will you come` and `/w gm, Will is lying`, Will is probably not meant to hear.
        if not confirmed and (last.listener == GMS or not further.same_case):
            raise Refusal(_("Is this for {name} too? If not, leave out the comma.", name=further.name), "confirm")
        listeners.append(further.listener)
        last = further
    return listeners, last.rest


def _leading_name(table: Table, line: str) -> _Match | None:
    """The name that begins the line. Names may have spaces, so more than one can match."""
    seats = [(seat.name, seat.id) for seat in table.seats.values() if not seat.display]
    first_names = [(name.split()[0], listener) for name, listener in seats]
    matches = _matches([(GMS, GMS), *seats], line) or _matches(first_names, line)
    # `gm` always means the GMs, so that no choice of name gets in the way of whispers to them.
    if len(matches) > 1 and matches[0].listener != GMS:
        raise Refusal(_('That could be for more than one person. Put the name in quotes: /w "Ann Lee" hello.'))
    return matches[0] if matches else None


def _matches(names: list[tuple[str, str]], line: str) -> list[_Match]:
    matches, typed = [], plain(line)
    for name, listener in names:
        written = re.escape(plain(name))
        pattern = rf'(?:["“「]{written}["”」]|@?{written})(?:(?P<comma> ?[,、])|:| |$)'
        if match := re.match(pattern, typed, re.IGNORECASE):
            same_case = listener == GMS or line.lstrip('"“「@')[:1] == name[0]
            matches.append(_Match(listener, name, same_case, bool(match["comma"]), line[match.end() :].lstrip()))
    return matches
