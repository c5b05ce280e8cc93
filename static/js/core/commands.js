// Reads buttons, forms and lone controls as commands, and sends them.
// Also keeps which characters are ticked as targets.
import { send } from "./connection.js";
import { _ } from "./i18n.js";
import { all, emit, listen, on, toast } from "./page.js";

export const isCheckable = (control) => control.matches("[type=checkbox], [type=radio]");
export const controlsIn = (element) => all("input:not([type=file]), select, textarea", element);
const stateProperty = (control) => (isCheckable(control) ? "checked" : "value");
export const stateOf = (control) => control[stateProperty(control)];

/** The state that the server's HTML gives a control. */
export function defaultOf(control) {
  if (control.options) return (control.querySelector("[selected]") ?? control.options[0])?.value ?? "";
  return isCheckable(control) ? control.defaultChecked : control.defaultValue;
}

/** A select that no longer offers `state` goes back to its default. */
export function setState(control, state) {
  const offered = !control.options || [...control.options].some(({ value }) => value === state);
  const next = offered ? state : defaultOf(control);
  if (stateOf(control) !== next) control[stateProperty(control)] = next;
}

/** A control's value as a command takes it. */
export function fieldValue(control) {
  if (control.type === "checkbox") return control.checked;
  return control.value === "" && "optional" in control.dataset ? null : control.value;
}

const fixedFields = (element) => JSON.parse(element?.dataset.with ?? "{}");
const commandOf = (element) => ({ type: element.dataset.command, ...fixedFields(element) });

export function readForm(form, submitter) {
  const command = commandOf(form);
  for (const control of inTickOrder(form.elements)) {
    if (control.name && (!control.matches("button") || control === submitter)) addField(command, control);
  }
  const { ticked, from } = form.dataset;
  if (ticked) command[ticked] = tickedIds(form, "orActive" in form.dataset);
  if (from) command[from] = all(`#picks [name="${from}[]"]:checked`).map(({ value }) => value);
  if (submitter?.dataset.sign) command.by = Number(command.by) * Number(submitter.dataset.sign);
  return { ...command, ...fixedFields(submitter) };
}

function addField(command, control) {
  const { name, value } = control;
  if (name.endsWith("[]")) {
    const key = name.slice(0, -2);
    command[key] ??= [];
    if (control.checked) command[key].push(value);
  } else if (name.includes(".")) {
    if (control.type === "radio" ? !control.checked : !value) return;
    const path = name.split(".");
    path.slice(0, -1).reduce((group, key) => (group[key] ??= {}), command)[path.at(-1)] = value;
  } else if ("ratio" in control.dataset) {
    command[name] = value.trim() ? value.trim().split(/\s*[:,/ ]\s*/) : null;
  } else {
    command[name] = fieldValue(control);
  }
}

