"""What the games' attacks have in common, on targets or on an area."""

from collections.abc import Iterable, Sequence
from typing import Any

from app.i18n import _
from app.rules.area import Aim, Extent
from app.rules.moment import Figure, Moment
from app.rules.reference import units_of
from app.rules.refusal import Refusal

MAX_PICKED = 50
MAX_CAUGHT = 500
"""As many as a scene has tokens. An amendment names them all as `targets`."""


def picked_targets(moment: Moment, ids: Sequence[str]) -> list[Figure[Any]]:
    if not ids:
        raise Refusal(_("Pick a target first."))
    if len(ids) > MAX_PICKED:
        raise Refusal(_("An attack can have at most {limit} targets, unless it is on an area.", limit=MAX_PICKED))
    return [moment.known(key) for key in dict.fromkeys(ids)]


def attack_title(moment: Moment, means: str, targets: Sequence[Figure[Any]], area: Aim | None) -> str:
    """The title of an attack's card. `means` is what it is made with. Leave the unseen out of `targets`."""
    if area:
        means = _("{weapon} ({area})", weapon=means, area=area.extent.in_words(units_of(moment.house_rules)))
    names = ", ".join(target.name for target in targets)
    return _("{weapon} at {target}", weapon=means, target=names) if targets else means


def require_within(moment: Moment, means: str, own: Extent, area: Aim) -> None:
    """Refuse a player an area that is larger than the `own` one of what they attack with, or of another shape."""
    most = own.in_words(units_of(moment.house_rules))
    moment.require(
        moment.gm or own.covers(area.extent), _("{weapon} covers at most this area: {area}.", weapon=means, area=most)
    )


def stats_without_attack(stats: Iterable[str], weapons: Iterable[str]) -> list[str]:
    """The stats that no weapon is named after."""
    taken = {name.casefold() for name in weapons}
    return [stat for stat in stats if stat.casefold() not in taken]


def weapon_named_after(stat: str, weapons: Iterable[str]) -> str | None:
    return next((name for name in weapons if name.casefold() == stat.casefold()), None)
