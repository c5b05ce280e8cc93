// What could come next in a message: a command, a name or a stat. The server reads the finished line by itself.
import { _ } from "../core/i18n.js";
import { TYPED_X_CARD } from "../safety/index.js";
import { folded } from "../search/ranking.js";
import { earlierLines } from "./history.js";
import { lookUp } from "./look-up.js";
import { COMMANDS } from "./slash-commands.js";
import { isGm, recentNames, speaker } from "./speaker.js";

const RECENT_LINES = 3;
const COMMAND = /^\s*[/／\\＼]([a-zａ-ｚ]*)$/i;
const NAME =
  /^\s*[/／\\＼](?:(as|ａｓ)\s+|(?:w|ｗ|whisper)\s+(?:(?:"[^"]+"|[^\s",、，]+)[,、，]\s*)*)("?[^",、，\n]{0,40})$/i;
const STAT = /(?:^\s*[/／\\＼!](?:r|gmr|gr|blindr|br)[^#]*|\[\[(?:(?!\]\]).)*)[@＠]([\p{L}\p{N} _]{0,40})$/iu;

const quoted = (name) => (/^[\p{L}\p{N}]+$/u.test(name) ? name : `"${name}"`);

function commands(typed) {
  const found = Object.entries(COMMANDS).filter(([word]) => word.startsWith(folded(typed)));
  // A phone has no Up key.
  const lines = typed ? [] : earlierLines().slice(0, RECENT_LINES);
  return [
    ...found.map(([word, note]) => ({ label: `/${word}`, note, text: `/${word} ` })),
    ...lines.map((line) => ({ label: line.text, note: _("again"), line })),
  ];
}

async function names(typed, asSpeaker) {
  const q = typed.replace('"', "");
  const found = (await lookUp(asSpeaker ? "speakers" : "listeners", { q })) ?? [];
  const narrator = { name: "Narrator", label: _("Narrator") };
  const others = asSpeaker && isGm() ? [narrator, ...recentNames().map((name) => ({ name, label: name }))] : [];
  const listed = [...found, ...others.filter(({ label }) => folded(label).includes(folded(q)))];
  return listed.map(({ name, label, player, named }) => ({
    label: label ?? name,
    note: named === false ? _("not met by all") : player,
    text: `${quoted(name)} `,
  }));
}

async function stats(typed, line) {
  const named = line.match(/^\s*(?:\/|／)as\s+(?:"([^"]+)"|([^\s:]+))/i);
  const which = named ? { q: named[1] ?? named[2] } : { character: speaker?.id };
  const found = (await lookUp("speakers", which)) ?? [];
  // With nobody picked, a roll takes the values of a player's only character.
  const [sheet] = named || (found.length === 1 && (speaker?.id || !isGm())) ? found : [];
  const starting = (list = []) => list.filter((stat) => folded(stat).startsWith(folded(typed)));
  const inOwnLanguage = starting(sheet?.stat_labels);
  const fitting = inOwnLanguage.length ? inOwnLanguage : starting(sheet?.stats);
  return fitting.map((stat) => ({ label: stat, text: `@${/^[\p{L} ]+$/u.test(stat) ? stat : `{${stat}}`}` }));
}

/** For the text before the caret: the `options`, and the index `from` which each replaces it. */
export async function suggestions(line) {
  // A list that stayed open would mark the screen of whoever tapped the X-Card.
  if (TYPED_X_CARD.test(line)) return { from: 0, options: [] };
  const command = line.match(COMMAND);
  if (command) return { from: 0, options: commands(command[1]) };
  const stat = line.match(STAT);
  if (stat) return { from: line.length - stat[1].length - 1, options: await stats(stat[1], line) };
  const name = line.match(NAME);
  // Once a name has its space, the rest may be the message, which must not travel in an address.
  if (name && !/\s/.test(name[2].startsWith('"') ? "" : name[2])) {
    return { from: line.length - name[2].length, options: await names(name[2], Boolean(name[1])) };
  }
  return { from: 0, options: [] };
}
