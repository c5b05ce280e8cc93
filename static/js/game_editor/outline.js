// The outline: adding parts, and putting them in order.
import { submit } from "../core/commands.js";
import { lang } from "../core/i18n.js";
import { all, byId, emit, on } from "../core/page.js";
import { fetchHtml, morph } from "./requests.js";
import { boxIn } from "./values.js";

let movesUnderWay = 0;
let focusNext = null;

/** Resolves with whether the outline is now the server's. */
export async function refreshOutline() {
  const { html } = await fetchHtml("outline");
  // A move is shown before it is answered, and an older outline would take it back.
  if (html === null || movesUnderWay || !byId("editor")) return false;
  const focused = document.activeElement.id;
  await morph(byId("editor-outline"), html);
  if (document.activeElement === document.body) byId(focused)?.focus();
  if (byId(focusNext) && document.activeElement.id === "new-in-sections" && !byId("new-in-sections").value) {
    byId(focusNext).focus();
  }
  if (byId(focusNext)) focusNext = null;
  return true;
}

// The box is emptied at once, so that the next name can be typed while this one is on its way.
on("submit", "[data-adds-to]", (form, event) => {
  event.preventDefault();
  const [box, kind] = [boxIn(form, "name"), boxIn(form, "kind")?.selectedOptions[0]];
  const name = box.value;
  const values = { name, kind: kind?.value, ...JSON.parse(kind?.dataset.first ?? "{}") };
  box.value = "";
  box.focus();
  const refused = () => (box.value = [name, box.value].filter(Boolean).join(" "));
  submit(form, { type: "add_to_game", to: form.dataset.addsTo, values, language: lang }, { refused });
});

/** A new section is ready for its fields, and a part that needs more than a name opens. */
export function followAddition({ command, reply, element }) {
  if (command.to === "sections") focusNext = `new-in-${reply.part_id}`;
  const isTypingOn = element.matches("[data-adds-to]") && boxIn(element, "name").value;
  const hasMore = Object.keys(command.values).some((key) => !["name", "kind"].includes(key));
  if (hasMore && !isTypingOn) emit("editor:open", reply.part_id);
}

/** At the end of its section a field goes on into the next. */
on("click", "[data-moves]", (button) => {
  const [line, isUp] = [button.closest("[data-id]"), button.dataset.moves === "-1"];
  const neighbour = isUp ? line.previousElementSibling : line.nextElementSibling;
  const lists = all("#editor [data-section]");
  const place = lists.indexOf(line.closest("[data-section]"));
  const nextList = place < 0 ? null : lists[place + (isUp ? -1 : 1)];
  if (neighbour) neighbour[isUp ? "before" : "after"](line);
  else if (nextList) nextList[isUp ? "append" : "prepend"](line);
  else return;
  button.focus();
  const [to, before] = [line.parentElement.dataset.section, line.nextElementSibling?.getAttribute("data-id")];
  const settle = () => --movesUnderWay || emit("editor:changed");
  movesUnderWay += 1;
  submit(
    line,
    { type: "move_in_game", part: line.dataset.id, to, before, language: lang },
    { done: settle, refused: settle },
  );
});
