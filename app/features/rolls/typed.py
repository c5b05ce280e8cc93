"""A roll from notation: the values that it may name, and the cards that show it."""

from dataclasses import replace

from app import dice
from app.engine import Limits, Seat, Table
from app.engine.log import LoggedCard, logged_card
from app.engine.search import folded
from app.features.characters.model import Character
from app.rules import Card, Refusal, Text, _, card_of, cover_of
from app.rules.roll_card import with_terms


def names_of(character: Character | None) -> dice.Names | None:
    if character is None:
        return None
    sheet = character.sheet
    return dice.Names(sheet.named_values(), folded, owner=character.name, terms=sheet.value_translations())


def has_at_sign(expression: str) -> bool:
    return "@" in expression or "＠" in expression


def only_character(table: Table, seat: Seat) -> Character | None:
    """Whose values a seat's roll takes if it names no character: a player's, if they play exactly one who is alive."""
    played = [] if seat.gm else [each for each in table.all(Character).values() if each.played_by(seat)]
    living = [each for each in played if not each.sheet.is_dead] or played
    return living[0] if len(living) == 1 else None


def refusal_of(error: dice.DiceError) -> Refusal:
    if isinstance(error, dice.NoValues):
        return Refusal(_("A name after @ takes its value from a sheet. First pick the character that you speak as."))
    return Refusal(error.detail)


def check(table: Table, seat: Seat, expression: str, character: Character | None, limits: Limits) -> None:
    """Refuse a roll that this seat could not make as this character."""
    try:
        dice.check(expression, limits.dice, names_of(character or only_character(table, seat)))
    except dice.DiceError as error:
        raise refusal_of(error) from error


def cards_of(results: list[dice.Roll]) -> list[Card]:
    if len(results) == 1:
        return [card_of(results[0])]
    return [replace(card_of(rolled), repeat=number) for number, rolled in enumerate(results, 1)]


def logged_cards(results: list[dice.Roll], expression: str, character: Character | None) -> list[LoggedCard]:
    """A non-player character's values are for the GMs and for the roller, who plays it."""
    first, cards = results[0], cards_of(results)
    if character:
        cards = [with_terms(card, character.sheet.value_translations()) for card in cards]
    if first.has_names and character and character.npc:
        logged = [logged_card(card, "author", cover_of(card, first)) for card in cards]
    else:
        logged = [logged_card(card) for card in cards]
    if first.has_names or first.test or len(results) > 1 or isinstance(cards[0].title, Text):
        logged[0]["typed"] = expression
    return logged
