"""The icon for a thing that has no picture. Each is a class in static/css/loot.css."""

import re
from functools import lru_cache

from app.features.loot.names import singular

_WORDS = {
    "flask": "potion draught elixir philtre tonic antidote salve poison vial flask oil water wine ale",
    "scroll-text": "scroll letter note deed sketch map",
    "book-open": "book tome journal diary ledger",
    "key": "key lockpick",
    "gem": "gem ring amulet necklace jewel pearl crown ruby diamond",
    "flame": "torch candle lantern lamp match tinderbox flare",
    "food": "ration food bread cheese apple meat herb",
    "bow": "bow longbow shortbow crossbow arrow bolt",
    "sword": "sword longsword shortsword greatsword dagger knife axe spear mace club sabre",
    "shield": "shield armour armor mail chainmail helm helmet",
}
_ICONS = {singular(word): icon for icon, words in _WORDS.items() for word in words.split()}


@lru_cache(maxsize=4_096)
def icon_for(name: str, money: bool, equipment: bool) -> str:
    """Goes by the last telling word before any "of": a `sword oil` is an oil, and a `ring of keys` a ring."""
    if money:
        return "coins"
    words = re.findall(r"\w+", singular(name).partition(" of ")[0])
    return next((_ICONS[word] for word in reversed(words) if word in _ICONS), "swords" if equipment else "package")
