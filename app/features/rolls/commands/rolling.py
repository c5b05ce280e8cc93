"""Rolling dice: from notation, from a sheet, against each other, or because the GM asked."""

from typing import Any, Literal

from pydantic import Field

from app import dice
from app.dice import Visibility
from app.engine import Command, Seat, Transaction, require_unpaused
from app.engine.log import LoggedCard
from app.features.characters.model import Character, playable, witnesses_of
from app.features.rolls import owed, typed
from app.features.rolls.context import RulesContext
from app.features.rolls.log_builder import stricter
from app.features.rolls.model import RollRequest
from app.i18n import Event, _, join, pgettext
from app.rules import Card, Figure, Forbidden, Id, Missing, Moment, Move, Prose, Refusal, Sheet, Stale, StatName
from app.rules.choice import chosen

HOW = Event("roll.how", "How: {text}")
WHY = Event("roll.why", "Why: {text}")
PASSED = Event("roll.passed", "{name} passes on the {stat} roll.")
A_ROLL = pgettext("noun", "Roll")


def rolled_cards(tx: Transaction, expression: str, character: Character | None = None) -> list[Card]:
    """Roll without logging: one card, or one for each result of a repeated roll.

    `@Strength` takes `character`'s value, which the card shows. To log it, use `logged_rolls`.
    """
    return typed.cards_of(_results(tx, expression, character))


def logged_rolls(tx: Transaction, actor: Seat, expression: str, character: Character | None = None) -> list[LoggedCard]:
    """`rolled_cards` as an entry stores them: one that shows a non-player character's value is secret, with a cover.

    Without `character`, a player's names are those of their only character.
    """
    source = _source(tx, actor, expression, character)
    return typed.logged_cards(_results(tx, expression, source), expression, source)


def _source(tx: Transaction, actor: Seat, expression: str, character: Character | None) -> Character | None:
    """The character whose values the roll can name."""
    return (character or typed.only_character(tx.table, actor)) if typed.has_at_sign(expression) else None


def _results(tx: Transaction, expression: str, character: Character | None) -> list[dice.Roll]:
    require_unpaused(tx.table)
    try:
        return dice.roll_each(expression, tx.roll, tx.world.limits.dice, typed.names_of(character))
    except dice.DiceError as error:
        raise typed.refusal_of(error) from error


def roll(
    tx: Transaction, actor: Seat, expression: str, visibility: Visibility, character: Character | None = None
) -> None:
    """Roll and log. A roll as a character reaches only the players who have met it."""
    source = _source(tx, actor, expression, character)
    results = _results(tx, expression, source)
    speaker = source if results[0].has_names else character
    visibility = stricter(visibility, results[0].visibility)
    cards = tuple(typed.logged_cards(results, expression, source or character))
    if speaker and visibility == "public":
        tx.log_for(witnesses_of([speaker]), "roll", actor, "", cards=cards, character=speaker.name)
    else:
        tx.log("roll", visibility, actor, "", cards=cards, character=speaker and speaker.name)
    if visibility != "blind" or actor.gm:
        tx.answer["total"] = results[0].total
        if len(results) > 1:
            tx.answer["totals"] = [rolled.total for rolled in results]


class Roll(Command):
    """Roll dice on the server. Unless the roll is blind, the answer has `total`, and for a repeated one `totals`."""

    type: Literal["roll"]
    expression: Prose
    visibility: Visibility = "public"
    character: Id | None = Field(None, description="Rolls as this character, whose values `@Strength` then takes.")

    def apply(self, tx: Transaction, actor: Seat) -> None:
        character = playable(tx.table, actor, self.character) if self.character else None
        roll(tx, actor, self.expression, self.visibility, character)


class Check(Move):
    """Make the game's check on one aptitude, ability or skill of a character."""

    label = A_ROLL
    is_check = True
    type: Literal["check"]
    character: Id
    stat: StatName
    picks: dict[Id, Id] = Field({}, description="Options of the sheet's `choices`, such as the difficulty.")
    luck: bool = False
    how: Prose = ""
    why: Prose = ""
    visibility: Visibility = "public"

    def play(self, moment: Moment) -> None:
        assert isinstance(moment, RulesContext)
        moment.set_visibility(self.visibility)
        if story := [event(text=text.strip()) for event, text in ((HOW, self.how), (WHY, self.why)) if text.strip()]:
            moment.say(moment.tx.world.limits.message(join("\n", story)))
        moment.check(moment.own(self.character), self.stat, self.picks, self.luck)


