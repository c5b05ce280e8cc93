"""Reading a list of treasure as people write one: `3 torches`, `Potion of healing x2 (2d4+2)`, `1,250 gp`."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache

from app.features.loot import other_languages, prose, vocabulary
from app.features.loot.amounts import DICE, FIGURES, MONEY, NUMBER, OUTSIDE, QUANTITY, SHORT_COIN, SIGN, WORDS, count_of
from app.features.loot.model import MAX_NOTE, MAX_THINGS, Thing
from app.features.loot.names import currency, is_currency_in_another_language, is_english_coin, is_usual_currency
from app.features.loot.prose import ADJECTIVE, BULLET, MAX_LINE
from app.i18n import ENGLISH, Language
from app.rules import Refusal, _

_AMOUNT = rf"(?P<amount>{FIGURES})"
_UNIT = r"ft|feet|foot|m|metres?|meters?|yards?|inch(?:es)?|lbs?|kg|oz|mm|gauge|days?|(?:pounds?|pints?) of"
_SUM_LAST = re.compile(rf"(?P<name>\D+) {_AMOUNT}")
_ONLY_AMOUNT = re.compile(rf"[x×]? ?{_AMOUNT} ?[x×]?", re.IGNORECASE)
_BRACKETS = re.compile(r" ?(?:\(([^()]*)\)|\[([^\[\]]*)\])")
_COMMA = re.compile(rf"(?:;|(?<!\d),|,(?!\d)){OUTSIDE} ?(?:and |& )?")
_AND = re.compile(
    rf"(?<!hundred)(?<!thousand) (?:and|&|\+|plus|along with|as well as) (?={QUANTITY}){OUTSIDE}", re.IGNORECASE
)
_COINS = re.compile(rf"{NUMBER} ?[^\W\d]+")
_REMARK = re.compile(rf"(?: [-–—] |—|: ){OUTSIDE}(?!x?{NUMBER}(?:$|[,;]| \())")
_WORTH = re.compile(rf" (?=(?:each )?(?:worth(?! of )|valued at) ){OUTSIDE}", re.IGNORECASE)
_CONTINUES = re.compile(
    r"(?:each|worth|valued|with|which|that|but|all|both|(?:set|inlaid|studded|engraved|filled|wrapped) (?:with|in))\b",
    re.IGNORECASE,
)
_BONUS = re.compile(r"[+-]\d+(?:$| (?:vs?|versus|against|to|on|when|if)\b)", re.IGNORECASE)
_PRICE = rf"(?:{SIGN}{NUMBER}|(?:{DICE}(?: ?[x×*] ?{NUMBER})?|{NUMBER})[ -]?(?:{SHORT_COIN}|gold[ -]piece\b))"
_PRICE_EACH = re.compile(rf"{MONEY} (?:each|apiece|ea\.?|per .+)", re.IGNORECASE)
_DETAIL = re.compile(
    rf"{MONEY} (?:value|total|in all)|(?:{FIGURES}|{WORDS}) (?:(?:charges?|uses?|doses?)(?: left| remaining)?"
    r"|of (?:them|which) .+)",
    re.IGNORECASE,
)
_ROLLED_PRICE = re.compile(rf"(?:^|(?<=^worth )|(?<=^valued at )){DICE}(?: ?[x×*] ?{NUMBER})?(?= ?{SHORT_COIN}| gold)")
_GEM = r"(?:gem|gemstone|jewel|stone|pearl|rub(?:y|ie)|emerald|sapphire|diamond|opal|garnet|amethyst)s?\b"
_SETTING = re.compile(rf"\b((?:set|inlaid|studded) with [\w -]{{1,40}}?) and (?=(?:\w+ ){{1,3}}{_GEM})")
# In `32 sp between them` the rest is no thing that is worth 32 sp, as it is in `300 gp in gems`.
_MONEY_FIRST = re.compile(
    rf"({MONEY}) ((?:in(?! (?:\w+ )?(?:{_GEM}|jewel|art|goods|silk|fur|spice))|inside|between|among|on|under|from|for|"
    r"hidden|scattered|loose|reward|total)\b.*)",
    re.IGNORECASE,
)
# `25 gp gem`, `three 50 gp gems`, `200 gp worth of silk`.
_PRICE_FIRST = re.compile(
    rf"(?:(?P<count>{WORDS}|{FIGURES})(?: ?[x×] ?| ))??(?P<price>{_PRICE}) (?:worth of |in |of )?(?P<name>[^\W\d].*)",
    re.IGNORECASE,
)
_PRICE_LAST = re.compile(rf"(.*[^\W\d]) (?:(?:@|at|=) ?)?({_PRICE}(?: each| apiece)?|{DICE})", re.IGNORECASE)
_IN_SOMETHING = r"(?:hidden |sewn |kept )?(?:in|inside|into|under) "
# Money is a thing of its own in `a pouch with 30 gp` and `30 gp in a pouch`, so that it can be split.
_HOLDER_FIRST = re.compile(
    rf" (?:containing|holding|(?:filled |stuffed )?(?<!along )(?<!together )with|of|(?:that|which) (?:holds|contains)) "
    rf"(?={MONEY}(?:$|[,;]| and | in it| inside| \d)){OUTSIDE}",
    re.IGNORECASE,
)
_HOLDER_LAST = re.compile(
    rf"({MONEY}) (?:in it$|inside$|in coins?$|{_IN_SOMETHING}(?:the |his |her |its |(?={QUANTITY})))", re.IGNORECASE
)
_AFTER_COINS = re.compile(rf"(\d ?{SHORT_COIN}) (?=\d+ [^\W\d]){OUTSIDE}")
_ROUGHLY = re.compile(
    rf"(?:about|around|roughly|some|another|also|plus|and|a total of|(?:along|together) with) (?={QUANTITY})",
    re.IGNORECASE,
)
_STERLING = re.compile(r"(?:£(\d[\d,]*) ?)?(?:(\d{1,2})s\.? ?)?(?:(\d{1,2})d\.?)?")
_ONLY_ADJECTIVE = re.compile(rf"(?:(?:{WORDS}|{FIGURES}) )(?:{ADJECTIVE},? ?)+", re.IGNORECASE)
_MONEY = ("money", "currency")
_QUANTITY_HEADINGS = ("qty", "quantity", "amount", "count")
_NOTHING = ("none", "nothing")
_WIDE = str.maketrans({code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys((0x200B, 0xFEFF)))


class _Words:
    """The words that say how much there is, and of what."""

    def __init__(self, unit: str, money: Collection[str], headings: Collection[str], nothing: Collection[str]) -> None:
        self.money, self.headings, self.nothing = money, headings, nothing
        self.measure = re.compile(rf"{NUMBER}(?:[ -]?(?:{unit})\b|['’′\"])", re.IGNORECASE)
        # In order. The x of `3 xylophones` and of `Box 2` belongs to the name.
        self._counted = tuple(
            re.compile(pattern, re.IGNORECASE)
            for pattern in (
                rf"(?P<name>{SIGN}) ?{_AMOUNT}",
                rf"{_AMOUNT} ?(?P<name>{SIGN}|{SHORT_COIN})",
                rf"{_AMOUNT}(?: ?x | ?[×*] ?|x(?-i:(?=[A-Z])))(?P<name>[^\d\s].*)",
                rf"{_AMOUNT} ?[x×] ?(?P<name>{self.measure.pattern}.*)",
                rf"[x×] ?{_AMOUNT} (?P<name>.+)",
                rf"(?P<name>.+?)(?: x| ?[×*]|: ?x?| [-–—] ) ?{_AMOUNT}",
                rf"(?P<name>.+?) {_AMOUNT}[x×]",
                rf"{_AMOUNT} (?P<name>.+)",
                rf"(?P<amount>{WORDS}) (?P<name>.+)",
            )
        )

    def counted(self, text: str) -> tuple[str, str] | None:
        """The amount as it is written, and the name. The 50 of `50 ft of rope` is part of the name."""
        for pattern in self._counted:
            found = pattern.fullmatch(text)
            if found and not self.measure.match(text, found.start("amount")):
                return found["amount"], found["name"]
        return None


@cache
def _words(in_english: bool) -> _Words:
    if in_english:
        return _Words(_UNIT, _MONEY, _QUANTITY_HEADINGS, _NOTHING)
    return _Words(
        f"{_UNIT}|{vocabulary.UNITS}",
        _MONEY + vocabulary.MONEY_MARKS,
        _QUANTITY_HEADINGS + vocabulary.QUANTITY_HEADINGS,
        _NOTHING + vocabulary.NOTHING,
    )


class Reader:
    def __init__(self, currencies: Collection[str], roll: Callable[[str], int], language: Language = ENGLISH) -> None:
        """`currencies` are the names of the money that is held at the table. `roll` totals dice.

        Other languages' words do not count in English, where `2 GM screens` has no coins.
        """
        self._in_english, self._is_iberian = language is ENGLISH, language.locale.language in ("es", "pt")
        self._words = _words(self._in_english)
        self._held, self._currencies, self._roll = currencies, set(map(currency, currencies)), roll

    def read(self, text: str) -> list[Thing]:
        """Refuses the whole text if any line is unclear, so that nothing is added twice when it is sent again."""
        things: list[Thing] = []
        for line in prose.unwrapped(text.translate(_WIDE), self._in_english):
            try:
                things += self._line(line)
            except Refusal as error:
                detail = _("“{line}”: {reason}", line=" ".join(line.split())[:60], reason=error.detail)
                raise Refusal(detail, field="text") from error
            if len(things) > MAX_THINGS:
                raise Refusal(_("Add at most {limit} things at a time.", limit=MAX_THINGS), field="text")
        if not things:
            raise Refusal(_("Type what to add, such as “3 torches” or “50 gp”."), field="text")
        if self._is_iberian:
            self._require_one_meaning_of_pp([thing.name for thing in things if thing.money])
        return things

    def _require_one_meaning_of_pp(self, coins: list[str]) -> None:
        """Like any coin it stays as typed, which is safe until it could join a stack that means the other metal."""
        if "pp" in map(str.casefold, coins) and any(map(is_english_coin, [*coins, *self._held])):
            detail = _(
                "“pp” is platinum in English and French, but silver in Spanish and Portuguese, and this table mixes "
                "languages. Write the metal’s name."
            )
            raise Refusal(detail, field="text")

    def _line(self, raw: str) -> list[Thing]:
        if len(raw) > MAX_LINE:
            raise Refusal(_("A line can have at most {limit:,} characters.", limit=MAX_LINE))
        cells = [" ".join(cell.split()) for cell in re.split(r"[\t|]", raw.replace("**", "")) if cell.strip()]
        if cells and BULLET.fullmatch(cells[0] + " "):
            del cells[0]
        if len(cells) > 1:
            return list(self._row(cells))
        line = _without(BULLET, "".join(cells)).removesuffix(".")
        if not line.strip("-=_*") or line.endswith(":") or line.startswith("# "):
            return []
        if re.match(r"[-−–]\d", line):
            raise Refusal(_("A quantity cannot be negative. To take some away, tap the thing and use it up."))
        entries: list[tuple[str, list[str]]] = []
        for sentence in prose.sentences(line, self._in_english):
            if sentence.casefold() in self._words.nothing:
                continue
            found = prose.listed_in(sentence, self._in_english)
            if entries and found is None and not self._is_sum(entries[-1][0]) and self._describes(sentence):
                entries[-1][1].append(sentence)
                continue
            listed, *remark = _REMARK.split(found or sentence, maxsplit=1)
            prose.require_a_list(listed := self._rewritten(listed), self._in_english)
            *earlier, last = self._entries(listed) or [""]
            entries += [*((entry, []) for entry in earlier), (last, remark)]
        return [self._thing(*entry) for entry in entries]

    def _row(self, cells: list[str]) -> Iterator[Thing]:
        """A row of a spreadsheet or a Markdown table, with its quantity in any column."""
        is_heading = any(cell.casefold() in self._words.headings for cell in cells)
        if not is_heading and "".join(cells).strip("-: "):
            amount = next((cell for cell in cells if re.fullmatch(NUMBER, cell)), None)
            name, *notes = [cell for cell in cells if cell is not amount] or [""]
            yield self._thing(f"{name} ×{amount}" if amount else name, notes)

    def _entries(self, listed: str) -> list[str]:
        """A line's things. What only describes the one before it is put in brackets after that."""
        listed = _HOLDER_FIRST.sub("; ", re.sub(r"(?<=[^\W\d]) \+ (?=\d(?:$|,))", " +", listed))
        listed = _AFTER_COINS.sub(r"\1; ", _SETTING.sub("\\1\N{NO-BREAK SPACE}and ", listed))
        clauses = _COMMA.split(_HOLDER_LAST.sub(r"\1; ", listed) if "(" not in listed else listed)
        parts = [
            _without(_ROUGHLY, " ".join(part.split()))
            for clause in clauses
            for part in _AND.split(clause)
            if part.strip()
        ]
        entries: list[str] = []
        for part in parts:
            # `Sword, rusty` is one thing, and `rope, torch` or `Rope, torch, dagger` are more.
            is_adjective = (
                len(parts) == 2
                and parts[0][0].isupper()
                and part[0].islower()
                and not self._words.counted(part)
                and "+" not in part
            )
            patterns = (self._words.measure, _ONLY_AMOUNT, _PRICE_EACH, _DETAIL)
            describes = any(each.fullmatch(part.rstrip(".")) for each in patterns)
            if entries and _ONLY_ADJECTIVE.fullmatch(entries[-1]) and not re.match(QUANTITY, part):
                entries[-1] += f", {part}"
            elif entries and (is_adjective or describes or _CONTINUES.match(part) or _BONUS.match(part)):
                entries[-1] += " (" + _BRACKETS.sub(r") (\1\2", part) + ")"
            else:
                entries += self._sums(part) or [part]
        return entries

    def _sums(self, part: str) -> list[str]:
        """The sums in `12 gp 5 sp` or `£3 10s 6d`."""
        if sterling := _STERLING.fullmatch(part):
            coins = zip(sterling.groups(), ("£", "shillings", "pence"), strict=True)
            return [f"{number} {coin}" for number, coin in coins if number and number.strip("0")]
        sums: list[str] = _COINS.findall(part)
        is_money = all((found := self._words.counted(each)) and self._is_currency(found[1]) for each in sums)
        return sums if is_money and " ".join(sums) == part else []

    def _thing(self, entry: str, remarks: list[str]) -> Thing:
        name, *worth = _WORTH.split(entry, maxsplit=1)
        notes = [(round_ or square).strip() for round_, square in _BRACKETS.findall(name)] + worth + remarks
        money = any(note.casefold() in self._words.money for note in notes)
        notes = [note for note in notes if note and note.casefold() not in self._words.money]
        name = _BRACKETS.sub("", name).strip()
        if _ONLY_AMOUNT.fullmatch(name) or not name or (not self._in_english and self._words.measure.fullmatch(name)):
            raise Refusal(_("Say what it is, such as “50 gp” or “3 torches”."))
        whole, (name, price) = name, _priced(name, self._is_usual_currency)
        notes = [_ROLLED_PRICE.sub(lambda dice: f"{count_of(dice[0], self._roll):,}", note) for note in price + notes]
        amount, name = self._words.counted(name) or self._sum_last(name) or (_take_amount(notes), name)
        count = count_of(amount, self._roll) if amount else 1
        if len(note := ", ".join(notes)) > MAX_NOTE:
            raise Refusal(_("A note can have at most {limit} characters.", limit=MAX_NOTE))
        # `A gold crown` is worn, unless the table pays in crowns.
        is_object = count == 1 and not (amount or "").isdigit()
        is_sum = currency(name) in self._currencies or (self._is_usual_currency(name) and not is_object)
        if money := money or bool(amount and is_sum):
            self._currencies.add(currency(name))
        elif not self._in_english:
            other_languages.require_no_sum(whole)
        return Thing(name, count, note, money)

    def _is_currency(self, name: str) -> bool:
        return currency(name) in self._currencies or self._is_usual_currency(name)

    def _is_usual_currency(self, name: str) -> bool:
        return is_usual_currency(name) or (not self._in_english and is_currency_in_another_language(name))

    def _rewritten(self, listed: str) -> str:
        return listed if self._in_english else other_languages.rewritten(listed)

    def _is_sum(self, entry: str) -> bool:
        pattern = MONEY if self._in_english else f"{MONEY}|{other_languages.OWN_SUM}"
        return bool(re.match(pattern, entry, re.IGNORECASE))

    def _describes(self, sentence: str) -> bool:
        """Whether a later sentence tells of the thing before it, and does not name more."""
        return not re.match(QUANTITY, self._rewritten(_without(_ROUGHLY, sentence)), re.IGNORECASE)

    def _sum_last(self, text: str) -> tuple[str, str] | None:
        found = _SUM_LAST.fullmatch(text)
        return (found["amount"], found["name"]) if found and self._is_currency(found["name"]) else None


