// Sends the commands that buttons, forms and lone controls stand for.
import { controlsIn, defaultOf, fixed, read, setState, stateOf } from "./forms.js";
import { send } from "./outbox.js";
import { on, valueOf } from "./page.js";
import { toast } from "./toasts.js";

const REMEDIES = { overrule: "Overrule", confirm: "Go ahead", skip: "Leave it and move past" };
const isTyped = (control) => control.matches("textarea, input:not([type])");

// Nothing may mark the screen of whoever sends something anonymous.
const isDiscreet = (element) => element.closest("#pause, #toolkit, #questions");

/** Where a refusal shows: at the control that it is about, unfolded if need be, or else at what was used. */
function cause(element, field) {
  const control = field && element.matches("form") && controlsIn(element).find(({ name }) => name.split(/[.[]/)[0] === field);
  control?.closest?.("details")?.setAttribute("open", "");
  return control || (element.matches("form, button, select, input, li") ? element : null);
}

export function submit(element, command, { done, refused } = {}) {
  const button = element.matches("form") ? element.querySelector("button:focus, .primary") : element.closest("button");
  if (button && !isDiscreet(button)) button.ariaBusy = "true";
  send(command, (reply) => {
    button?.removeAttribute("aria-busy");
    if (!("refused" in reply)) {
      done?.();
      const detail = { type: command.type, command, reply, element };
      for (const name of ["done", `done:${command.type}`]) document.dispatchEvent(new CustomEvent(name, { detail }));
      return;
    }
    refused?.();
    const again = () => submit(element, { ...command, [reply.remedy]: true }, { done });
    toast(reply.detail, { near: cause(element, reply.field), actions: reply.remedy && { [REMEDIES[reply.remedy]]: again, Cancel() {} } });
  });
}

on("submit", "form[data-command], form[data-inert]", (form, event) => {
  event.preventDefault();
  if (!form.dataset.command) return;
  const command = read(form, event.submitter);
  const typed = [...form.elements].filter(isTyped).map((control) => [control, control.value]);
  for (const [control] of typed) control.value = "";
  // What was picked for one roll or move must not slip into the next. What is changed while it is on its way stays.
  const picked = controlsIn(form).filter((control) => "resets" in form.dataset && !("kept" in control.dataset));
  const sent = picked.map(stateOf);
  let wasRefused = false;
  submit(form, command, {
    done() {
      // A refusal put the text back, and the command then went ahead after all.
      if (wasRefused) for (const [control, text] of typed) if (control.value === text) control.value = "";
      for (const [index, control] of picked.entries()) if (stateOf(control) === sent[index]) setState(control, defaultOf(control));
    },
    refused() {
      wasRefused = true;
      for (const [control, text] of typed) control.value = [text, control.value].filter(Boolean).join(" ");
    },
  });
});

// Answers come so fast that the second half of a double tap would act again, on whatever is under it by then.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button:not([data-repeat])");
    const acts = button?.dataset.command || (button?.type === "submit" && button.form?.dataset.command);
    if (event.detail < 2 || !acts) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

function askFirst(button, command, question, yes, options) {
  toast(question, { near: button, actions: { [yes]: () => submit(button, command), Cancel() {} }, ...options });
}

on("click", "button[data-command]", (button, event) => {
  const command = fixed(button);
  // A narrow screen cuts Undo's label short, and it must say what it will undo.
  const label = button.id === "undo-button" && event.detail > 0 && button.querySelector("span");
  if (label && label.scrollHeight > label.clientHeight + 2) return askFirst(button, command, `${button.title}?`, "Undo it", { key: "undo", kind: "note" });
  if (button.dataset.question) return askFirst(button, command, button.dataset.question, button.dataset.yes, { key: "question", kind: "note" });
  button.closest(".careful")?.removeAttribute("open");
  submit(button, command);
});

on("change", "select[data-command], input[data-command]", (control) => {
  submit(control, { ...fixed(control), [control.name]: valueOf(control) });
});

document.addEventListener("done:undo", ({ detail: { reply } }) => {
  if (reply.undone) toast(`Undone: ${reply.undone}.`, { key: "undo", kind: "note" });
});

on("click", ".entry .delete", (button) => {
  const command = { type: "delete_entry", entry: button.closest(".entry").id.replace("entry-", "") };
  askFirst(button, command, "Delete this from the log, for everyone and for good?", "Delete it");
});
