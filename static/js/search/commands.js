// What this seat can do on the page now. Most of it is read from the page's own tabs, folds and labelled controls.
import { _ } from "../core/i18n.js";
import { all, byId } from "../core/page.js";
import { isShown, showPanel } from "../core/screen.js";
import { goTo, panelOf, reach } from "./going.js";

const GM = "#tab-scenes";
const CAN_CHANGE = "#journal:not([data-archived])";
export const listPages = async () => (await import("../journal/rendered.js")).openPage(null);

/** The commands that have a key or other names, run at once, or are not on the page until they are fetched.
 * `path` is as for `reach`. A command is offered while all of `when`, or else the start of its path, is on the page.
 * Those that are `suggested` show in an empty box, so none of them may run: a stray Enter would take it.
 * tests/browser/test_search.py follows each one.
 * @type {any[]} */
// biome-ignore format: a table
export const DECLARED = [
  { name: _("Next turn"), words: _("end my turn"), panel: "fight", path: ["#next-turn"], runs: true, key: "N", ownName: true },
  { name: _("Previous turn"), words: _("back"), panel: "fight", path: ["#previous-turn"], runs: true, key: "P" },
  { name: _("Undo"), path: ["#undo-button"], runs: true, key: "Z", icon: "undo" },
  { name: _("Redo"), path: ["#redo-button"], runs: true, key: "Y", icon: "redo" },
  { name: _("Start a fight"), words: _("combat encounter initiative begin"), panel: "fight", path: [".picks .primary"], when: [GM, "#tracker:not(.running)"], suggested: true },
  { name: _("End the fight"), words: _("combat encounter stop"), panel: "fight", path: ["#end-fight > summary"] },
  { name: _("Add opponents"), words: _("monsters enemies allies"), panel: "fight", path: ["#opponents"], key: "O", suggested: true },
  { name: _("Damage or heal"), words: _("hurt health"), panel: "fight", path: ["#amount"], key: "D" },
  { name: _("Add a condition"), panel: "fight", path: ["#condition-fold > summary"], key: "C" },
  { name: _("Roll dice"), panel: "story", path: ["#expression"], key: "R", icon: "dices", suggested: true },
  { name: _("Write a message"), words: _("chat say talk"), panel: "story", path: ["#message"], key: "M" },
  { name: _("Ask for a roll"), words: _("request check"), panel: "desk", path: ["#ask-fold > summary"], suggested: true },
  { name: _("Keyboard shortcuts"), words: _("help keys"), panel: "desk", path: ["#keys > summary"], key: "?", icon: "keyboard", suggested: true },
  { name: _("New character"), words: _("create add hero non-player npc"), panel: "sheets", path: ["#maker > summary", "#character-name"] },
  { name: _("New scene"), words: _("add upload map picture"), panel: "scenes", path: ["#scene-file"], when: [GM, CAN_CHANGE] },
  { name: _("New scene from a blank grid"), words: _("add map"), panel: "scenes", path: ["[data-command=add_scene] [name=name]"], when: [GM, CAN_CHANGE] },
  { name: _("New page"), words: _("add write note handout"), panel: "journal", path: ["#new-page input"], when: [CAN_CHANGE], before: listPages },
  { name: _("New container"), words: _("add item chest treasure"), panel: "loot", path: ["#new-container-fold [name=name]"], when: [GM, CAN_CHANGE] },
  { name: _("Add sounds"), words: _("new upload music"), panel: "sound", path: ["#sound-file"], when: [GM, CAN_CHANGE] },
  { name: _("Export the campaign"), words: _("backup download save"), panel: "people", path: ["#manage-campaign > summary", "#manage-campaign a[href$=export]"] },
  { name: _("Settings"), words: _("options preferences"), panel: "people", path: ["#own-alerts > summary"] },
  { name: _("Add a line or veil"), words: _("lines and veils safety boundary"), panel: "people", path: ["#boundary-list"] },
];

const isOffered = ({ path, when = path.slice(0, 1) }) => when.every((selector) => document.querySelector(selector));
const tabOf = (panel) => byId(`tab-${panel}`);
const iconIn = (element) => element?.querySelector(".icon")?.classList[1];

/** An element's text, without its asides. */
function textOf(node) {
  if (!(node instanceof Element)) return node.nodeType === Node.TEXT_NODE ? node.textContent : "";
  const isAside = (child) =>
    child instanceof Element &&
    (child.matches("small, select, [aria-hidden]") || getComputedStyle(child).display === "none");
  return [...node.childNodes].map((child) => (isAside(child) ? "" : textOf(child))).join("");
}

