// The pause covers the log, so it gets a copy of what is said in it.
import { all, byId, onRender } from "../core/page.js";
import { TEXT_BOX } from "../core/typing.js";

const secondsSinceResume = (entry) =>
  entry.querySelector("time").dataset.at - Number(byId("questions").dataset.resumedAt);

/** Talk at the end of the log that was said in a pause, this one or an earlier one. */
function pauseTalk() {
  const entries = all("#log > *");
  const last = entries.slice(entries.findLastIndex((entry) => !entry.matches(".in-pause, .notice")) + 1);
  return last.filter((entry) => entry.matches(".in-pause"));
}

// Times are in whole seconds, so talk in the second of a resume counts as new only if it is seen to arrive in a pause.
const oldTalk = new Set(pauseTalk().flatMap((entry) => (secondsSinceResume(entry) <= 0 ? entry.id : [])));

/** Shows what has been said since the pause began. */
function showTalk() {
  const list = byId("pause-talk");
  const said = pauseTalk().filter((entry) => !oldTalk.has(entry.id) && secondsSinceResume(entry) >= 0);
  if (!list) {
    for (const { id } of said) oldTalk.add(id);
    return;
  }
  const shown = new Map(all("#pause-talk > *").map((copy) => [copy.dataset.of, copy]));
  const arrived = said.filter((entry) => !shown.delete(entry.id));
  for (const gone of shown.values()) gone.remove();
  for (const entry of arrived) {
    const copy = list.appendChild(entry.cloneNode(true));
    copy.removeAttribute("id");
    copy.dataset.of = entry.id;
  }
  if (!arrived.length) return;
  list.scrollTop = list.scrollHeight;
  const writingNote = document.activeElement.matches(TEXT_BOX) && document.activeElement !== byId("pause-message");
  if (!writingNote) byId("pause-message").scrollIntoView({ block: "nearest" });
}

onRender(showTalk);
