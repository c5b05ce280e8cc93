"""One draw: a row, with its dice rolled and its links to other tables followed."""

import re
from bisect import bisect_left
from itertools import accumulate
from typing import Literal

from app.dice import STARTS_A_ROLL, SUM_IN_PROSE, Face, Piece, as_notation
from app.engine import Seat, Transaction, slow_work
from app.features.journal.links import titled
from app.features.journal.markdown import inline_tokens
from app.features.journal.model import Page
from app.features.random_tables.following import Located, linked_table
from app.features.random_tables.tables import RandomTable
from app.features.rolls.commands.rolling import rolled_cards
from app.rules import Card, Refusal, _, join

MAX_DEPTH, MAX_STEPS, MAX_TEXT, MAX_LINKS = 20, 100, 20_000, 20
QUICK_STEPS, QUICK_TEXT, QUICK_ROWS = 8, 600, 200
Columns = Literal["together", "apart"] | int

_DICE = re.compile(SUM_IN_PROSE)
_TIMES = re.compile(r"(?<![\w.,])(\d{1,7}) ?[x×] ?$")
# What follows dice that count something, as in "A purse (2d6 gp)", and does not in "A whip (1d4 damage)".
_COINS = r"[cgsep]p|gold|silver|copper|cr|[pm]o|silber|kupfer|[a-z]{0,6}münzen|goldstücke"
_HARM = "points|puntos|pontos|dégâts|daños|danos"
_COUNTED = re.compile(rf" ?(?:{_COINS}|(?!{_HARM})[^\W\d]+[^\Wsui]s|men|of them)\b", re.IGNORECASE)
_PLURAL_NAME = re.compile(r"(?:[^\Wsui]s|men|folk|mice|geese) ?\($", re.IGNORECASE)
_HAS_COUNT = re.compile(r"\d|\b(?:an?|two|three|four|five|six)\b(?! \w+ of )", re.IGNORECASE)


def title_of(page: Page, source: RandomTable) -> str:
    return source.name or page.title


