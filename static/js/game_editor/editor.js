// The game editor: which part is open, and keeping the three panes up to date with the game.
import { submit } from "../core/commands.js";
import { _, lang } from "../core/i18n.js";
import { all, byId, listen, on, onRender, toast } from "../core/page.js";
import { showPanel } from "../core/screen.js";
import { isComposing } from "../core/typing.js";
import { hasUnsaved, openForm, save, showForm, showState, unsaved, updateForm } from "./form.js";
import "./importing.js";
import { arrange } from "./items.js";
import { hideNewer } from "./newer.js";
import { followAddition, refreshOutline } from "./outline.js";
import { refreshPreview, trySoon } from "./preview.js";
import { fetchHtml, oneAtATime } from "./requests.js";
import { valuesIn } from "./values.js";

// No part can have this id.
const START = "-start";
let openId = START;
let wantedId = START;

const isShowing = () => Boolean(byId("editor")?.offsetParent);
const pathOf = (id) => (id === START ? "start" : `form?part=${id}`);
const stopPeeking = () => byId("editor-peek").setAttribute("aria-pressed", "false");

function markOpen() {
  for (const button of all("[data-opens]")) button.ariaCurrent = button.dataset.opens === openId ? "true" : null;
}

/** Puts a part's form in place of the open one. Resolves with whether it did. */
async function load(id) {
  wantedId = id;
  const before = JSON.stringify(unsaved());
  const { html, status } = await fetchHtml(pathOf(id));
  // More may have been typed meanwhile.
  if (wantedId !== id || !byId("editor") || JSON.stringify(unsaved()) !== before) return false;
  if (html === null) {
    toast(status === 404 ? _("That part has been removed.") : _("The server is not answering."));
    return false;
  }
  openId = id;
  showForm(html);
  markOpen();
  refreshPreview();
  return true;
}

/** Leaving a form saves it. One with a mistake stays, and shows why. */
async function leaveForm() {
  if (!hasUnsaved() || (await save())) return true;
  byId("editor").toggleAttribute("data-in-form", true);
  stopPeeking();
  showState(_("Save this or discard it first"));
  return false;
}

async function open(id) {
  if (id !== openId && !((await leaveForm()) && (await load(id)))) return;
  byId("editor").toggleAttribute("data-in-form", true);
  stopPeeking();
  byId("editor-form").focus();
}

function showOutline() {
  byId("editor").removeAttribute("data-in-form");
  (byId(`open-${openId}`) ?? byId(`open-${START}`))?.focus();
}

async function closeForm() {
  if (await load(START)) showOutline();
}

async function refreshForm() {
  const [id, saving] = [openId, openForm()?.saving];
  await saving;
  const { html, status } = await fetchHtml(pathOf(id));
  if (id !== openId || wantedId !== id || !byId("editor") || saving !== openForm()?.saving) return true;
  // The form of a removed part stays if anything in it is unsaved, since the part can be brought back.
  if (status === 404 && !hasUnsaved()) await closeForm();
  else if (html !== null && openForm()) updateForm(html);
  else if (html !== null && html !== byId("editor-form").served) showForm(html);
  return status !== 0;
}

const refresh = oneAtATime(async () => {
  if (!isShowing()) return;
  const editor = byId("editor");
  // If a fetch fails, the next change to the page tries again.
  editor.edition = byId("tab-editor").dataset.edition;
  const results = await Promise.all([refreshOutline(), refreshForm()]);
  if (results.includes(false)) editor.edition = null;
  markOpen();
  refreshPreview();
});

function followGame() {
  if (!isShowing()) return;
  const editor = byId("editor");
  if (editor.edition === undefined) {
    openId = wantedId = START;
    editor.toggleAttribute("data-in-form", Boolean(byId("shape-the-game")));
  }
  if (editor.edition !== byId("tab-editor").dataset.edition) refresh();
}
onRender(followGame);
listen("editor:changed", refresh);
listen("editor:open", open);
listen("done:add_to_game", followAddition);
listen("done:remove_from_game", ({ command }) => command.part === openId && closeForm());
listen("done:load_game", showOutline);
listen("editor:replaced", showOutline);

let wasShowing = true;
listen("panel", async () => {
  const hasLeft = wasShowing && !isShowing();
  wasShowing = isShowing();
  followGame();
  if (!hasLeft || !hasUnsaved() || (await save())) return;
  const actions = /** @type {ToastAction[]} */ ([[_("Show me"), () => showPanel("editor")], [_("Later")]]);
  toast(_("Your last change to the game is not saved."), { actions });
});

on("click", "[data-opens]", (button) => open(button.dataset.opens));
on("click", "#editor [data-leaves-form]", async () => (await leaveForm()) && showOutline());
on("click", "#part-discard", () => {
  showForm();
  byId("editor-form").focus();
  refresh();
});
on("click", "#newer-take", () => {
  updateForm(byId("editor-form").served, byId("part-newer").newer);
  hideNewer();
  showState();
  byId("editor-form").focus();
  refresh();
});
on("click", "#newer-replace", () => {
  Object.assign(openForm().was, byId("part-newer").newer);
  hideNewer();
  byId("editor-form").focus();
  openForm().requestSubmit();
});
on("click", "#editor-peek", (button) => (button.ariaPressed = String(button.ariaPressed !== "true")));

on("input", ".part-form", (form) => {
  arrange(form);
  showState();
  trySoon();
});

on("keydown", "textarea[data-formula]", (box, event) => {
  if (event.key !== "Enter" || isComposing(event)) return;
  event.preventDefault();
  box.form.requestSubmit();
});

on("submit", ".part-form", async (_form, event) => {
  event.preventDefault();
  if (!(await save())) return;
  // New options and columns have ids only now.
  refresh();
  if (!byId("editor-outline").offsetParent && !hasUnsaved()) showOutline();
});

on("click", "[data-copies]", async (button) => {
  const [{ values, ...where }, form] = [JSON.parse(button.dataset.copies), button.form];
  if (!(await leaveForm())) return;
  submit(form, { type: "add_to_game", ...where, values: { ...valuesIn(form), ...values }, language: lang });
});

on("change", "[data-moves-to]", (select) =>
  submit(select, { type: "move_in_game", part: openId, to: select.value, language: lang }),
);
