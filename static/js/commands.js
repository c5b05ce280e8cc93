// Sends the commands that buttons, forms and lone controls stand for.
import { fixed, read } from "./forms.js";
import { send } from "./outbox.js";
import { on, valueOf } from "./page.js";
import { toast } from "./toasts.js";

const REMEDIES = { overrule: "Overrule", confirm: "Go ahead", skip: "Leave it and move past" };
const isTyped = (control) => control.matches("textarea, input:not([type])");

export function submit(element, command, refused = () => {}) {
  send(command, (reply) => {
    if (!("refused" in reply)) {
      const detail = { type: command.type, reply, element };
      for (const name of ["done", `done:${command.type}`]) document.dispatchEvent(new CustomEvent(name, { detail }));
      return;
    }
    refused();
    const again = () => submit(element, { ...command, [reply.remedy]: true });
    toast(reply.detail, { actions: reply.remedy && { [REMEDIES[reply.remedy]]: again, Cancel() {} } });
  });
}

on("submit", "form[data-command], form[data-inert]", (form, event) => {
  event.preventDefault();
  if (!form.dataset.command) return;
  const command = read(form, event.submitter);
  const typed = [...form.elements].filter(isTyped).map((control) => [control, control.value]);
  for (const [control] of typed) control.value = "";
  submit(form, command, () => {
    for (const [control, text] of typed) control.value = [text, control.value].filter(Boolean).join(" ");
  });
});

on("click", "button[data-command]", (button, event) => {
  // The answer comes so fast that the second half of a double click would land on the next turn's button.
  if (event.detail > 1 && ("once" in button.dataset || button.closest(".careful"))) return;
  button.closest(".careful")?.removeAttribute("open");
  submit(button, fixed(button));
});

on("change", "select[data-command], input[data-command]", (control) => {
  submit(control, { ...fixed(control), [control.name]: valueOf(control) });
});

// A narrow screen has no room for the whole label, so it is said afterwards.
document.addEventListener("done:undo", ({ detail: { reply } }) => {
  if (reply.undone) toast(`Undone: ${reply.undone}.`, { key: "undo", kind: "note" });
});

on("click", ".entry .delete", (button) => {
  const command = { type: "delete_entry", entry: button.closest(".entry").id.replace("entry-", "") };
  toast("Delete this from the log, for everyone and for good?", { actions: { "Delete it": () => submit(button, command), Cancel() {} } });
});
