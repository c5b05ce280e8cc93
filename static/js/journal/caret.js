// Where a writer's caret goes when other people's edits come into the text.

// Blank, or only the start of a bullet, numbered item, quotation or heading.
const EMPTY_LINE = /^[\s>#*+-]*(\d+[.)]\s*)?$/;
const lineStart = (text, place) => text.slice(0, place).lastIndexOf("\n") + 1;
const lineEnd = (text, place) => `${text}\n`.indexOf("\n", place);
const lineAt = (text, place) => text.slice(lineStart(text, place), lineEnd(text, place));
const nearest = (places, guess) => places.sort((a, b) => Math.abs(a - guess) - Math.abs(b - guess))[0];

/** How much two texts share at the start and at the end, never cutting an emoji in half. */
export function common(a, b) {
  const most = Math.min(a.length, b.length);
  const isSecondHalf = (index) => /[\udc00-\udfff]/.test(a[index] ?? "");
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head += 1;
  if (isSecondHalf(head)) head -= 1;
  while (tail < most - head && a.at(-1 - tail) === b.at(-1 - tail)) tail += 1;
  if (isSecondHalf(a.length - tail)) tail -= 1;
  return [head, tail];
}

/** Where a place in the old text is in the new. Between two changes, it is found by the words before it. */
function moved(place, old, text, merged) {
  const [head, tail] = common(old, text);
  const fromTheEnd = place + text.length - old.length;
  // Of two equal lines, the server puts the one that it merged second.
  if (merged && `\n${text}`.endsWith(`\n${old.slice(lineStart(old, place))}`)) return fromTheEnd;
  if (place <= head) return place;
  if (place >= old.length - tail) return fromTheEnd;
  for (const length of [80, 20, 5]) {
    const before = old.slice(Math.max(0, place - length), place);
    const guess = place - before.length;
    const found = [text.lastIndexOf(before, guess), text.indexOf(before, guess)].filter((index) => index >= 0);
    if (found.length) return nearest(found, guess) + before.length;
  }
  return text.length - tail;
}

/** The same place on the nearest line that is still as the caret's was, among or beside the lines that changed.
 * Two writers can have equal lines, and then each must keep to one that the other has not taken. */
function onSameLine(caret, guess, old, text) {
  const line = lineAt(old, caret);
  if (EMPTY_LINE.test(line) || lineAt(text, guess) === line) return guess;
  const [head, tail] = common(old, text);
  const [first, last] = [lineStart(text, head) - line.length - 1, lineEnd(text, text.length - tail) + 1];
  const [padded, sought, found] = [`\n${text}\n`, `\n${line}\n`, []];
  for (let at = padded.indexOf(sought, first); at >= 0 && at <= last; at = padded.indexOf(sought, at + 1)) {
    found.push(at + caret - lineStart(old, caret));
  }
  return nearest(found, guess) ?? guess;
}

/** What the box should hold in place of `old`, and its selection. If someone else wrote where the caret was waiting,
 * it gets a new line or a space after their words, so that the next key does not run into them.
 * `typing` says that the writer's own last key left the caret there, and `merged` that the last save was merged. */
export function takeIn(old, text, selection, { typing, merged }) {
  const [start, end] = selection.map((place) => moved(place, old, text, merged));
  const [caret, line] = [selection[0], lineAt(old, selection[0])];
  if (caret !== selection[1]) return { value: text, start, end };
  const stays = onSameLine(caret, start, old, text);
  if (caret !== lineEnd(old, caret)) return { value: text, start: stays, end: stays };

  let [place, room] = [lineEnd(text, stays), ""];
  if (EMPTY_LINE.test(line)) {
    if (lineAt(text, place) !== line && text.endsWith(old.slice(caret))) place = caret + text.length - old.length;
    if (lineAt(text, place) !== line) room = `\n${line}`;
  } else if (line.endsWith(" ")) {
    if (/\S$/.test(lineAt(text, place))) room = " ";
  } else if (typing) {
    place = stays;
  }
  return { value: text.slice(0, place) + room + text.slice(place), start: place + room.length, end: place + room.length };
}
