// Names for what is made from a picture.

const MAX_LENGTH = 80;
const PASTED = /^(image[nm]?|grafik)$/;
const wordsOf = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;

/** "dire_wolf-token (2).png" is "Dire wolf". Browsers call every pasted picture "image", or their word for it. */
export function nameFromFile({ name }) {
  const words = name
    .normalize()
    .replace(/\.\w+$/, "")
    .replace(/[\s_-]+/g, " ")
    .replace(/(?<=\S)( token| ?\(\d+\))+$/i, "")
    .trim();
  const [first = "", ...rest] = PASTED.test(words) ? [] : [...words].slice(0, MAX_LENGTH);
  return first.toUpperCase() + rest.join("");
}

/** The value of the `ready` option whose value or label is the longest whole part of `name`, or else "". */
export function readyOpponentIn(name, ready) {
  const names = ready.flatMap(({ value, label }) => [value, label].map((words) => ({ value, words })));
  const found = names.filter(({ value, words }) => value && wordsOf(name).includes(wordsOf(words)));
  return found.sort((a, b) => b.words.length - a.words.length)[0]?.value ?? "";
}

/** The name as `add_opponents` takes it. One that was typed as "3 x Wolf" has its count already. */
export const counted = (count, name) => (/^\d+\s*[x×]\s/i.test(name) ? name : `${count} x ${name}`);
