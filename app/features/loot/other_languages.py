"""Rewriting a list in Spanish, French, German or Portuguese with signs, figures and brackets, which need no language.

`tres rubíes de 50 po y una bolsa con 20 pp` becomes `3 rubíes (de 50 po); 1 bolsa; 20 pp`. Names stay as typed.
"""

import re
from collections.abc import Iterable

from app.features.loot import vocabulary
from app.features.loot.amounts import DICE, FIGURES, MONEY, OUTSIDE, SIGN, added_up
from app.features.loot.vocabulary import FACTORS, NUMERALS
from app.rules import Refusal, _


def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_AND = r"(?:y|e|et|und|sowie|más|mais|ainsi que|además de|além de)"
_OR = r"(?:o|ou|oder)"
_IN = r"(?:en|em|dans|im|dentro de|bajo|sous|unter|sob|entre|n[oa]|numa?)"
_EACH = r"(?:cada(?: un[oa]| uma?)?|c/u|chacune?|(?:la )?pièce|l['’]unité|pro stück|jeweils)"
_METAL = r"(?:oro|or|ouro|plata|argent|prata|cobre|cuivre|platin[oea]|electro|électrum)"
# In English `3 pc armour` and `5 sm gems` are no money.
_COIN = (
    rf"(?:po|ppt|(?-i:[GSKEP]M)|(?:p[acel]|m[opc]|[gs]m)(?! (?!(?:{_AND}|{_OR}|{_IN}|{_EACH}|de|in|wert)\b)[^\W\d])"
    rf"|(?:(?:piezas?|monedas?|pièces?|peças?|moedas?) )?(?:de |d['’]){_METAL}|oro|ouro|plata|prata|silber|kupfer"
    rf"|(?:gold|silber|kupfer|platin|elektrum)(?:münzen?|stücke?)|monedas|moedas|münzen|créditos|crédits)\b"
)
_NOT_MID_NUMBER = r"(?<![\w.,])(?!(?<=\d )\d{3} \d)"
OWN_SUM = rf"{_NOT_MID_NUMBER}{FIGURES} ?{_COIN}"
_SUM = rf"(?:{OWN_SUM}|{_NOT_MID_NUMBER}(?:{FIGURES} ?(?:[gscpe]p\b|{SIGN}|euros\b|(?-i:Gold)$)|{SIGN} ?{FIGURES}))"
_GEMS = r"(?:gemas|joyas|joias|gemmes|bijoux|pierres|pedras|piedras|edelsteinen|juwelen|schmuck)"

_WORD = _pattern(_any_of([*NUMERALS, *FACTORS]))
_NUMERAL = (
    rf"(?:{vocabulary.HALF_A_DOZEN}|(?:{_WORD.pattern})(?:(?:[ -]|und|[ -](?:y|e|et)[ -])?(?:{_WORD.pattern})){{0,8}})"
)
_ROUGHLY = r"(?:un[oa]s|uns|umas|(?:cerca|alrededor) de|aprox\.|environ|env\.|etwa|ca\.|ungefähr|rund)"
_BEFORE_A_THING = (
    rf"(?:^|(?<=[,;] )|(?<=[,;])|\b(?:{_AND}|{_OR}|{_IN}|con|avec|mit|com|de|contenant|contendo) |\bin (?=ein))"
)
_SPELT = _pattern(rf"({_BEFORE_A_THING})(?:{_ROUGHLY} )?({_NUMERAL}) (de |d['’])?(?=[^\W\d]){OUTSIDE}")
_SCALED = _pattern(
    rf"(?<![\w.,])(\d{{1,6}}) (mil(?= (?:{_COIN}|pp\b))|docenas?|douzaines?|dutzend|dúzias?) (?:de |d['’])?{OUTSIDE}"
)
_STARTS_A_THING = _pattern(rf"(?:{_ROUGHLY} )?(?:{_NUMERAL} |\d)")
_COIN_FIRST = _pattern(rf"{_COIN}|[gscpe]p\b")
_HOLDS = r"(?:con|avec|mit|com|contenant|contendo|que cont(?:iene|ém)|qui contient)"
_PURSE = r"(?:bolsa|bolsita|saco|saquito|cofre|bourse|sac|coffre|baú)"
_WORTH = (
    r"(?:(?:que )?valen?|valem|valendo|valorad[oa]s? en|(?:por|con un|no) valor de|valant|d['’]une valeur de|"
    r"im wert von(?: je)?|(?:zu )?je(?:weils)?|zu|de|à)"
)

