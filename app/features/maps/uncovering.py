"""Asking a GM before one action uncovers most of a map. The question holds secrets, so nobody else is asked."""

from collections.abc import Iterator
from typing import Literal

from app.engine import Seat, Table
from app.features.maps.geometry import areas
from app.features.maps.model import Scene, Token, is_split, shown_scene
from app.features.maps.visibility import Vision
from app.rules import Refusal, _, join, ngettext

# Shares of the map. Uncovering less than _LARGE is ordinary play, such as opening the last room of many.
_LARGE, _ALL = 0.2, 0.9999
_Part = Literal["all", "most"] | None


def ask_before_uncovering(before: Table, after: Table, scenes: list[Scene]) -> None:
    """Refuse with a question if any player would be shown most of one of these scenes at once."""
    for old, new in _visions(before, after, scenes):
        if old is None:
            part = _part_gained(0, _share_known(new))
            question = part and _uncovering_question(part, sum(not t.is_in_party(after) for t in _seen(new)))
            situation = _("Whoever goes to {scene} will see much of it at once.", scene=new.scene.name)
        else:
            question, situation = _question_about(old, new), _("The players have this scene on their screens.")
        if question:
            raise Refusal(join(" ", [situation, question]), "confirm")


def _visions(before: Table, after: Table, scenes: list[Scene]) -> Iterator[tuple[Vision | None, Vision]]:
    """Each different pair of what a player saw under fog and would see. The first is None for one who is sent there."""
    seats: list[Seat | None] = [*after.players] if is_split(before) or is_split(after) else [None]
    compared = set[object]()
    for seat in seats:
        was, now = shown_scene(before, seat), shown_scene(after, seat)
        if now is None or now not in scenes:
            continue
        old, new = Vision.of(before, was, seat) if was and was.id == now.id else None, Vision.of(after, now, seat)
        # Showing a scene to the table, or bringing someone back to it, is meant to show what the others see.
        under_fog = old.scene.fog != "off" if old else now.fog != "off" and not now.is_shown_to(after, None)
        if under_fog and (key := (now.id, old and (old.seat_id,), new.seat_id)) not in compared:
            compared.add(key)
            yield old, new


def _question_about(old: Vision, new: Vision) -> str | None:
    part = None if old.known == new.known else _part_gained(_share_known(old), _share_known(new))
    in_sight = None if old.in_sight == new.in_sight else _part_gained(_share_in_sight(old), _share_in_sight(new))
    if not (part or in_sight):
        return None
    unseen = {token.id for token in old.scene.tokens(old.table)} - {token.id for token in _seen(old)}
    exposed = sum(token.id in unseen for token in _seen(new))
    # Ground that the party has explored keeps no secret but who stands on it.
    return _uncovering_question(part or in_sight, exposed) if part or exposed else None


def _uncovering_question(part: _Part, tokens: int) -> str:
    if not tokens and part == "all":
        question = _("Show them the whole map?")
    elif not tokens:
        question = _("Show them most of what the fog hides?")
    elif part == "all":
        question = ngettext(
            "Show them the whole map, with {count:,} token that they cannot see now?",
            "Show them the whole map, with {count:,} tokens that they cannot see now?",
            tokens,
        )
    else:
        question = ngettext(
            "Show them most of what the fog hides, with {count:,} token that they cannot see now?",
            "Show them most of what the fog hides, with {count:,} tokens that they cannot see now?",
            tokens,
        )
    return question


def _part_gained(had: float, has: float) -> _Part:
    """Whether a share of the scene has grown by all of what was left, or by most of it."""
    if had < _ALL <= has:
        return "all"
    return "most" if has - had > max(_LARGE, (1 - had) / 2) else None


def _share_known(vision: Vision) -> float:
    return 1 if vision.known is None else vision.known.share()


def _share_in_sight(vision: Vision) -> float:
    scene, area = vision.scene, vision.in_sight
    return 1 if area is None else areas.prepared(area).area / (scene.width * scene.height)


def _seen(vision: Vision) -> list[Token]:
    return vision.seen_tokens(vision.scene.tokens(vision.table))