def _without(prefix: re.Pattern[str], line: str) -> str:
    return line[found.end() :] if (found := prefix.match(line)) else line


def _take_amount(notes: list[str]) -> str | None:
    """The quantity in `Torches (3)`. Dice in brackets say what a thing does, and stay in its note.

    A random table writes `Gems (1d4 = 3)` for dice that it has rolled as a quantity.
    """
    for note in notes:
        found = _ONLY_AMOUNT.fullmatch(note.rpartition(" = ")[2])
        if found and not re.search(rf"{DICE}|[-–]", found[0], re.IGNORECASE):
            notes.remove(note)
            return found["amount"]
    return None


def _priced(name: str, is_currency: Callable[[str], bool]) -> tuple[str, list[str]]:
    """A name without the price in it, and that price as a note."""
    if _PRICE_EACH.fullmatch(name):
        raise Refusal(_("Say how much there is in all, and not how much each one has."))
    if found := _MONEY_FIRST.fullmatch(name):
        return found[1], [found[2]]
    if found := _PRICE_FIRST.fullmatch(name):
        count, price = found["count"] or "", found["price"]
        is_one = count.casefold() in ("", "a", "an", "one", "1")
        return f"{count} {found['name']}".strip(), [f"worth {price}" if is_one else f"worth {price} each"]
    found = _PRICE_LAST.fullmatch(name)
    is_name = (
        found and not _ONLY_AMOUNT.fullmatch(found[1]) and not found[1].endswith(" x") and not is_currency(found[1])
    )
    return (found[1], [found[2]]) if found and is_name else (name, [])