class Oppose(Move):
    """An opposed roll, with ties rolled again."""

    label = _("Opposed roll")
    gm_only = _("Only the GM can call an opposed roll.")
    type: Literal["oppose"]
    stats: dict[Id, StatName] = Field(max_length=50, description="The stat that each character rolls, by its id.")
    picks: dict[Id, dict[Id, Id]] = Field(
        {}, description="Each one's edge and source of Luck, where the game has them."
    )
    luck: list[Id] = Field([], description="Those who use Luck.")

    def play(self, moment: Moment) -> None:
        assert isinstance(moment, RulesContext)
        if len(self.stats) < 2:
            raise Refusal(_("An opposed roll takes at least two characters."))
        figures = [moment.own(key) for key in self.stats]
        moment.conceal_unknown()
        attempts = [
            (f, moment.attempt(f, self.stats[f.id], self.picks.get(f.id, {}), f.id in self.luck)) for f in figures
        ]
        moment.tx.table.system.referee.oppose(moment, attempts)


class AskForRoll(Move):
    """Give each character's player a prompt for a check."""

    label = _("Request for a roll")
    gm_only = _("Only the GM can ask for a roll.")
    type: Literal["ask_for_roll"]
    characters: list[Id] = Field(max_length=100)
    stat: StatName
    stand_in: StatName | None = Field(
        None, title=_("The stand-in"), description="For those who lack `stat`. Left out, they roll with no bonus."
    )
    picks: dict[Id, Id] = Field({}, description="Such as the difficulty.")
    reason: Prose = ""
    visibility: Visibility = "public"

    def play(self, moment: Moment) -> None:
        assert isinstance(moment, RulesContext)
        if not self.characters:
            raise Refusal(_("Pick who should roll."))
        table = moment.tx.table
        label = table.system.game_terms.label
        picks = chosen(table.system.referee.ask_choices, self.picks)
        figures = [moment.own(key) for key in dict.fromkeys(self.characters)]
        for stat in filter(None, (self.stat, self.stand_in)):
            on_a_sheet = any(stat in character.sheet.stats for character in table.all(Character).values())
            if not on_a_sheet and stat not in table.campaign.stats:
                raise Refusal(_("Nobody has anything to roll called “{stat}”.", stat=label(stat)))
        for figure in figures:
            stat, reason = self._stat_for(figure), self.reason.strip()
            if stat != self.stat:
                reason = join(" ", filter(None, [_("In place of {stat}.", stat=label(self.stat)), reason]))
            moment.prompt(figure, stat, picks, reason, visibility=self.visibility)

    def _stat_for(self, figure: Figure[Any]) -> str:
        sheet: Sheet = figure.sheet
        options = (stat for stat in (self.stat, self.stand_in) if stat in sheet.stats)
        if (stat := next(options, sheet.untrained)) is None:
            raise Refusal(
                _(
                    "{name} has nothing to roll called “{stat}”. Pick a stat to stand in for it.",
                    name=figure.name,
                    stat=sheet.game_terms.label(self.stat),
                )
            )
        return stat


def _request(tx: Transaction, actor: Seat, request_id: str) -> RollRequest:
    request = tx.table.all(RollRequest).get(request_id)
    if request is None or not tx.table.all(Character)[request.character].playable_by(actor):
        raise Stale(_("That roll is no longer asked for."))
    return request


class AnswerAsk(Move):
    """Make a roll that was asked for. The GM can, for anyone."""

    label = A_ROLL
    is_check = True
    type: Literal["answer_ask"]
    ask: Id
    character: Id
    luck: bool = False
    picks: dict[Id, Id] = Field({}, description="Those that the GM did not settle, such as where Luck comes from.")
    stat: StatName | None = Field(None, description="GM only: another stat than the one asked for.")

    def play(self, moment: Moment) -> None:
        assert isinstance(moment, RulesContext)
        assert moment.actor
        request = _request(moment.tx, moment.actor, self.ask)
        if request.character != self.character:
            raise Missing(_("That roll was asked of another character."))
        gm_choices = moment.tx.table.system.referee.ask_choices
        settled = {choice.id for choice in gm_choices}
        if not moment.gm and (self.stat or settled & self.picks.keys()):
            raise Forbidden(_("Only the GM can change what was asked for."))
        moment.tx.drop(request)
        moment.log.visibility, moment.asked = request.visibility, request.picks
        if request.reason:
            moment.say(request.why)
        figure = moment.own(request.character)
        stat = self.stat or figure.sheet.rollable(request.stat)
        picks = owed.allowed_picks(moment.tx.table.system.referee, request, figure)
        moment.check(figure, stat, {**picks, **self.picks}, self.luck, request.purpose)


class CancelAsk(Command):
    """Withdraw a request for a roll. A player can pass on one, unless the rules called for it."""

    label = _("Cancelled roll")
    type: Literal["cancel_ask"]
    ask: Id

    def apply(self, tx: Transaction, actor: Seat) -> None:
        request = _request(tx, actor, self.ask)
        if request.purpose and not actor.gm:
            raise Forbidden(_("The rules call for this roll, so only the GM can cancel it."))
        tx.drop(request)
        if not actor.gm:
            name = playable(tx.table, actor, request.character).name
            tx.log("notice", "gm", actor, PASSED(name=name, stat=tx.table.system.game_terms.label(request.stat)))
