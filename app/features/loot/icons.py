"""The icon for a thing that has no picture. Each is a class in static/css/loot.css."""

import re
from functools import lru_cache

from app.features.loot.names import singular_in_any_language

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
_OTHER_WORDS = {
    "flask": "poción poção frasco fiole aceite huile óleo vino vin vinho trank heiltrank zaubertrank öl wein",
    "scroll-text": "pergamino pergaminho parchemin carta lettre mapa carte schriftrolle karte",
    "book-open": "libro livre livro diario diário buch tagebuch zauberbuch",
    "key": "llave clé clef chave schlüssel",
    "gem": "gema gemme anillo anneau bague anel amuleto amulette amulett collier perla perle pérola rubí rubíes rubis "
    "rubin rubine diamante diamant edelstein edelsteine",
    "flame": "antorcha tocha vela bougie linterna lanterne lanterna fackel kerze kerzen laterne",
    "food": "ración ração rationen pain pão brot queso fromage queijo käse",
    "bow": "arco flecha flèche ballesta arbalète bogen langbogen kurzbogen armbrust pfeil pfeile",
    "sword": "espada épée daga dague adaga hacha hache machado lanza lança schwert langschwert kurzschwert dolch axt",
    "shield": "escudo bouclier armadura armure yelmo casque elmo schild rüstung kettenhemd",
}
_ICONS = {
    singular_in_any_language(word): icon for icon in _WORDS for word in f"{_WORDS[icon]} {_OTHER_WORDS[icon]}".split()
}


@lru_cache(maxsize=4_096)
def icon_for(name: str, money: bool, equipment: bool) -> str:
    """Goes by the last telling word before any "of": a `sword oil` is an oil, and a `ring of keys` a ring."""
    if money:
        return "coins"
    words = re.findall(r"\w+", re.split(r" (?:of |de |d['’]|con |avec |com |mit )", singular_in_any_language(name))[0])
    return next((_ICONS[word] for word in reversed(words) if word in _ICONS), "swords" if equipment else "package")
