"""Who a whisper is for, by their own name or their character's."""

import re
from typing import NamedTuple

from app.engine import Seat, Table, seated, slow_work
from app.engine.views.log import THE_GM
from app.features.characters.model import Character
from app.features.chat.names import Named, known_characters, leading_names, leading_parts
from app.rules import Missing, Refusal, _

MAX_NAMES, _QUICK_NAMES = 100, 6
_NEXT_WORD = re.compile(r"(?P<joined>(?:and|y|e|et|und|&|\+) )?(?P<word>[^\W\d]{2,})")
GMS = "gm"
"""In place of a seat's id: every GM."""
_GMS_IN_OTHER_LANGUAGES = ("dj", "máster", "mj", "sl", "mestre")


class Listener(NamedTuple):
    seat: str
    character: Character | None = None


Names = list[tuple[str, Listener]]


def people(table: Table) -> Names:
    return [(seat.name, Listener(seat.id)) for seat in table.seats.values() if not seat.display]


def characters(table: Table, whisperer: Seat) -> Names:
    """The characters that the whisperer knows of. The GM hears for those that nobody plays."""
    return [(each.name, Listener(_player(each, whisperer), each)) for each in known_characters(table, whisperer)]


def _player(character: Character, whisperer: Seat) -> str:
    # Players are not told who has borrowed a non-player character.
    borrower = character.borrower_id if not character.npc or character.playable_by(whisperer) else None
    return borrower or character.owner_id or GMS


def addressed(table: Table, whisperer: Seat, line: str, confirm: bool | None) -> tuple[list[Listener], str]:
    """Split `Ann Lee, Robin hello` into listeners and a message. `confirm` is the command's."""
    seats, known = people(table), characters(table, whisperer)
    if (last := _leading_name(seats, known, line, whisperer) or _gms_in_another_language(line)) is None:
        raise Missing(_("Nobody here has that name. Write /w, a name or gm, and then the message."))
    if not confirm and last.meant.character and not (last.whole or last.same_case or last.quoted):
        raise Refusal(_("Is this for {name}? If not, write a name after /w.", name=last.name), "confirm")
    listeners = [last.meant]
    while last.comma and (further := _leading_name(seats, known, last.rest, whisperer)):
        # In `/w Ann, Robin is hurt`, Ann plays Robin and hears it anyway.
        hears_anyway = further.meant.seat != GMS and any(each.seat == further.meant.seat for each in listeners)
        if (hears_anyway or further.meant in listeners) and not (further.quoted or further.comma):
            return listeners, last.rest
        if not confirm and not further.quoted and _may_begin_the_message(last, further, confirm is False):
            raise Refusal(_("Is this for {name} too? If not, leave out the comma.", name=further.name), "confirm")
        if len(listeners) >= MAX_NAMES:
            raise Refusal(_("A whisper can name at most {limit} listeners.", limit=MAX_NAMES))
        if len(listeners) >= _QUICK_NAMES:
            slow_work()
        listeners.append(further.meant)
        last = further
    if confirm is False:
        _ask_about_a_lost_name(last)
    return listeners, last.rest


def _gms_in_another_language(line: str) -> Named[Listener] | None:
    """Unlike `gm`, these give way to people's names, since DJ and MJ are common ones."""
    return next(iter(leading_names([(word, Listener(GMS)) for word in _GMS_IN_OTHER_LANGUAGES], line)), None)


def _ask_about_a_lost_name(last: Named[Listener]) -> None:
    """In `/w Ann, Boo psst` and `/w Ann and Bo psst`, a second listener was probably meant."""
    found = _NEXT_WORD.match(last.rest)
    if found and (last.comma or found["joined"]) and found["word"][0].isupper():
        question = _(
            "“{word}” would be part of the message, and would not hear it. To add a listener, write a comma and a "
            "name from the list.",
            word=found["word"],
        )
        raise Refusal(question, "confirm")


def recipients(table: Table, listeners: list[Listener]) -> str:
    """Who a whisper says that it is to. A non-player character is named if all who hear know of it."""
    seats = {each.seat: each.seat != GMS and seated(table, each.seat) for each in listeners}
    others = [seat for seat in seats.values() if seat]
    unplayed = (each.character for each in listeners if each.character and each.seat == GMS)
    names = ", ".join(dict.fromkeys(each.name for each in unplayed if all(map(each.known_to, others))))
    gms = f"{names} ({THE_GM})" if names else str(THE_GM)
    return ", ".join(seat.name if seat else gms for seat in seats.values())


def _may_begin_the_message(last: Named[Listener], further: Named[Listener], from_a_page: bool) -> bool:
    """In `/w Ann, will you come`, `/w gm, Will is lying` and `/w Ann, Robin is lying`, only one is meant to hear."""
    about_a_character = bool(further.meant.character) and (not last.meant.character or further.meant.seat == GMS)
    return (
        last.meant.seat == GMS
        or not (further.same_case or further.meant == Listener(GMS))
        or (from_a_page and about_a_character)
    )


def _leading_name(seats: Names, known: Names, line: str, whisperer: Seat) -> Named[Listener] | None:
    # `gm` always means the GMs, so that no choice of name gets in the way of whispers to them.
    if gms := leading_names([(GMS, Listener(GMS))], line):
        return gms[0]
    persons = leading_names(seats, line) or leading_parts(seats, line)
    # A person comes before a character of the same name, or nothing could be whispered to them.
    taken = {person.rest for person in persons}
    matches = persons + [each for each in leading_names(known, line) if each.rest not in taken]
    # A GM's many opponents must not get in the way of a hero's name.
    matches = matches or leading_parts((pair for pair in known if not whisperer.gm or pair[1].seat != GMS), line)
    if len({each.meant.seat for each in matches}) > 1:
        raise Refusal(_('That could be for more than one person. Put the whole name in quotes: /w "Ann Lee" hello.'))
    best = min(matches, key=lambda each: len(each.rest), default=None)
    if best and not best.whole and len(matches) > 1 and best.meant.seat == GMS:
        # The GM hears it whichever was meant, and is not told a guess.
        return best._replace(meant=Listener(GMS))
    return best
