// Local times in the log, and a glimpse of new entries while it is out of sight.
import { byId, onRender } from "./page.js";
import { dismiss, toast } from "./toasts.js";

const clock = new Intl.DateTimeFormat([], { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
let newest = byId("log").lastElementChild?.id;

// Added here, and not by the server, so that one rendering of a message serves everyone.
function offerDeleting(time) {
  const entry = time.closest(".entry");
  const own = entry.dataset.seat === document.body.dataset.seat && !entry.matches(".roll");
  const readByGm = byId("invite") && !entry.matches(".private");
  if (!own && !readByGm) return;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "plain delete", ariaLabel: "Delete", title: "Delete" });
  button.innerHTML = '<i class="icon x"></i>';
  time.after(button);
}

onRender(() => {
  for (const time of document.querySelectorAll("#log time:empty")) {
    const at = new Date(time.dataset.at * 1000);
    time.textContent = (at.toDateString() === new Date().toDateString() ? clock : calendar).format(at);
    offerDeleting(time);
  }
  const last = byId("log").lastElementChild;
  if (!last || last.id === newest) return;
  newest = last.id;
  if (byId("log").offsetParent || last.matches(".notice:not(:has(.verdict))")) return;
  const glimpse = last.cloneNode(true);
  glimpse.removeAttribute("id");
  glimpse.querySelector(".rulings details")?.remove();
  toast(glimpse, { key: "glimpse", kind: "glimpse" });
});

// Whoever has just spoken or rolled wants to see it.
document.addEventListener("done", ({ detail: { type, reply } }) => {
  if (type === "say" || type === "roll" || "total" in reply) byId("scroll").scrollTop = 0;
});

document.addEventListener("pointerdown", () => dismiss("glimpse"));
