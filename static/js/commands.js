// Turns buttons, forms and lone controls that carry `data-command` into commands.
import { complain, send } from "./outbox.js";
import { byId, on, valueOf } from "./page.js";
import { toast } from "./toasts.js";

const fixed = (element) => ({ type: element.dataset.command, ...JSON.parse(element.dataset.with ?? "{}") });
const isTyped = (control) => control.matches("textarea, input:not([type])");

function read(form, submitter) {
  const command = fixed(form);
  for (const control of form.elements) {
    const { name } = control;
    if (!name || (control.matches("button") && control !== submitter)) continue;
    if (name.endsWith("[]")) {
      const list = (command[name.slice(0, -2)] ??= []);
      if (control.checked) list.push(control.value);
    } else if (name.includes(".")) {
      const [group, key] = name.split(".");
      if (control.checked) (command[group] ??= {})[key] = control.value;
    } else {
      command[name] = valueOf(control);
    }
  }
  if (submitter?.dataset.sign) command.by = Number(command.by || 1) * Number(submitter.dataset.sign);
  return command;
}

function submit(element, command, refused = () => {}) {
  send(command, (reply) => {
    complain(reply);
    if ("refused" in reply) refused();
    else document.dispatchEvent(new CustomEvent(`done:${command.type}`, { detail: { reply, element } }));
  });
}

on("submit", "form[data-command]", (form, event) => {
  event.preventDefault();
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

on("click", "#x-card", (button) => {
  send({ type: "x_card" });
  button.blur();
});

// Not navigator.clipboard, which plain HTTP lacks.
function copy(input) {
  input.select();
  if (document.execCommand("copy")) toast("Copied.", { kind: "note" });
}

on("click", "[data-copy]", (button) => copy(byId(button.dataset.copy)));

document.addEventListener("done:reissue_link", ({ detail: { reply, element } }) => {
  if (!reply.token) return toast("The new link was lost with the connection. Reissue it once more.");
  const base = byId("invite-link").value.replace(/\/join\/[^/]*$/, "");
  const link = Object.assign(document.createElement("input"), { value: `${base}/seat/${reply.token}`, readOnly: true });
  link.ariaLabel = "New personal link";
  link.addEventListener("click", () => copy(link));
  const words = `Send this to ${element.dataset.name}. It is shown only now; tap it to copy.`;
  toast([words, link], { kind: "note", actions: { Done() {} } });
});
