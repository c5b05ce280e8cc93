// Names for what is made from a picture.

const MAX_LENGTH = 80;
const wordsOf = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;

/** "dire_wolf-token (2).png" is "Dire wolf". Browsers call every pasted picture "image", which is no name. */
export function nameFromFile({ name }) {
  const words = name
    .normalize()
    .replace(/\.\w+$/, "")
    .replace(/[\s_-]+/g, " ")
    .replace(/(?<=\S)( token| ?\(\d+\))+$/i, "")
    .trim();
  const [first = "", ...rest] = words === "image" ? [] : [...words].slice(0, MAX_LENGTH);
  return first.toUpperCase() + rest.join("");
}

/** The longest of the `ready` names that is a whole part of `name`, or else "". */
export function readyOpponentIn(name, ready) {
  const found = ready.filter((each) => each && wordsOf(name).includes(wordsOf(each)));
  return found.sort((a, b) => b.length - a.length)[0] ?? "";
}

/** The name as `add_opponents` takes it. One that was typed as "3 x Wolf" has its count already. */
export const counted = (count, name) => (/^\d+\s*[x×]\s/i.test(name) ? name : `${count} x ${name}`);
