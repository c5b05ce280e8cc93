"""The words of a list of treasure in Spanish, French, German and Portuguese.

They count for a list that is sent in any language but English. Its typist may still write in English.
"""

_NUMERALS = {
    1: "un una uno une ein eine einen einem einer eins um uma",
    2: "dos deux zwei dois duas",
    3: "tres trois drei três",
    4: "cuatro quatre vier quatro",
    5: "cinco cinq fünf",
    6: "seis sechs",
    7: "siete sept sieben sete",
    8: "ocho huit acht oito",
    9: "nueve neuf neun nove",
    10: "diez dix zehn dez",
    11: "once onze elf",
    12: "doce douze zwölf doze",
    13: "trece treize treze",
    14: "catorce quatorze catorze",
    15: "quince quinze",
    16: "dieciséis seize sechzehn dezesseis",
    17: "diecisiete siebzehn dezessete",
    18: "dieciocho dezoito",
    19: "diecinueve dezenove",
    20: "veinte veinti vingt zwanzig vinte",
    21: "veintiún",
    22: "veintidós",
    23: "veintitrés",
    26: "veintiséis",
    30: "treinta trente dreißig dreissig trinta",
    40: "cuarenta quarante vierzig quarenta",
    50: "cincuenta cinquante fünfzig cinquenta",
    60: "sesenta soixante sechzig sessenta",
    70: "setenta septante siebzig",
    80: "ochenta quatre-vingts quatre-vingt achtzig oitenta",
    90: "noventa nonante neunzig",
}
_HUNDREDS = "dosc tresc cuatroc quin seisc setec ochoc novec", "duz trez quatroc quinh seisc setec oitoc novec"
NUMERALS = {word: value for value, words in _NUMERALS.items() for word in words.split()} | {
    stem + infix + ending: value * 100
    for stems, infix in zip(_HUNDREDS, ("ient", "ent"), strict=True)
    for value, stem in enumerate(stems.split(), 2)
    for ending in ("os", "as")
}
_FACTORS = {
    12: "docena docenas douzaine douzaines dutzend dúzia dúzias",
    100: "cien ciento cent cents hundert cem cento",
    1_000: "mil mille tausend",
}
FACTORS = {word: value for value, words in _FACTORS.items() for word in words.split()}
ALSO_ENGLISH = frozenset({"once", "elf", "doze", "quince", "seize", "cent", "cents", "mil", "dos", "sept"})
"""These are numbers only before a plural or a coin."""
HALF_A_DOZEN = r"media docena|(?:une )?demi-douzaine|(?:ein )?halbes dutzend|meia dúzia"

_METALS = (
    "po|mo|gm|oro|or|gold|ouro|pa|mp|sm|plata|argent|silber|prata|pc|mc|km|cobre|cuivre|kupfer|"
    "pe|em|electro|électrum|elektrum|ppt|pl|pm|platino|platine|platin|platina"
)
MINTED = rf"(?:(?:piezas?|monedas?|pièces?|peças?|moedas?) (?=d))?(?:de |d['’])?(?:{_METALS})(?:münzen?|stücke?)?"
CURRENCIES = (
    "moneda monedas moeda moedas münze münzen crédito créditos crédit crédits kredits coronas couronnes kronen coroas "
    "ducados ducats dukaten florines florins gulden taler heller kreuzer silbertaler écus escudos doblones doublons "
    "dublonen dobrões dólares reales reais r$ libras"
)
MONEY_MARKS = ("dinero", "moneda", "monnaie", "geld", "währung", "dinheiro", "moeda")
QUANTITY_HEADINGS = ("cantidad", "cant.", "quantité", "qté", "anzahl", "menge", "quantidade", "qtd", "qtd.")
NOTHING = ("nada", "rien", "nichts")
UNITS = (
    r"metros?|mètres?|pieds?|pés|fuß|schritt|kilos?|gramos|grammes?|gramas|litros?|liter|[cm]l|cm|(?-i:km)|"
    r"(?:días?|jours?|dias?|pies|libras?|livres|g|l)(?= de | d['’])|(?:tage?|pfund|g|l)(?= (?-i:[A-ZÄÖÜ]))"
)
UNFINISHED = r"de|del|con|y|et|avec|dans|und|mit|von|aus|com|e|un|una|une|eine?|einem|einer|uma?"
"""A line that ends in one of these goes on in the next."""
