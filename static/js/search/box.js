// The one search. It keeps no history and empties when it closes, since someone may have looked for a safety tool.
import { _, ngettext } from "../core/i18n.js";
import { loadStyle } from "../core/lazy/styles.js";
import { byId, create, on, onRender, setText, toast } from "../core/page.js";
import { isComposing, TEXT_BOX } from "../core/typing.js";
import { TYPED_X_CARD } from "../safety/index.js";
import { commands } from "./commands.js";
import { cancelWait } from "./going.js";
import { choice, grid, markElement, move, moveToCell, showResults, unmark } from "./list.js";
import { RANKS, ranker } from "./ranking.js";
import { findThings } from "./things.js";
import { roll, slashCommands, textSearches, xCard } from "./typed.js";

const MOST_COMMANDS = 25;
const REFRESH_MS = 500;
// The commands wait this long for the server's results, so that the list is usually drawn once for each key.
const WAIT_MS = 80;
// Longer than `reach` waits, which has a message of its own.
const GIVE_UP_MS = 12_000;
const NOTHING = { words: null, html: "", things: [], more: false, canRoll: false, failed: false };

await loadStyle("search");

const [form, box] = [byId("search"), byId("search-words")];
const closer = create("button", {
  type: "button",
  className: "plain",
  ariaLabel: _("Close the search"),
  onclick: () => close(),
});
closer.append(create("i", { className: "icon x" }));
const status = create("p", { className: "hint" });
status.setAttribute("role", "status");
const keys = create("p", {
  className: "hint search-keys",
  textContent: _("Shift+Enter: the action at the right"),
});
const footer = create("footer");
footer.append(status, keys);
form.append(closer, grid, footer);

let opener = form.near;
let offered = [];
/** The server's latest answer, and the request that is under way. */
let answer = NOTHING;
let asking = null;
let [refreshTimer, showTimer] = [null, null];
/** While the chosen control is fetched, the box keeps the focus, or the next letters would be shortcuts. */
let going = false;

const isOpen = () => form.matches(".open");
const typed = () => box.value.trim();

function matches(words) {
  const rank = ranker(words);
  const isCurrent = answer.words === words;
  // The server's rows are ranked here too, to go among the commands and to narrow while its next answer is awaited.
  // The server knows more spellings than `rank` does, so all that it found for these words is kept.
  const worst = isCurrent ? RANKS.elsewhere : RANKS.none;
  const ranked = (result) => ({ ...result, rank: rank(result.name, `${result.words ?? ""} ${result.place ?? ""}`) });
  const best = (results) => results.filter((result) => result.rank < RANKS.none).sort((a, b) => a.rank - b.rank);
  return best([
    xCard(words, rank),
    ...(isCurrent && answer.canRoll ? [roll(words)] : []),
    ...answer.things.map(ranked).map((thing) => ({ ...thing, rank: Math.min(thing.rank, worst) })),
    ...best(offered.map(ranked)).slice(0, MOST_COMMANDS),
    ...slashCommands(words, rank),
  ]);
}

function show() {
  clearTimeout(showTimer);
  showTimer = null;
  const words = typed();
  const found = words
    ? matches(words)
    : [...offered.filter(({ suggested }) => suggested), ...(answer.words === "" ? answer.things : [])];
  showResults(words ? [...found, ...textSearches(words)] : found);
  grid.ariaBusy = String(answer.words !== words);
  if (answer.words !== words) return;
  const count = found.length
    ? ngettext("{count} result.", "{count} results.", found.length)
    : _("Nothing has that name.");
  const said = answer.more
    ? _("These are the closest. Type more to find the rest.")
    : words
      ? count
      : _("Type a name, a command or dice.");
  setText(status, answer.failed ? _("The server is not answering, so these are only commands.") : said);
}

/** One request is under way at a time. The promise is kept until the answer is for what the box holds. */
function ask() {
  asking ??= (async () => {
    let words = null;
    do {
      words = typed();
      const found = await (TYPED_X_CARD.test(words) ? NOTHING : findThings(words));
      if (!isOpen() || going) break;
      answer = { ...(found && found.html === answer.html ? answer : (found ?? NOTHING)), words, failed: !found };
      show();
    } while (words !== typed());
    asking = null;
  })();
  return asking;
}