/** The control that a refusal is about, unfolded if need be, or else the element that was used. */
function refusedElement(element, field) {
  const controls = field && element.matches("form") ? controlsIn(element) : [];
  const control = controls.find(({ name }) => name.split(/[.[]/)[0] === field);
  control?.closest("details")?.setAttribute("open", "");
  return control ?? (element.matches("form, button, select, input, li") ? element : null);
}

/** Sends a command for an element, and emits `done` or shows the refusal. @type {Submit} */
export function submit(element, command, { done, refused } = {}) {
  const button = element.matches("form") ? element.querySelector("button:focus, .primary") : element.closest("button");
  // Nothing may mark the screen of whoever sends something anonymous.
  if (button && !button.closest("#pause, #toolkit, #questions")) button.ariaBusy = "true";
  send(command, (reply) => {
    button?.removeAttribute("aria-busy");
    if (!("refused" in reply)) {
      done?.();
      const detail = { type: command.type, command, reply, element };
      emit("done", detail);
      emit(`done:${command.type}`, detail);
      return;
    }
    refused?.();
    const remedy = { overrule: _("Overrule"), confirm: _("Go ahead"), skip: _("Leave it and move past") }[reply.remedy];
    const again = () => submit(element, { ...command, [reply.remedy]: true }, { done });
    const near = refusedElement(element, reply.field);
    toast(reply.detail, { key: remedy && reply.remedy, near, actions: remedy && [[remedy, again], [_("Cancel")]] });
  });
}

on("submit", "form[data-command], form[data-inert]", (form, event) => {
  event.preventDefault();
  if (!form.dataset.command) return;
  const command = readForm(form, event.submitter);
  const textBoxes = [...form.elements].filter((control) => control.matches("textarea, input:not([type])"));
  const typed = new Map(textBoxes.map((control) => [control, control.value]));
  for (const control of textBoxes) control.value = "";
  // What was picked for one move must not slip into the next, but a change made while it is being sent stays.
  const picked = controlsIn(form).filter((control) => "resets" in form.dataset && !("kept" in control.dataset));
  const sent = picked.map(stateOf);
  let wasRefused = false;
  submit(form, command, {
    done() {
      // A refusal put the text back, and the command then went ahead after all.
      if (wasRefused) for (const [control, text] of typed) if (control.value === text) control.value = "";
      for (const [index, control] of picked.entries()) {
        if (stateOf(control) === sent[index]) setState(control, defaultOf(control));
      }
    },
    refused() {
      wasRefused = true;
      for (const [control, text] of typed) control.value = [text, control.value].filter(Boolean).join(" ");
    },
  });
});

// On iOS a click's `detail` is always 1, so this sets it to 2 for a repeated tap.
let press = null;
let isRepeat = false;
on("pointerdown", "*", (_element, event) => {
  const isNear = press && Math.hypot(event.x - press.x, event.y - press.y) < 30;
  isRepeat = isNear && event.pointerType !== "mouse" && event.timeStamp - press.timeStamp < 400;
  press = event;
});
const markRepeat = (event) => isRepeat && event.detail === 1 && Object.defineProperty(event, "detail", { value: 2 });
addEventListener("click", markRepeat, { capture: true });

// Replies come so fast that the second half of a double tap would act again, on whatever is under it by then.
function ignoreDoubleTap(button, event) {
  if (event.detail < 2 || !(button.dataset.command || (button.type === "submit" && button.form?.dataset.command))) {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}
on("click", "button:not([data-repeat])", ignoreDoubleTap, { capture: true });

function askFirst(button, command, question, yes, options) {
  toast(question, { near: button, actions: [[yes, () => submit(button, command)], [_("Cancel")]], ...options });
}

on("click", "button[data-command]", (button, event) => {
  const command = commandOf(button);
  const { question, yes } = button.dataset;
  // A narrow screen cuts Undo's label short, and it must say what it will undo.
  const label = button.id === "undo-button" && event.detail > 0 && button.querySelector("span");
  if (label && label.scrollHeight > label.clientHeight + 2) {
    const action = label.querySelector("bdi")?.textContent;
    return askFirst(button, command, _("Undo: {action}?", { action }), _("Undo it"), { key: "undo", kind: "note" });
  }
  if (question) return askFirst(button, command, question, yes, { key: "question", kind: "note" });
  button.closest(".careful")?.removeAttribute("open");
  submit(button, command);
});

on("change", ":is(select, input)[data-command]", (control) => {
  submit(control, { ...commandOf(control), [control.name]: fieldValue(control) });
});

listen("done:undo", ({ reply }) => {
  if (reply.undone) toast(_("Undone: {action}.", { action: reply.undone }), { key: "undo", kind: "note" });
});

on("click", ".entry .delete", (button) => {
  const command = { type: "delete_entry", entry: button.closest(".entry")?.id.replace("entry-", "") };
  askFirst(button, command, _("Delete this from the log, for everyone and for good?"), _("Delete it"));
});

// The rules care about the order of targets, so the first one ticked is the first one named.
let ticks = 0;
export const inTickOrder = (boxes) => [...boxes].sort((a, b) => (a.tickedAt ?? 0) - (b.tickedAt ?? 0));
on("input", "[data-tick], .chips input", (box) => (box.tickedAt = ++ticks));

/** The ticked boxes of the tracker, or of the list of targets, that the element belongs to. */
export const tickedBoxes = (element) => inTickOrder(all("[data-tick]:checked", element.closest(".arena")));

export function tickedIds(element, orActive) {
  const ids = tickedBoxes(element).map(({ value }) => value);
  const active = document.querySelector(".combatant.active")?.dataset.id;
  return ids.length || !orActive || !active ? ids : [active];
}

// A form's own list of targets is for one move.
listen("done", ({ element }) => {
  if (!element.dataset.ticked || !element.closest("[data-own-targets]")) return;
  for (const box of tickedBoxes(element)) box.checked = false;
});
