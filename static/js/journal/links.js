// Following a [[link]]. A page opens at once; anything else, or a choice, is shown beside the link.
import { _ } from "../core/i18n.js";
import { loadStyle } from "../core/lazy/styles.js";
import { all, create, dismiss, emit, listen, on, onRender, toast } from "../core/page.js";

const KEY = "link";
// The popover is placed by its size, so it waits for its styles.
const styled = loadStyle("links");
let opener = null;
let wantedHeading = null;

/** `html` is the server's list of what the button's name can mean. */
export async function showTargets(button, html) {
  opener = button;
  await styled;
  const options = { key: KEY, near: button };
  const targets = create("div", { className: "link-targets", innerHTML: html, tabIndex: -1 });
  const found = all(".link-target", targets);
  if (!found.length) return toast(targets.textContent.trim(), options);
  if (found.length === 1 && found[0].dataset.kind === "page") return openLinkedPage(found[0].querySelector("button"));
  toast(targets, { ...options, kind: "note", actions: [[_("Close")]] });
  // The first button may show something to the players, so a second Enter must not press it.
  targets.focus();
}

function openLinkedPage(button) {
  const { linkedPage, heading } = button.dataset;
  wantedHeading = heading && { page: linkedPage, heading };
  emit("link:page", linkedPage);
  scrollToHeading();
}

function scrollToHeading() {
  if (!wantedHeading) return;
  const headings = all(`#text-${wantedHeading.page} :is(h3, h4, h5, h6, p > strong:first-child)`);
  if (!headings.length) return;
  headings.find(({ textContent }) => textContent.startsWith(wantedHeading.heading))?.scrollIntoView();
  wantedHeading = null;
}
onRender(scrollToHeading);

function close() {
  if (document.activeElement.closest(".toast:has(.link-targets)")) opener.focus();
  dismiss(KEY);
}

on("click", "[data-linked-page]", openLinkedPage);
// A button that sends no command leads somewhere else.
on("click", ".link-targets button:not([data-command])", () => {
  dismiss(KEY);
  emit("link:followed");
});
listen("done", ({ element }) => element.closest(".link-targets") && close());
on("keydown", "*", (_element, { key }) => key === "Escape" && close());
on("pointerdown", "*", (element) => element.closest(".toast") || dismiss(KEY));