function open() {
  form.classList.add("open");
  offered = commands();
  unmark();
  show();
  ask();
}

function empty() {
  clearTimeout(showTimer);
  showTimer = null;
  [box.value, answer, offered] = ["", NOTHING, []];
  showResults([]);
  setText(status, "");
}

function close({ refocus = true } = {}) {
  form.classList.remove("open", "dragging");
  if (going) cancelWait();
  going = false;
  empty();
  if (!refocus || !form.contains(document.activeElement)) return;
  opener?.focus({ preventScroll: true });
  if (form.contains(document.activeElement)) document.activeElement.blur();
}

async function choose(wantsSecond) {
  if (showTimer && !choice().byHand) show();
  // Enter can be quicker than the server, and must not take a result of fewer letters.
  if (!choice().byHand && !choice().result?.urgent && answer.words !== typed()) await ask();
  const { result, cell } = choice();
  const action = wantsSecond || cell ? result?.second : result?.choose;
  if (!action || going || !isOpen()) return;
  if (result.anonymous) {
    close();
    return action();
  }
  going = true;
  empty();
  setText(status, _("Loading…"));
  const early = () => (going ? box.value : "");
  try {
    await Promise.race([action(), new Promise((_resolve, reject) => setTimeout(reject, GIVE_UP_MS))]);
  } catch {
    toast(_("The server is not answering."));
  }
  const [letters, control] = [early(), document.activeElement];
  if (letters && control !== box && control.matches("textarea, input:not([type]), [type=text], [type=search]")) {
    control.value += letters;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (going) close();
}

on("focusin", "#search", (_form, { relatedTarget }) => {
  if (isOpen()) return;
  opener = /** @type {PageElement} */ (relatedTarget);
  open();
});
on("input", "#search-words", () => {
  if (going) return;
  unmark();
  grid.ariaBusy = "true";
  if (!showTimer) showTimer = setTimeout(show, WAIT_MS);
  ask();
});
on("submit", "#search", () => choose(false));
on("click", "#search [role=gridcell]", (cell) => {
  markElement(cell);
  choose(false);
});
on("pointermove", "#search [role=gridcell]", (cell, { pointerType, movementX, movementY }) => {
  if (pointerType === "mouse" && (movementX || movementY)) markElement(cell);
});

/** Returns whether the key was used. */
function useKey({ key, shiftKey, target, repeat }) {
  // Enter may still be down from pressing the header's button.
  if (key === "Enter" && repeat) return true;
  if (showTimer && key.startsWith("Arrow")) show();
  if (key === "Escape") close();
  else if (key === "ArrowDown" || key === "ArrowUp") move(key === "ArrowDown" ? 1 : -1);
  else if (key === "Enter" && target !== closer) choose(shiftKey);
  else if (key === "ArrowRight") return box.selectionStart === box.value.length && moveToCell(1);
  else return key === "ArrowLeft" && moveToCell(0);
  return true;
}

form.addEventListener("keydown", (event) => {
  if (isComposing(event) || event.altKey || event.ctrlKey || event.metaKey) return;
  // No key here is one of the page's shortcuts.
  event.stopPropagation();
  if (useKey(event)) event.preventDefault();
  else if (!document.activeElement.matches(TEXT_BOX) && event.key.length === 1 && event.key !== " ") box.focus();
});

on("focusin", "*", (element) => isOpen() && !going && !form.contains(element) && close({ refocus: false }));
on("pointerdown", "*", (element) => isOpen() && !form.contains(element) && close());

// The results would cover the map. A browser gives up a drag whose row moves as it starts.
on("dragstart", "#search [data-thing]", () => setTimeout(() => form.classList.add("dragging")));
form.addEventListener("dragend", ({ dataTransfer }) => {
  form.classList.remove("dragging");
  if (dataTransfer.dropEffect === "none") box.focus();
  else close();
});

function refresh() {
  refreshTimer = null;
  if (!isOpen() || going || form.matches(".dragging")) return;
  offered = commands();
  ask();
}

onRender(() => {
  if (!isOpen()) return;
  if (byId("play").inert) close({ refocus: false });
  else if (!refreshTimer) refreshTimer = setTimeout(refresh, REFRESH_MS);
});

if (form.contains(document.activeElement)) open();
else empty();
