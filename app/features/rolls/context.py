"""The table's side of `Moment`: all that a game's rules can read and do. Its methods are documented there."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from app import rules
from app.dice import Dice, Visibility
from app.engine import Seat, Transaction, slow_work
from app.engine.transaction import Signature
from app.features.areas.strike import Strike, strike
from app.features.characters.model import Character, known, playable
from app.features.characters.naming import some_names
from app.features.encounters import turn_budget
from app.features.encounters.model import Encounter
from app.features.maps import targeting
from app.features.rolls import offers, owed
from app.features.rolls.circumstances import circumstances
from app.features.rolls.log_builder import LogBuilder, sheet_changes
from app.features.rolls.model import MAX_GM_REQUESTS, DamageOffer, RollRequest, Task
from app.features.rolls.replayed_dice import ReplayedDice
from app.i18n import Text, dump
from app.rules import Aim, Attempt, Blast, Card, Figure, Forbidden, Gap, Move, Refusal, Ruling, _

T = TypeVar("T")

MAX_CLOCK = 2**52
# Anyone dying has died, or recovered, long before this many rolls.
MAX_ROUNDS_AT_ONCE = 1_000
MANY_FIGURES = 80


class RulesContext:
    """One run of the rules, which ends with `close`. It has no actor when the rules act alone, as between turns."""

    def __init__(
        self,
        tx: Transaction,
        actor: Seat | None = None,
        faces: Iterable[Sequence[Any]] = (),
        author: Signature | None = None,
    ) -> None:
        self.tx, self.actor = tx, actor
        self.replayed_dice = ReplayedDice(tx, faces)
        self.dice: Dice = self.replayed_dice
        self.gm = actor is None or actor.gm
        self.ruling: Ruling | None = None
        self.overrule = self.confirmed = False
        self.amending = False
        """An amendment spends no turn and checks no rule, since the first roll did."""
        self.asked: Mapping[str, str] = {}
        """The picks that the GM settled, if this answers a request."""
        self.gaps: dict[str, Gap] = {}
        """The distance to each target, by id. An amendment reuses them, wherever the tokens have gone since."""
        self.sightings: dict[str, bool] = {}
        """Whether each target saw its attacker. An amendment reuses these too."""
        self.strike: Strike | None = None
        """Whom the move's area caught, if it has one. An amendment reuses this too."""
        self.log = LogBuilder(tx, actor, author or actor)
        self._start = tx.table
        self._figures: dict[str, Figure[Any]] = {}
        self._main_figure: Figure[Any] | None = None
        self._overruled: list[str] = []
        self._on_reveal: dict[str, Any] | None = None
        self._passing_time = False

    def play(self, move: Move) -> None:
        table = self.tx.table
        if type(move) not in table.system.moves and type(move) not in table.features.own_commands:
            raise Refusal(_("That move belongs to another game. This table plays {game}.", game=table.system.name))
        if move.overrule and not self.gm:
            raise Forbidden(_("Only the GM can overrule the rules."))
        self.overrule, self.confirmed = move.overrule, move.confirm
        move.play(self)
        # A secret roll must not show in what the others can do with the order.
        rolled = self.replayed_dice.used or self.log.has_notation
        in_public = rolled and self.log.visibility == "public" and not self.amending
        if in_public and self._main_figure and not table.system.referee.counts_actions:
            turn_budget.note_roll(self.tx, self._main_figure.id)
        self.close(move.model_dump(mode="json", exclude={"id"}) if move.amendable or move.is_check else None)

    @property
    def blind(self) -> bool:
        return self.log.visibility == "blind"

    @property
    def clock(self) -> int:
        return self.tx.table.campaign.clock

    @property
    def round(self) -> int | None:
        encounter = self.tx.table.one(Encounter)
        return encounter.round if encounter else None

    @property
    def in_fight(self) -> bool:
        return bool(self.tx.table.all(Encounter))

    @property
    def house_rules(self) -> Mapping[str, str]:
        return self.tx.table.campaign.house_rules

    def step(self, rule: Callable[..., T], figure: Figure[Any], /, *args: Any, **wording: Any) -> T:
        return rule(self, figure, *args, **wording)

    def figure(self, character: Character) -> Figure[Any]:
        if character.id not in self._figures:
            self._figures[character.id] = character.figure()
        return self._figures[character.id]

    def own(self, character_id: str) -> Figure[Any]:
        assert self.actor
        figure = self.named(playable(self.tx.table, self.actor, character_id))
        self._main_figure = self._main_figure or figure
        return figure

    def known(self, character_id: str) -> Figure[Any]:
        assert self.actor
        return self.named(known(self.tx.table, self.actor, character_id))

    def named(self, character: Character) -> Figure[Any]:
        """The figure of a character whom the entry may name anywhere, so that only those who know of it get that."""
        self.log.named[character.id] = character
        return self.figure(character)

    def _pair(self, figure: Figure[Any], target: Figure[Any]) -> targeting.Pair:
        return targeting.Pair.of(self.tx.table, self.actor, figure.id, target.id)

    def gap(self, figure: Figure[Any], target: Figure[Any], typed: float | None) -> Gap:
        if target.id not in self.gaps:
            in_public = not self.gm or all(character.is_met for character in self.log.named.values())
            pair = self._pair(figure, target)
            gap = pair.gap(in_public)
            # With walls, an unseen target is always refused: to say that a wall is in the way would locate it.
            if pair.has_walls:
                self.require_in_sight(figure, target)
            elif typed is None:
                self.require_in_sight(figure, target, _("To attack anyway, type a distance under Attack options."))
            if gap is None or (typed is not None and self.gm):
                gap = Gap(typed or 0)
            self.gaps[target.id] = Gap(typed, False) if typed and typed > gap.distance else gap
        return self.gaps[target.id]

    def blast(self, figure: Figure[Any], aim: Aim, typed: float | None = None, melee: bool = False) -> Blast:
        assert self.actor
        table = self.tx.table
        self.strike = self.strike or strike(table, self.actor, figure.id, aim, typed, melee, self.require)
        unseen = [self.figure(table.all(Character)[key]) for key in self.strike.unseen]
        return Blast(self.strike.gap, list(map(self.known, self.strike.seen)), unseen)

    def _is_caught_unseen(self, figure: Figure[Any]) -> bool:
        return self.strike is not None and figure.id in self.strike.unseen and figure is not self._main_figure

    def require_in_sight(self, figure: Figure[Any], target: Figure[Any], advice: str = "") -> None:
        if not self.gm and self._pair(figure, target).is_out_of_sight:
            advice = advice or _("Ask the GM to do this for you.")
            raise Refusal(_("{name} is not in sight. {advice}", name=target.name, advice=advice))

    def require_line(self, figure: Figure[Any], target: Figure[Any], melee: bool) -> None:
        if self._pair(figure, target).is_walled_off(melee, self.gm):
            names = {"name": figure.name, "target": target.name}
            if melee:
                self.require(False, _("A wall, a window or a closed door is between {name} and {target}.", **names))
            else:
                self.require(False, _("A wall or a closed door is between {name} and {target}.", **names))

    def require_beside(self, figure: Figure[Any], other: Figure[Any]) -> None:
        self.require_in_sight(figure, other)
        if gap := self._pair(figure, other).gap(in_public=True):
            rule = _("{name} must be next to {other} to do that.", name=figure.name, other=other.name)
            self.require(gap.adjacent, rule)
            self.require_line(figure, other, melee=True)

    def sees(self, target: Figure[Any], attacker: Figure[Any]) -> bool:
        return self.sightings.setdefault(target.id, targeting.is_in_view(self.tx.table, attacker.id, target.id))

    def conceal_unknown(self) -> None:
        """If a hero takes part, let its player read the entry without the characters whom they do not know of."""
        named = self.log.named
        if heroes := [character for character in named.values() if not character.npc]:
            seats = [seat for hero in heroes if (seat := hero.borrower_id or hero.owner_id)]
            for key in [key for key, c in named.items() if not (c.is_met and all(map(c.is_met_by, seats)))]:
                del named[key]
                # An overruled rule may name this one, so its card must be as secret.
                self._main_figure = self._figures[key]

    def say(self, headline: str) -> None:
        self.log.lines.append(headline)

    def set_visibility(self, visibility: Visibility) -> None:
        self.log.visibility = visibility

    def offer_damage(self, target: Figure[Any], meter_id: str, points: int, cause: str) -> None:
        public = self.log.readers is None
        offers.add(self.tx, DamageOffer(*self.tx.id_and_position(), target.id, meter_id, points, str(cause), public))

    def public_name(self, figure: Figure[Any]) -> str:
        concealed = figure.id not in self.log.named and not self.tx.table.all(Character)[figure.id].shown
        return _("Someone unseen") if concealed else figure.name

    def tell(
        self, card: Card, about: Figure[Any] | None = None, instead: str | None = None, by: Figure[Any] | None = None
    ) -> None:
        if about and self._is_caught_unseen(about):
            self.log.tell_gm(card)
            return
        if by and not (about and about.npc):
            about, instead = by, None
        self.log.tell(card, self.tx.table.all(Character)[about.id] if about else None, instead)

    def foresee(self, chances: Callable[[], list[str]]) -> None:
        self.tx.preview_reasons = chances

    def require(self, holds: object, rule: str) -> None:
        if holds or self.amending:
            return
        if not self.overrule:
            raise Refusal(rule, "overrule" if self.gm else None)
        self._overruled.append(rule)

    def confirm(self, question: str) -> None:
        if not self.confirmed and not self.amending:
            raise Refusal(question, "confirm")

    def spend_action(self, figure: Figure[Any]) -> None:
        if not self.amending:
            self._require_nothing_owed(figure)
            fight = self.tx.table.one(Encounter)
            # No turns are counted for a bystander, who could otherwise act any number of times in a round.
            if fight and not self.gm and figure.id not in fight.members:
                self.require(False, _("{name} is not in the fight. Ask the GM to add them.", name=figure.name))
            turn_budget.spend_action(self.tx, figure, self.require)

    def spend_move(self, figure: Figure[Any], halves: int, on_the_spot: bool = False, slow: bool = False) -> int:
        self._require_nothing_owed(figure)
        pace = 0 if on_the_spot else 0.5 if slow else 1
        return turn_budget.spend_move(self.tx, figure, halves, pace, self.require)

    def _require_nothing_owed(self, figure: Figure[Any]) -> None:
        for request in owed.by(self.tx.table, figure.id):
            self.require(False, owed.must_roll_first(figure.name, figure.sheet, request))

    def ask(self, figure: Figure[Any], stat: str, picks: Mapping[str, str], reason: str, purpose: str) -> None:
        if figure.attended and not self._passing_time:
            self.prompt(figure, stat, picks, reason, purpose)
        else:
            self._roll_for(figure, stat, picks, purpose)

    def roll_owed(self, figure: Figure[Any]) -> None:
        """Make the rolls that the rules called for and its player has not answered."""
        for request in owed.by(self.tx.table, figure.id):
            self.tx.drop(request)
            if due := owed.roll_due(self.tx.table.system.referee, request, figure):
                self._roll_for(figure, *due, request.purpose)

    def _roll_for(self, figure: Figure[Any], stat: str, picks: Mapping[str, str], purpose: str) -> None:
        """Make a check that the rules call for. A GM's ruling on the move's own roll does not apply to it."""
        ruling, self.ruling = self.ruling, None
        with self.replayed_dice.reserved_for(f"save {figure.id}"):
            self.check(figure, stat, picks, False, purpose)
        self.ruling = ruling

    def prompt(
        self,
        figure: Figure[Any],
        stat: str,
        picks: Mapping[str, str],
        reason: str,
        purpose: str = "",
        visibility: Visibility = "public",
    ) -> None:
        """Store a request for a roll. One with no `purpose` is the GM's."""
        if not purpose and len(self.tx.table.all(RollRequest)) >= MAX_GM_REQUESTS:
            raise Refusal(_("At most {limit} rolls can be waiting. Cancel some first.", limit=MAX_GM_REQUESTS))
        key, event = self.tx.id_and_position(), dump(reason) if isinstance(reason, Text) else None
        self.tx.put(RollRequest(*key, figure.id, stat, dict(picks), str(reason), purpose, visibility, event))

    def check(self, figure: Figure[Any], stat: str, picks: Mapping[str, str], luck: bool, purpose: str = "") -> None:
        self.tx.table.system.referee.check(self, figure, self.attempt(figure, stat, picks, luck, purpose))

    def attempt(
        self, figure: Figure[Any], stat: str, picks: Mapping[str, str], luck: bool, purpose: str = ""
    ) -> Attempt:
        return self.tx.table.system.referee.attempt(figure, stat, picks, luck, purpose)

    def upon_reveal(self, move: Mapping[str, Any]) -> None:
        self._on_reveal = dict(move)

    def pass_time(self, seconds: int) -> None:
        table = self.tx.table
        if self.clock + seconds > MAX_CLOCK:
            raise Refusal(_("That is longer than the story clock can count."))
        self.tx.put(replace(table.campaign, clock=self.clock + seconds))
        referee = table.system.referee
        rounds = min(seconds // referee.round_seconds, MAX_ROUNDS_AT_ONCE) if referee.round_seconds else 0
        encounter = table.one(Encounter)
        fighting = set(encounter.members if encounter else ())
        owing = owed.characters_owing(table)
        figures = [self.figure(c) for c in table.all(Character).values() if c.id in owing or self._minds_time(c)]
        if len(figures) > MANY_FIGURES:
            slow_work()
        # Combatants make these rolls on their turns.
        rolling = {f.id: f for f in figures if rounds and table.all(Character)[f.id].in_play and f.id not in fighting}
        if actor := self.actor:
            self._warn_of_danger([f for key, f in rolling.items() if table.all(Character)[key].known_to(actor)])
        self._passing_time = True
        for figure in figures:
            if figure.id in rolling:
                self.roll_owed(figure)
            if figure.sheet.minds_time:
                with self.replayed_dice.reserved_for(f"time {figure.id}"):
                    referee.time_passes(self, figure, rounds if figure.id in rolling else 0)
        self._passing_time = False

    def _minds_time(self, character: Character) -> bool:
        figure = self._figures.get(character.id)
        return bool(figure.sheet.minds_time if figure else character.minds_time)

    def _warn_of_danger(self, figures: Collection[Figure[Any]]) -> None:
        if not self.gm and (names := [figure.name for figure in figures if figure.sheet.may_die]):
            raise Refusal(
                _("{names} could die as time passes, so only the GM can let it pass.", names=some_names(names))
            )
        if names := [figure.name for figure in figures if figure.sheet.in_peril]:
            self.confirm(
                _("Still dying or in shock, and rolling for every round that passes: {names}.", names=some_names(names))
            )

    def start_task(self, name: str, target: int, seconds: int) -> None:
        self.tx.put(Task(*self.tx.id_and_position(), self.tx.world.limits.name(name), target, seconds))

    def task(self, task_id: str) -> Task:
        return self.tx.table.get(Task, task_id)

    def advance(self, task: rules.Task, progress: int) -> None:
        self.tx.put(replace(self.task(task.id), progress=progress))

    def close(self, command: dict[str, Any] | None = None) -> None:
        """Store the figures' sheets and write the log entry. With a `command`, the entry can be amended."""
        for figure in self._figures.values():
            self._store_sheet(figure)
        owed.drop_lapsed(self.tx)
        for rule in self._overruled:
            self.tell(Card(_("Overruled by the GM"), verdict=rule), self._main_figure, "")
        replay = command and {
            "command": command,
            "faces": self.replayed_dice.throws,
            "ruling": self.ruling,
            **circumstances(self._start, self.tx, self._figures),
            "asked": self.asked,
            "gaps": [[key, *gap] for key, gap in self.gaps.items()],
            "sightings": self.sightings,
            **(self.strike.stored(command) if self.strike else {}),
        }
        has_one_actor = command and "character" in command
        name = self._main_figure.name if self._main_figure and has_one_actor else None
        self.log.publish(bool(self.replayed_dice.used), character=name, replay=replay, on_reveal=self._on_reveal)

    def _store_sheet(self, figure: Figure[Any]) -> None:
        character = self.tx.table.all(Character)[figure.id]
        if figure.sheet is character.sheet or figure.sheet == character.sheet:
            return
        self.tx.put(replace(character, sheet=figure.sheet.checked()))
        if not character.npc and (self.log.readers is not None or self._is_caught_unseen(figure)):
            # The cause is secret, but what is on a hero's sheet is not.
            for line in sheet_changes(character, self.tx.table.all(Character)[figure.id]):
                self.tx.notice(line)


def play_move(move: Move, tx: Transaction, actor: Seat) -> None:
    RulesContext(tx, actor).play(move)
