"""Everyday words for weapons and armour, besides the games' own terms."""

import re

LANGUAGE_CODES = ("es", "fr", "de", "pt")
WORDS = {
    "leather armour": (
        "armadura de cuero, jubón de cuero, gambesón",
        "armure de cuir, armure en cuir, gambison",
        "Lederrüstung, Lederwams",
        "armadura de couro, gibão de couro",
    ),
    "chainmail": (
        "armadura, cota de malla, coraza, chaleco antibalas",
        "armure, cotte de mailles, haubert, cuirasse, gilet pare-balles",
        "Rüstung, Kettenhemd, Kettenrüstung, Brustpanzer, Kürass",
        "armadura, cota de malha, couraça, colete à prova de balas",
    ),
    "plate armour": (
        "armadura de placas",
        "armure de plates, armure de plaques, harnois",
        "Plattenrüstung, Plattenpanzer",
        "armadura de placas",
    ),
    "dagger": ("daga, puñal, cuchillo", "dague, poignard, couteau", "Dolch, Messer", "adaga, punhal, faca"),
    "longsword": ("sable, cimitarra", "rapière, cimeterre", "Langschwert, Kurzschwert, Säbel", "rapieira, cimitarra"),
    "axe": ("hacha", "hache", "Axt, Streitaxt, Beil", "machado"),
    "mace": ("maza", "masse d’armes", "Streitkolben", "maça de armas"),
    "club": ("garrote", "gourdin, massue", "Keule", "clava"),
    "spear": ("lanza", "épieu", "Speer", "lança"),
    "halberd": ("alabarda", "hallebarde", "Hellebarde", "alabarda"),
    "crossbow": ("ballesta", "arbalète", "Armbrust", "besta"),
}
"""By the English word that they work as, those of each of `LANGUAGE_CODES`."""

AFTER_THE_NOUN = re.compile(
    r" (?:(?:de|del|des|du|d[oa]s?|para|pour|à|au|con|com|avec|en|em|für|von|vom|der|aus|mit|zu[mr]?) |d['’]).*",
    re.IGNORECASE,
)
WORKS_AS = re.compile(r"^(?:(?:cuenta|conta|compte|zählt) )?(?:como|comme|als|wie) (?:(?:un[ae]?|uma?|eine?) )?")
"""How a note such as "como espada" starts."""
