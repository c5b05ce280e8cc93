// Where a writer's caret goes when other people's edits come into the text.

// Blank, or only the start of a bullet, numbered item, quotation or heading.
const EMPTY_LINE = /^[\s>#*+-]*(\d+[.)]\s*)?$/;
const lineStart = (text, position) => text.slice(0, position).lastIndexOf("\n") + 1;
const lineEnd = (text, position) => `${text}\n`.indexOf("\n", position);
const lineAt = (text, position) => text.slice(lineStart(text, position), lineEnd(text, position));
const nearest = (positions, guess) => positions.sort((a, b) => Math.abs(a - guess) - Math.abs(b - guess))[0];

/** How much two texts share at the start and at the end, never cutting an emoji in half. */
export function commonEnds(a, b) {
  const most = Math.min(a.length, b.length);
  const isSecondHalf = (index) => /[\udc00-\udfff]/.test(a[index] ?? "");
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head += 1;
  if (isSecondHalf(head)) head -= 1;
  while (tail < most - head && a.at(-1 - tail) === b.at(-1 - tail)) tail += 1;
  if (isSecondHalf(a.length - tail)) tail -= 1;
  return [head, tail];
}

/** Maps a position in the old text to the new. Between two changes, it is found by the words before it. */
function mapPosition(position, old, text, merged) {
  const [head, tail] = commonEnds(old, text);
  const fromTheEnd = position + text.length - old.length;
  // Of two equal lines, the server puts the one that it merged second.
  if (merged && `\n${text}`.endsWith(`\n${old.slice(lineStart(old, position))}`)) return fromTheEnd;
  if (position <= head) return position;
  if (position >= old.length - tail) return fromTheEnd;
  for (const length of [80, 20, 5]) {
    const before = old.slice(Math.max(0, position - length), position);
    const guess = position - before.length;
    const found = [text.lastIndexOf(before, guess), text.indexOf(before, guess)].filter((index) => index >= 0);
    if (found.length) return nearest(found, guess) + before.length;
  }
  return text.length - tail;
}

/** The caret's column on the nearest line that equals its old line, among or beside the lines that changed.
 * Two writers can have equal lines, and then each must keep to one that the other has not taken. */
function onSameLine(caret, guess, old, text) {
  const line = lineAt(old, caret);
  if (EMPTY_LINE.test(line) || lineAt(text, guess) === line) return guess;
  const [head, tail] = commonEnds(old, text);
  const [first, last] = [lineStart(text, head) - line.length - 1, lineEnd(text, text.length - tail) + 1];
  const [padded, sought, found] = [`\n${text}\n`, `\n${line}\n`, []];
  for (let at = padded.indexOf(sought, first); at >= 0 && at <= last; at = padded.indexOf(sought, at + 1)) {
    found.push(at + caret - lineStart(old, caret));
  }
  return nearest(found, guess) ?? guess;
}

/** The box's new value and selection when `text` replaces `old`. If someone else wrote where the caret was waiting,
 * the caret gets a new line or a space after their words, so that the next key does not run into them.
 * `typing` says that the writer's own last key left the caret there, and `merged` that the last save was merged. */
export function placeCaret(old, text, selection, { typing, merged }) {
  const [start, end] = selection.map((position) => mapPosition(position, old, text, merged));
  const [caret, line] = [selection[0], lineAt(old, selection[0])];
  if (caret !== selection[1]) return { value: text, start, end };
  const onOwnLine = onSameLine(caret, start, old, text);
  if (caret !== lineEnd(old, caret)) return { value: text, start: onOwnLine, end: onOwnLine };

  let [position, padding] = [lineEnd(text, onOwnLine), ""];
  if (EMPTY_LINE.test(line)) {
    if (lineAt(text, position) !== line && text.endsWith(old.slice(caret))) position = caret + text.length - old.length;
    if (lineAt(text, position) !== line) padding = `\n${line}`;
  } else if (line.endsWith(" ")) {
    if (/\S$/.test(lineAt(text, position))) padding = " ";
  } else if (typing) {
    position = onOwnLine;
  }
  return {
    value: text.slice(0, position) + padding + text.slice(position),
    start: position + padding.length,
    end: position + padding.length,
  };
}
