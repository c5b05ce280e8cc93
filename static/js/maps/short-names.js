// A token's name in one word. Nothing says which language it was typed in, so the reader's is assumed.
import { _, lang } from "../core/i18n.js";

// A translation adds its own language's articles and titles to these, in lower case.
const TITLES = _(
  "the sir dame lady lord king queen brother sister father mother captain doctor professor old little big dr mr mrs miss",
).split(" ");
const isTitle = (word) => TITLES.includes(word.toLowerCase().replace(/\.$/, ""));

/** Whether the second of two words says what it is. In most languages the first does, as in "Lobo gris". */
function endsInKind([first, second]) {
  if (lang === "de" && /(e|er|es)$/.test(first)) return true;
  return ["en", "de"].includes(lang) && /^\p{Ll}/u.test(second);
}

/** "Wren Ashdown" is Wren, "Brother Osric" is Osric, and "Town guard 2" is Guard 2. */
export function shortened({ name, npc }, number) {
  const words = name
    .slice(0, name.length - number.length)
    .trim()
    .split(/[\s,]+/);
  while (/^\D/.test(words[1] ?? "") && isTitle(words[0])) words.shift();
  const word = npc && words.length === 2 && endsInKind(words) ? words[1] : words[0];
  const isFirst = name.startsWith(word);
  return `${isFirst ? word : word.replace(/^./u, (letter) => letter.toUpperCase())} ${number}`.trim();
}
