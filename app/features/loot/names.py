"""Which names mean the same thing, so that `3 torches` join a `Torch`, and `50 gold` joins `20 gp`."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2s
from itertools import count

from app.features.loot import vocabulary
from app.features.loot.model import Thing

_METALS = {"gp": "gold", "sp": "silver", "cp": "copper", "pp": "platinum", "ep": "electrum"}
_CURRENCY_WORDS = (
    "gold silver copper platinum electrum coin credit cr crown mark florin ducat dollar buck cent euro pound shilling "
    "penny pence yen peso franc rouble ruble sovereign doubloon guilder denarius denarii dinar drachma $ £ € ¥ ₽ ₹ ¤"
)
_MINTED = re.compile(r"(gold|silver|copper|platinum|electrum) (?:piece|coin)")
_OTHER_ENDINGS = (
    (re.compile(r"(?<=\w)iones\b"), "ión"),
    (re.compile(r"ões\b"), "ão"),
    (re.compile(r"(?<=\wel)n\b"), ""),
)
_ENDINGS = (
    (re.compile(r"(?<=\w\w)ies?\b"), "y"),
    (re.compile(r"(?<=\w\w)(?:ves?|fe)\b"), "f"),
    (re.compile(r"(?:(?<=[cs]h|ss)|(?<=x))es?\b|(?<=\w[^\Ws])s\b"), ""),
)


@lru_cache(maxsize=4_096)
def singular(name: str) -> str:
    """The same for a name in any case, and for its English plural."""
    name = unicodedata.normalize("NFKC", name).casefold()
    for ending, replacement in _ENDINGS:
        name = ending.sub(replacement, name)
    return name


def singular_in_any_language(name: str) -> str:
    """Not for `key_of`, whose keys are stored and so must never change."""
    name = name.casefold()
    for ending, replacement in _OTHER_ENDINGS:
        name = ending.sub(replacement, name)
    return singular(name)


def currency(name: str) -> str:
    """The same for all the usual ways to write one currency."""
    word = singular(_METALS.get(name.casefold().replace(".", ""), name))
    return minted[1] if (minted := _MINTED.fullmatch(word)) else word


_CURRENCIES = frozenset(map(currency, _CURRENCY_WORDS.split()))
_OTHER_CURRENCIES = frozenset(map(currency, vocabulary.CURRENCIES.split()))
_OTHER_COIN = re.compile(vocabulary.MINTED)
_COINS = frozenset(map(currency, ("gold", "silver", "copper", "platinum", "electrum")))


def is_usual_currency(name: str) -> bool:
    """Such as `gp`, `credits` or `silver marks`."""
    first, _space, last = currency(name).rpartition(" ")
    return last in _CURRENCIES and (not first or first in _COINS)


def is_english_coin(name: str) -> bool:
    """Apart from `pp`, which other languages have too, and `Gold`, which German has."""
    return name.casefold() in ("gp", "sp", "cp", "ep") or singular(name).startswith(("silver", "copper", "platinum"))


def is_currency_in_another_language(name: str) -> bool:
    """Such as `po`, `Goldmünzen` or `créditos`."""
    return bool(_OTHER_COIN.fullmatch(name.casefold().replace(".", ""))) or currency(name) in _OTHER_CURRENCIES


_CONSUMABLES = (
    "potion draught elixir philtre tonic antidote antitoxin salve poison vial flask oil scroll torch candle match "
    "ration food bread water wine ale herb bandage medkit stim dose arrow bolt bullet ammo grenade bomb flare battery"
)
_CONSUMABLE = re.compile(rf"\b(?:{'|'.join(map(singular, _CONSUMABLES.split()))})(?: of |$)")
# What a thing is comes first in "poción de curación", and last in "Heiltrank".
_OTHER_CONSUMABLE = re.compile(
    r"^(?:poción|poção|antídoto|veneno|pergamino|pergaminho|parchemin|antorcha|tocha|vela|bougie|ración|ração)\b"
    r"|^potion (?:de |d['’])|(?:trank|elixier|schriftrolle|fackel|kerze)\b"
)


def is_consumable(name: str) -> bool:
    """Such as `Potion of healing` or `pitch torches`, and not `Scroll case`."""
    return bool(_CONSUMABLE.search(singular(name)) or _OTHER_CONSUMABLE.search(singular_in_any_language(name)))


def is_plural(name: str) -> bool:
    """Such as `arrows` or `flasks of oil`."""
    return bool(re.search(r"[^\Wsui]s(?: of |$| \+)", name.casefold()))


def key_of(thing: Thing) -> str:
    """What commands call a thing. Equipment goes by its name alone, since a sheet has one weapon of each name."""
    if thing.stats is not None:
        identity = f"equipment\n{singular(thing.name)}"
    else:
        name = f"money\n{currency(thing.name)}" if thing.money else f"item\n{singular(thing.name)}"
        identity = f"{name}\n{thing.note.casefold()}"
    return blake2s(identity.encode(), digest_size=8).hexdigest()


def free_key(equipment: Thing, taken: Collection[str]) -> str:
    """Its key, or another if that is taken: someone may carry `swords` and have a `Sword` on their sheet as well."""
    keys = (key_of(replace(equipment, name=equipment.name + "'" * marks)) for marks in count())
    return next(key for key in keys if key not in taken)
