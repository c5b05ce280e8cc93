// The results that are made of what was typed: a roll, a slash command, the X-Card, and the searches of whole texts.
import { COMMANDS } from "../chat/slash-commands.js";
import { submit } from "../core/commands.js";
import { send } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { byId } from "../core/page.js";
import { TYPED_X_CARD } from "../safety/index.js";
import { listPages } from "./commands.js";
import { goTo, reach } from "./going.js";
import { folded, RANKS } from "./ranking.js";

const SLASH = /^[/／\\＼]/;

/** `/` opens the search, so whoever types `/x` outside a box leaves only the `x` here. */
export function xCard(typed, rank) {
  const tap = typed.match(TYPED_X_CARD) ?? `/${typed}`.match(TYPED_X_CARD);
  const name = _("X-Card");
  // The start of its own name is no note, and would show the language of whoever tapped.
  const note = rank(name) > RANKS.prefix && tap?.[1].trim();
  const urgent = Boolean(tap) && (!note || TYPED_X_CARD.test(typed));
  return {
    name,
    urgent,
    place: note ? _("Pause the game, with the note “{note}”", { note }) : _("Pause the game. Nobody is told who did."),
    icon: "x",
    key: _("Alt X"),
    rank: urgent ? RANKS.urgent : tap ? RANKS.roll : Math.max(rank(name, _("pause safety")), RANKS.words),
    anonymous: true,
    choose() {
      byId("x-card").click();
      if (note) send({ type: "pause_note", text: note });
    },
  };
}

export function roll(expression) {
  const audience = byId("dice-visibility");
  return {
    name: _("Roll {dice}", { dice: expression }),
    place: SLASH.test(expression) ? "" : audience.selectedOptions[0].text,
    icon: "dices",
    rank: RANKS.roll,
    choose: () => submit(byId("search"), { type: "roll", expression, visibility: audience.value }),
  };
}

/** Each is begun in the message box, and sent from there. What was there already is kept after it. */
export function slashCommands(typed, rank) {
  const [, word, rest] = typed.replace(SLASH, "").match(/^(\S*)\s*(.*)$/s);
  const others = Object.entries(COMMANDS).filter(([command]) => command !== "x");
  return others.map(([command, name]) => {
    const isTyped = command === folded(word);
    const isBegun = SLASH.test(typed) && !rest && command.startsWith(folded(word));
    const line = `/${command} ${isTyped ? rest : ""}`;
    const whileBegun = isTyped ? RANKS.slash : RANKS.slashBegun;
    return {
      name,
      place: line,
      icon: "send",
      rank: isBegun ? whileBegun : isTyped ? RANKS.words : Math.max(rank(name), RANKS.inside),
      choose: () => goTo("story", ["#message"], [line, byId("message").value].filter(Boolean).join(rest ? " " : "")),
    };
  });
}

export function textSearches(words) {
  if (SLASH.test(words)) return [];
  const story = async () => {
    const choice = await reach("journal", ["#so-far-fold > summary", "#so-far-form [value=search]"]);
    choice?.click();
    if (choice) await goTo("journal", ["#so-far-form [name=q]"], words);
  };
  const journal = () => goTo("journal", ["#page-search"], words);
  const rules = () => goTo("desk", ["#reference-fold > summary", "#reference-fold [data-filter]"], words);
  return [
    { name: _("Search the story for “{words}”", { words }), choose: () => listPages().then(story) },
    { name: _("Search the journal for “{words}”", { words }), choose: () => listPages().then(journal) },
    { name: _("Search the rules for “{words}”", { words }), choose: rules },
  ].map((result) => ({ ...result, icon: "search" }));
}