_STEPS = tuple(
    (_pattern(pattern + OUTSIDE), replacement)
    for pattern, replacement in (
        (rf"(^|[,;] |\b{_AND} ){_ROUGHLY} (?=\d)", r"\1"),
        (r"(?<=\d) (?:stück|stk\.?|uds?\.|unidades de) (?=[^\W\d])", " "),
        (rf"(?<![\w.,])(\d+) (?:a|à|bis) (?=\d++(?! ?(?:{_COIN}|[gscpe]p\b) {_EACH}))", r"\1-"),
        (rf"(?<=\d)(?={_COIN})", " "),
        (rf"\bR\$ ?({FIGURES})", r"\1 R$"),
        (r"(?<=cuerda), (\d+ pies)\b", r" (\1)"),
        (
            rf"(?:,? |(?<=;) ){_AND} (?=\d|{SIGN}|{DICE}|(?:un[oa]s|des|du|de la|uns|umas|alg[uú]\w+|einige|etwas) )",
            "; ",
        ),
        (rf"({_SUM}),? {_AND} ", r"\1; "),
        (rf"(?:(?<=\w) {_HOLDS}|(\b{_PURSE}) de) (?={_SUM}(?! {_EACH}))", r"\1; "),
        (rf"(?<=[^\W\d]),? ({_WORTH} {_SUM}(?: {_EACH})?)(?=$|[,;]| \()", r" (\1)"),
        (rf"(?<=[^\W\d]), ({_SUM} (?:{_EACH}|wert))\b", r" (\1)"),
        (rf"({_SUM}) (?:en|em|in) ({_GEMS}[^,;(]*)", r"\2 (\1)"),
        (rf"(?:({_SUM}) {_IN}|({OWN_SUM}) in) (?=\d)", r"\1\2; "),
        (rf"({_SUM}) ((?:{_IN} |escondid|ocult|suelt|caché|versteckt)[^,;(]+)", r"\1 (\2)"),
        (rf"({OWN_SUM}) (?=\d)", r"\1; "),
    )
)
_HEADING = _pattern(
    r"(?:tesoro|botín|contenido|recompensa|monedas|objetos|trésor|butin|contenu|récompense|objets|schatz|beute|inhalt|"
    r"belohnung|münzen|tesouro|espólio|conteúdo|moedas|itens|dinero|dinheiro|geld)[:.] "
    rf"|(?:\w+ )?(?:{_PURSE}|truhe|kiste|beutel): (?={_STARTS_A_THING.pattern})"
    rf"|[^:,\d]+: (?={OWN_SUM}(?:[,;]| {_AND}) )"
)
LEAD_IN = _pattern(
    r"(?:(?! que | qui )[^(:–—,\d])*?\b(?:contienen?|llevan?|tienen?|(?<!of )hay(?= \d| un)|encuentran?|"
    r"contient|contiennent|"
    r"portent|porte(?= \d)|il y a|se trouvent?|enthält|enthalten|trägt|tragen|liegen|liegt|befinde[nt] sich|contém|"
    r"contêm|carregam?|tem|têm|há)(?:: | (?=" + _STARTS_A_THING.pattern + "))"
)
SENTENCE = _pattern(
    r"(?:(?:el|la|los|las) [^(,]*?\b(?:es|está|están|son|tiene|contiene)"
    r"|(?:le |la |les |l['’]|il |elle )[^(,]*?\b(?:est|sont|contient)"
    r"|(?:der|die|das|es) [^(,]*?\b(?:ist|sind|hat|enthält)"
    r"|(?:o|a|os|as) [^(,]*?\b(?:é|está|estão|são|contém)) "
)
EACH_ONE = _pattern(rf"(?:cada|chaque|jede[rs]?) .*{_SUM}|.*?{_SUM} (?:{_EACH}|por|par|pro)\b{OUTSIDE}")
UNDECIDED = _pattern(rf"\d ?% (?:de )?(?:probabilidad|chance|wahrscheinlichkeit){OUTSIDE}| {_OR} \d{OUTSIDE}")
TOTAL = _pattern(r"(?:valor total|valeur totale|en total|au total|no total|gesamt\w*|insgesamt|summe)(?::| \d|$)")
UNFINISHED = re.compile(rf" (?:{vocabulary.UNFINISHED})$")
SENTENCE_END = re.compile(
    rf"(?<!\bvs|\bca)(?<!\b[A-Z][a-z])(?<!\b[A-Z])(?<!Mrs|Stk|Sra|env)(?<!prox)\. "
    rf"(?=[A-ZÀ-Ý]|{MONEY}|(?i:{OWN_SUM})){OUTSIDE}"
)
_FRENCH_GOLD = re.compile(r"(?:(?<=d['’])|(?<=\ben ))or\b|(?<=\d )or$")
_STRAY_SUM = _pattern(rf"{OWN_SUM}|{MONEY} (?:de |d['’])|\b(?:de|mil) p[op]\b")


