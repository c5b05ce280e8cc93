"""Rolling on a table, and shuffling it."""

from typing import Annotated, Literal

from pydantic import Field

from app.dice import working
from app.engine import Command, Seat, Table, Transaction
from app.engine.log import LoggedCard, logged_card
from app.features.journal import access
from app.features.journal.model import Page
from app.features.random_tables import decks
from app.features.random_tables.drawing import Drawing, title_of
from app.features.random_tables.finding import tables_in
from app.features.random_tables.following import Located
from app.rules import Card, Event, Forbidden, Id, Refusal, Stale, _, join, pgettext

SHUFFLED = Event("table.shuffled", "{name} shuffled {title}.")


class _TableCommand(Command):
    held_by_pause = True

    page: Id
    table: Id = Field(description="Its `id` among the page's tables. That changes when the table does.")

    def located(self, tx: Transaction, actor: Seat) -> Located:
        page = access.readable(tx.table, actor, self.page)
        tx.undoable = _is_open_to_all(tx.table, page) or _is_open_to_gms(tx.table, page)
        if page.binned:
            raise Forbidden(_("That page is in the bin."))
        if source := next((each for each in tables_in(page.text) if each.id == self.table), None):
            return page, source
        raise Stale(_("That table has changed, or is gone. Look at it again before you roll."))


class RollTable(_TableCommand):
    """Roll on a table or a list in a page. The answer has `result`, `cells`, `links`, `working` and `entry_id`."""

    label = pgettext("noun", "Draw")
    type: Literal["roll_table"]
    modifier: Annotated[int, Field(ge=-10_000, le=10_000)] | None = Field(None, title=_("The modifier"))
    visibility: Literal["public", "gm"] = "public"
    no_repeats: bool = Field(False, description="Leaves out the rows that were drawn so since the last shuffle.")
    columns: Literal["together", "apart"] | Annotated[int, Field(ge=0)] = Field(
        "together", title=_("The column"), description="One row, a roll for each column, or the index of one column."
    )

    def apply(self, tx: Transaction, actor: Seat) -> None:
        page, source = self.located(tx, actor)
        if isinstance(self.columns, int) and self.columns >= len(source.columns):
            raise Refusal(_("That table has no such column."))
        if self.no_repeats and self.modifier:
            raise Refusal(_("A draw without repeats takes no modifier."))
        as_deck = self.no_repeats and not source.problems
        piles = decks.piles_by_table(tx.table, page).get(source.id, []) if as_deck else []
        drawing = Drawing(tx, actor, (page, source), decks.rows_left(source, piles) if as_deck else None)
        result = drawing.result(self.modifier or 0, self.columns)
        lead = logged_card(Card(result))
        if drawing.links:
            lead["card"]["links"] = drawing.links
        steps = filter(None, (_logged_step(tx.table, *step) for step in drawing.steps))
        tx.log("roll", self.visibility, actor, "", cards=(lead, *steps))
        if drawing.taken:
            decks.discard(tx, page, source, piles, drawing.taken)
        tx.answer |= {
            "result": result,
            "cells": drawing.cells,
            "links": drawing.links,
            "working": [_in_a_line(card) for _page, card in drawing.steps],
            "entry_id": tx.entries[-1].id,
        }


def _is_open_to_all(table: Table, page: Page) -> bool:
    return page.public or access.is_shown(table, page)


def _is_open_to_gms(table: Table, page: Page) -> bool:
    return all(page.readable_by(seat) for seat in table.seats.values() if seat.gm)


def _logged_step(table: Table, page: Page, card: Card) -> LoggedCard | None:
    """The working tells of a page, so only its readers get it, even once the draw is revealed."""
    if _is_open_to_all(table, page):
        return logged_card(card)
    return logged_card(card, secret="author") if _is_open_to_gms(table, page) else None


def _in_a_line(card: Card) -> str:
    sums = join(" = ", (working(card.pieces), str(card.total))) if card.pieces else ""
    return join(" · ", filter(None, (card.title, sums, *card.reasons)))


class ShuffleTable(_TableCommand):
    """Put back the rows that were drawn without repeats."""

    label = pgettext("noun", "Shuffle")
    type: Literal["shuffle_table"]

    def apply(self, tx: Transaction, actor: Seat) -> None:
        page, source = self.located(tx, actor)
        if not (actor.gm or access.may_write(tx.table, page, actor)):
            raise Forbidden(_("Only the GM and those who can edit the page can shuffle it."))
        piles = decks.piles_by_table(tx.table, page).get(source.id)
        if not piles:
            raise Stale(_("Nothing has been drawn from that table."))
        for pile in piles:
            tx.drop(pile)
        text = SHUFFLED(name=actor.name, title=title_of(page, source))
        if _is_open_to_all(tx.table, page):
            tx.log("notice", "public", actor, text)
        elif _is_open_to_gms(tx.table, page):
            tx.log("notice", "gm", actor, text)