class Drawing:
    def __init__(self, tx: Transaction, seat: Seat, start: Located, deck: list[int] | None) -> None:
        """`deck` is the indexes of the rows that are left, for a draw without repeats."""
        self._tx, self._seat, self._start, self.deck = tx, seat, start, deck
        self._path: list[Located] = []
        self._linked: dict[tuple[str, str], Located | None] = {}
        self._read = self._dice = 0
        self.steps: list[tuple[Page, Card]] = []
        """The working, each card with the page that it tells of."""
        self.links: list[str] = []
        self.taken: list[int] = []
        self.cells: list[dict[str, str]] = []
        """The result by column."""

    def result(self, modifier: int, columns: Columns) -> str:
        page, source = self._start
        if columns == "apart":
            text = _side_by_side([self._draw(page, source, modifier, at) for at in range(len(source.columns))])
        else:
            text = self._draw(page, source, modifier, None if columns == "together" else columns)
        if len(text) > (limit := self._tx.world.limits.max_message_length):
            raise Refusal(_("That result is too long: the limit is {limit:,} characters.", limit=limit))
        return text or "—"

    def _draw(self, page: Page, source: RandomTable, modifier: int = 0, column: int | None = None) -> str:
        title = title_of(page, source)
        if source.problems:
            problems = join(" ", source.problems)
            raise Refusal(_("“{name}” cannot be rolled on. {problems}", name=title, problems=problems))
        if len(source.rows) > QUICK_ROWS or len(source.die.sides) > 3 or source.die.span.high > 1_000:
            slow_work()
        self._path.append((page, source))
        if len(self._path) > MAX_DEPTH:
            raise self._too_much(_("A draw can follow links {limit} deep.", limit=MAX_DEPTH))
        if self.deck is not None and page is self._start[0] and source.id == self._start[1].id:
            index, card = self._take(source, self.deck, title)
        else:
            index, card = self._roll(source, modifier, title)
        self._add_step(page, card)
        cells = list(zip(source.columns, source.rows[index].cells, strict=True))
        texts = []
        for header, cell in cells if column is None else [cells[column]]:
            if text := self._expanded(page, cell):
                texts.append(f"{header}: {text}" if header and len(cells) > 1 else text)
                if len(self._path) == 1:
                    self.cells.append({"column": header, "text": text})
        self._path.pop()
        return _side_by_side(texts)

    def _roll(self, source: RandomTable, modifier: int, title: str) -> tuple[int, Card]:
        die = source.die
        if modifier and die.digits:
            raise Refusal(_("{die} is read as digits, so it takes no modifier.", die=str(die)))
        faces = tuple(Face(self._tx.roll(sides), sides) for sides in die.sides)
        total = die.total(tuple(face.value for face in faces)) + modifier
        pieces = [Piece(str(die), faces), *([Piece(f"{'+-'[modifier < 0]} {abs(modifier)}")] if modifier else [])]
        index = source.row_for(total)
        reasons = () if source.rows[index].has(total) else (_("Off the table, so the nearest row"),)
        return index, Card(title, tuple(pieces), total, reasons=reasons)

    def _take(self, source: RandomTable, deck: list[int], title: str) -> tuple[int, Card]:
        """Rows keep their odds. The card has no die, whose size would tell how many were drawn in secret."""
        if not deck:
            raise Refusal(_("Nothing is left in “{name}”. Shuffle it first.", name=title))
        limits = list(accumulate(source.weights[index] for index in deck))
        self.taken.append(deck.pop(bisect_left(limits, self._tx.roll(limits[-1]))))
        return self.taken[-1], Card(title, reasons=(_("Drawn without repeats"),))

    def _add_step(self, page: Page, card: Card) -> None:
        self.steps.append((page, card))
        self._dice += sum(len(piece.faces) for piece in card.pieces)
        if len(self.steps) > QUICK_STEPS:
            slow_work()
        if len(self.steps) > MAX_STEPS:
            raise self._too_much(_("A draw can make {limit} rolls.", limit=MAX_STEPS))
        if self._dice > (limit := self._tx.world.limits.dice.max_dice):
            raise self._too_much(_("A draw can roll {limit:,} dice.", limit=limit))

    def _too_much(self, limit: str) -> Refusal:
        """A row may say to roll again on its own table, so a loop is refused only once it fails to end."""
        keys = [(page.id, source.id) for page, source in self._path]
        for end, key in enumerate(keys):
            if (start := keys.index(key)) < end:
                names = " → ".join(title_of(*step) for step in self._path[start : end + 1])
                return Refusal(_("These tables lead round in a loop: {names}.", names=names))
        return Refusal(limit)

    def _expanded(self, page: Page, markdown: str) -> str:
        self._read += len(markdown)
        if self._read > QUICK_TEXT:
            slow_work()
        if self._read > MAX_TEXT:
            raise self._too_much(_("A draw can read {limit:,} characters of rows.", limit=MAX_TEXT))
        text, address = "", None
        for token in inline_tokens(markdown):
            match token.type:
                case "text" if address is None:
                    text = self._with_dice(page, text, token.content)
                case "bracketed" if address is None:
                    text = self._with_bracketed(page, text, token.content)
                case "link_open":
                    address = token.attrs["href"]
                case "link_close":
                    text, address = text if text.endswith(str(address)) else f"{text} ({address})", None
                case _:
                    text += token.content
        return " ".join(text.replace("<br>", " ").split())

    def _with_dice(self, page: Page, row: str, text: str) -> str:
        """`row` is the row so far. Dice in brackets after a name say what it does, unless they count something."""
        text, end = re.sub(r"(?<=[dD])(\d+)x(?=\d)", r"\1×", text), 0
        for found in _DICE.finditer(text):
            row, end = row + text[end : found.start()], found.end()
            expression = as_notation(found[0])
            if row.rfind("(") <= max(row.rfind(")"), 0) or _COUNTED.match(text, end):
                row += self._rolled(page, expression)
            elif text[end : end + 1] in "),;" and _wants_count(row):
                row += f"{found[0]} = {self._rolled(page, expression)}"
            else:
                row += found[0]
        return row + text[end:]

    def _with_bracketed(self, page: Page, before: str, name: str) -> str:
        """`before` is the row so far. If it ends as "3 ×" does, a linked table is rolled on so many times."""
        table = self._tx.table
        if (page.id, name) not in self._linked:
            is_roll = STARTS_A_ROLL.match(name) and not titled(table, self._seat, name)
            if is_roll:
                return before + self._rolled(page, name)
            self._linked[page.id, name] = linked_table(table, self._seat, page, name)
        if (linked := self._linked[page.id, name]) is None:
            if name not in self.links and len(self.links) < MAX_LINKS:
                self.links.append(name[:1_000])
            return before + name
        times = _TIMES.search(before)
        results = [self._draw(*linked) for _time in range(int(times[1]) if times else 1)]
        return (before[: times.start()] if times else before) + ", ".join(results)

    def _rolled(self, page: Page, expression: str) -> str:
        try:
            cards = rolled_cards(self._tx, expression)
        except Refusal as error:
            raise Refusal(
                _("“{roll}” in that row cannot be rolled. {reason}", roll=expression[:60], reason=error.detail)
            ) from error
        for card in cards:
            self._add_step(page, card)
        return ", ".join(" ".join(filter(None, [card.verdict or str(card.total), card.title])) for card in cards)


def _wants_count(row: str) -> bool:
    """Whether the row so far ends as "Wolves (" does, and not as "A potion (" or "3 darts (" do."""
    name = re.split(r"[,;:)]| (?:and|or|with) ", row[-200:])[-1]
    return bool(_PLURAL_NAME.search(name)) and not _HAS_COUNT.search(name)


def _side_by_side(texts: list[str]) -> str:
    return " · ".join(filter(None, texts))