function nameOf(control) {
  const label = control.matches("input, select, textarea") ? control.labels[0] : control;
  return control.getAttribute("aria-label") || (label && textOf(label).trim().replace(/\s+/g, " ")) || control.title;
}

function declared({ name, words, panel, path, runs, key, icon, suggested, ownName, before }) {
  const control = document.querySelector(path.at(-1));
  return {
    control,
    suggested,
    name: ownName ? nameOf(control) : name,
    words: `${name} ${words ?? ""} ${control?.matches("input, textarea") ? nameOf(control) : ""}`,
    place: panel && nameOf(tabOf(panel)),
    // It says what would be undone. It is not matched, or a character's name would find Undo.
    note: !panel && control.title,
    icon: icon ?? iconIn(tabOf(panel)),
    key: byId("wants-keys").checked && key,
    async choose() {
      if (runs) return document.querySelector(path[0])?.click();
      await before?.();
      await goTo(panel, path);
    },
  };
}

// Rows of lists and what people wrote are no commands, and a question is answered where it is asked.
const LEFT_OUT =
  "li, #log, .prose, .tray, .ask, .aim, .folder-picks, .icon-choices, #map-pins, #map-containers, #search, #find, #x-card, #more, [data-hide-panel], .careful > :not(summary), [hidden], [inert], :disabled, [readonly]";
// What removes something is not offered, or it would come up for the name of that thing.
const REMOVES = ".danger, [data-command]:has(> .icon.x)";
// These change only what this screen shows.
const HARMLESS = "[data-map-tool], [data-map-view]:not([data-map-view=show]), #story-size, .tabs *, [data-move-panel]";

/** A form counts once: by its fold if it has one, and otherwise by its first box. */
function standsForItself(control) {
  if (!control.form || control.type === "button") return true;
  return (
    !control.closest("details") && control === control.form.querySelector("input:not([type]), [type=search], textarea")
  );
}

// The strip of portraits is the Fight panel with these hidden.
const NOT_IN_STRIP = ".panel.fight > *, #tracker > *, #acting, #toolbar";

/** Whether it would show if its panel and its folds were open. */
function applies(control) {
  for (let box = control; box && !box.matches(".panel, #table"); box = box.parentElement) {
    if (getComputedStyle(box).display === "none" && !(isShown("portraits") && box.matches(NOT_IN_STRIP))) return false;
  }
  return true;
}

function fromControl(control) {
  const panel = panelOf(control);
  const fold = (control.matches("summary") ? control.parentElement.parentElement : control).closest("details");
  const around = [panel && tabOf(panel), fold?.querySelector("summary")];
  return {
    control,
    name: nameOf(control),
    place: [...new Set(around.filter(Boolean).map(nameOf))].join(" › "),
    icon: iconIn(control) ?? iconIn(around[0]),
    async choose() {
      if (!control.matches(HARMLESS)) return goTo(panel, [control]);
      if (control.matches(".tabs *")) return openPanel(control.dataset.go);
      if ((await reach(panel, [control])) && control.ariaPressed !== "true") control.click();
      if (panel === "map") byId("map-surface").focus();
    },
  };
}

export function openPanel(name) {
  showPanel(name, true);
  document.querySelector(`.panel.${name}`)?.focus();
}

const fromTab = (tab) => ({ ...fromControl(tab), place: _("Panel") });

/** A stat of the open sheet, which only its Stats tab is sure to show. */
const fromStat = (button) => ({
  ...fromControl(button),
  choose() {
    if (!applies(button)) document.querySelector('.sheet-tabs [value="stats"]')?.click();
    return goTo("sheets", [button]);
  },
});

export function commands() {
  const listed = [...all(".tabs [data-go]").map(fromTab), ...DECLARED.filter(isOffered).map(declared)];
  const taken = new Set(listed.map(({ control }) => control));
  const others = all("#table :is(summary, button, a[href], input:not([type=radio]), select, textarea)")
    .filter((control) => !taken.has(control) && !control.closest(LEFT_OUT) && !control.matches(REMOVES))
    .filter((control) => standsForItself(control) && applies(control))
    .map(fromControl)
    .filter(({ name }) => /\p{L}/u.test(name));
  const seen = new Set();
  const stats = all("#sheet .stats [name=stat]:enabled:not(.lucky)").map(fromStat);
  return [...listed, ...stats, ...others].filter(
    ({ name, place }) => !seen.has(name + place) && seen.add(name + place),
  );
}
