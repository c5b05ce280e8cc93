// Links to copy, among them those that the server tells only once.
import { byId, on } from "../page.js";
import { toast } from "../toasts.js";

// Not navigator.clipboard, which plain HTTP lacks.
function copy(input) {
  input.select();
  if (document.execCommand("copy")) toast("Copied.", { kind: "note", near: input });
}

function showOnce(label, words, path, token) {
  if (!token) return toast("The new link was lost with the connection. Make another.");
  const base = byId("invite-link").value.replace(/\/join\/[^/]*$/, "");
  const link = Object.assign(document.createElement("input"), { value: `${base}/${path}/${token}`, readOnly: true });
  link.ariaLabel = label;
  link.addEventListener("click", () => copy(link));
  toast([`${words} It is shown only now; tap it to copy.`, link], { kind: "note", actions: { Done() {} } });
}

on("click", "[data-copy]", (button) => copy(byId(button.dataset.copy)));

document.addEventListener("done:reissue_link", ({ detail: { reply, element } }) => {
  showOnce("New personal link", `Send this to ${element.dataset.name}.`, "seat", reply.token);
});
document.addEventListener("done:add_display", ({ detail: { reply } }) => {
  showOnce("Display link", "Open this on the TV or in the stream.", "display", reply.token);
});
