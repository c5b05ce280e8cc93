// The open form. What is typed in it stays until it is saved or discarded, and only the keys that changed are sent.
import { send } from "../core/connection.js";
import { _ } from "../core/i18n.js";
import { all, byId, create, setText } from "../core/page.js";
import { arrange } from "./items.js";
import { differences, valuesIn } from "./values.js";

const FOCUSABLE = "input, select, textarea, button";

export const openForm = () => document.querySelector(".part-form");

/** The form's values that differ from the game's. */
export function unsaved() {
  const form = openForm();
  return form ? differences(valuesIn(form), form.saved) : {};
}
export const hasUnsaved = () => Object.keys(unsaved()).length > 0;

function groupsAsServed(root) {
  const groups = all("[data-group]", root);
  for (const group of groups) group.served = group.innerHTML;
  return groups;
}

export function showForm(html = byId("editor-form").served) {
  const pane = byId("editor-form");
  pane.innerHTML = pane.served = html;
  pane.scrollTop = 0;
  const form = openForm();
  if (!form) return;
  groupsAsServed(form);
  arrange(form);
  form.saved = valuesIn(form);
}

/** Takes the groups that have changed on the server, apart from those with something unsaved in them. */
export function updateForm(html) {
  const form = openForm();
  const { content } = create("template", { innerHTML: html });
  // Another game can have a part of another kind under the same id.
  if (content.querySelector("form").dataset.partKind !== form.dataset.partKind) return hasUnsaved() || showForm(html);
  byId("editor-form").served = html;
  const fresh = groupsAsServed(content);
  const changes = unsaved();
  for (const [index, group] of all("[data-group]", form).entries()) {
    if (group.served === fresh[index].served || Object.keys(valuesIn(group)).some((key) => key in changes)) continue;
    const focused = /** @type {any} */ (document.activeElement);
    const place = all(FOCUSABLE, group).indexOf(focused);
    group.replaceWith(fresh[index]);
    arrange(form);
    Object.assign(form.saved, valuesIn(fresh[index]));
    if (place < 0) continue;
    const controls = all(FOCUSABLE, fresh[index]);
    const control = controls[place] ?? controls.at(-1);
    control.focus({ preventScroll: true });
    if (focused.selectionStart != null && control.selectionStart != null) {
      control.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    }
  }
}

export function showState(text = hasUnsaved() ? _("Not saved yet") : "") {
  byId("part-discard").hidden = !hasUnsaved();
  setText(byId("part-state"), text);
}

/** `key` is the path of the box that is wrong. Returns that box. */
export function showProblem(detail = "", key = "") {
  const controls = all("input, select, textarea", openForm());
  const wrong = key ? controls.find(({ path }) => path === key || key.startsWith(`${path}.`)) : null;
  for (const control of controls) {
    control.ariaInvalid = control === wrong ? "true" : null;
    if (control === wrong) control.setAttribute("aria-describedby", "part-problem");
    else control.removeAttribute("aria-describedby");
  }
  wrong?.closest("details")?.setAttribute("open", "");
  // A box that the form has put away must show if it is the one to mend.
  wrong?.closest("[hidden]")?.removeAttribute("hidden");
  byId("part-problem").hidden = !detail;
  setText(byId("part-problem"), detail);
  return wrong;
}

/** Resolves with whether the game now has what the form had. */
export async function save() {
  const form = openForm();
  await form?.saving;
  if (!form?.isConnected) return true;
  if (!form.reportValidity()) return false;
  const values = unsaved();
  if (!Object.keys(values).length) return true;
  showState(_("Saving…"));
  form.saving = new Promise((resolve) => send({ type: "edit_game", part: form.dataset.partId, values }, resolve));
  const reply = await form.saving;
  const isSaved = !("refused" in reply);
  if (!form.isConnected) return isSaved;
  if (isSaved) {
    Object.assign(form.saved, values);
    for (const group of all("[data-group]", form)) {
      if (Object.keys(valuesIn(group)).some((key) => key in values)) group.served = null;
    }
    showState(hasUnsaved() ? undefined : _("Saved"));
  } else {
    showState();
    showProblem(reply.detail, reply.field)?.focus();
  }
  return isSaved;
}

addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