def without_french_gold(text: str) -> str:
    """So that the `or` of `bague en or` is not read as English."""
    return _FRENCH_GOLD.sub("gold", text)


def without_heading(line: str) -> str:
    """Also without the space that French has before a colon."""
    line = re.sub(rf" (?=[:;](?: |$)){OUTSIDE}", "", line)
    return line[found.end() :] if (found := _HEADING.match(line)) else line


def rewritten(listed: str) -> str:
    listed = _SPELT.sub(_in_figures, _SCALED.sub(lambda found: f"{int(found[1]) * FACTORS[found[2].lower()]} ", listed))
    if re.search(r"\d ?[gs]m\b", listed):
        # Beside German coins, these are no kilometres.
        listed = re.sub(r"(?<=[\d ])km\b", "KM", listed)
    for pattern, replacement in _STEPS:
        listed = pattern.sub(replacement, listed)
    return listed


def require_no_sum(name: str) -> None:
    """Money that no rule has understood must not vanish into the name of an item."""
    if _STRAY_SUM.search(name):
        raise Refusal(_("Is that money, or a price? Put money on a line of its own, and a price in brackets."))


def _in_figures(found: re.Match[str]) -> str:
    before, numeral, of = found[1], found[2].lower(), found[3] or ""
    rest = found.string[found.end() :]
    is_coin = _COIN_FIRST.match(rest)
    is_counted = bool(re.match(r"\w+[sx]\b", rest))
    if numeral == "elf":
        # A German noun has a capital, and its plural seldom ends in s.
        is_counted = found[2] == "elf" and rest[0].isupper() and not is_counted
    # Spanish has `un` before a noun, and never `uno`.
    is_english = numeral == "uno" or (numeral in vocabulary.ALSO_ENGLISH and not (is_coin or is_counted))
    # `espada de dos manos` and `anillo con un rubí` are names.
    is_in_a_name = re.fullmatch(rf"(?:{_HOLDS}|de|{_IN}|in) ", before, re.IGNORECASE) and not (
        is_coin or re.search(rf"{_SUM} $", found.string[: found.start()], re.IGNORECASE)
    )
    if is_english or is_in_a_name or rest.startswith("paar "):
        return found[0]
    is_dozens = re.search(r"docena|douzaine|dúzia", numeral)
    return f"{before}{_value(numeral)} {'' if is_dozens else of}"


def _value(numeral: str) -> int:
    if re.fullmatch(vocabulary.HALF_A_DOZEN, numeral):
        return 6
    # The `und` of `einundzwanzig` would be read as the French `un`.
    return added_up(_WORD.findall(re.sub(r"(?<!h)und", " ", numeral)), NUMERALS, FACTORS)
