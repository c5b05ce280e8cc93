// What the message box gains when it is first used.
import { loadStyle } from "../core/lazy/styles.js";
import { all, byId, on } from "../core/page.js";
import "./completion.js";
import "./several.js";
import "./speaker.js";

loadStyle("composer");

// "Go ahead" sends the line that was asked about, so the question goes once that line is changed or another is sent.
function dropQuestions() {
  for (const box of all("#toasts > :has(button)")) if (byId("chat").contains(box.near ?? null)) box.remove();
}
on("input", "#chat", dropQuestions);
on("submit", "#chat", dropQuestions, { capture: true });
