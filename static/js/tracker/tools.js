// The GM's tools in a fight, and their keyboard shortcuts.
import { tickedIds } from "../core/commands.js";
import { byId, listen, on } from "../core/page.js";
import { focusIn } from "../core/screen.js";
import { isComposing, shortcuts } from "../core/typing.js";
import { arrange } from "./arrange.js";
import { autoTick, untick } from "./index.js";
import { chosen } from "./keys.js";

listen("done:previous_turn", () => untick());
listen("done:adjust_meter", ({ element, command }) => element.id === "tools" && untick(command.characters));
listen("done:add_condition", () => document.querySelector("#tracker [data-tick]:checked")?.focus());

on("click", "[data-tool]", ({ dataset: { tool } }, event) => {
  if (event.detail < 2 || ["up", "down"].includes(tool)) arrange(tool, tickedIds(byId("tracker"), true));
});

on("click", "#to-end-fight", async () => (await import("../search/going.js")).goTo("fight", ["#end-fight > summary"]));

/** The button that Enter presses in the Amount box. */
let amountButton = "damage";

function enterAmount(button) {
  autoTick(chosen());
  amountButton = button;
  focusIn("fight", "amount");
}

on("keydown", "#amount", (box, event) => {
  if (event.key !== "Enter" || isComposing(event)) return;
  event.preventDefault();
  box.form.requestSubmit(byId(amountButton));
  box.blur();
});
on("focusout", "#amount", () => (amountButton = "damage"));

const inAFight = (run) => ({ run: () => byId("tools") && run() });
const arrangeKey = (tool, limit) => inAFight(() => arrange(tool, chosen().slice(0, limit)));

Object.assign(shortcuts, {
  p: { run: () => byId("previous-turn")?.click() },
  d: inAFight(() => enterAmount("damage")),
  h: inAFight(() => enterAmount("heal")),
  c: inAFight(() => {
    autoTick(chosen());
    focusIn("fight", "condition-fold");
  }),
  J: arrangeKey("down", 1),
  K: arrangeKey("up", 1),
  w: arrangeKey("delay"),
  v: arrangeKey("hide"),
});
