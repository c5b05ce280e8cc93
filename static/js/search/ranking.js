// How well a name matches what was typed. A lower rank comes first.

export const RANKS = {
  urgent: -3,
  slash: -2,
  slashBegun: -1,
  same: 0,
  prefix: 1,
  roll: 2,
  words: 3,
  inside: 4,
  elsewhere: 5,
  none: 6,
};

export const folded = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ß", "ss").replaceAll("œ", "oe");
const wordsOf = (text) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Returns a function of a name, and of other text that may match too. Neither punctuation nor word order counts. */
export function ranker(typed) {
  const terms = wordsOf(typed);
  const [whole, sorted] = [terms.join(" "), terms.toSorted().join(" ")];
  return (name, other = "") => {
    if (!terms.length) return RANKS.none;
    const words = wordsOf(name);
    const text = words.join(" ");
    if (words.toSorted().join(" ") === sorted) return RANKS.same;
    if (text.startsWith(whole)) return RANKS.prefix;
    if (terms.every((term) => ` ${text}`.includes(` ${term}`))) return RANKS.words;
    if (terms.every((term) => text.includes(term))) return RANKS.inside;
    const more = ` ${wordsOf(other).join(" ")}`;
    return terms.every((term) => text.includes(term) || more.includes(` ${term}`)) ? RANKS.elsewhere : RANKS.none;
  };
}
