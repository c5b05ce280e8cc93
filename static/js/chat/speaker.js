// Who this seat speaks and rolls as: the picker, and the line above the message box that says so.
import { hueClasses, iconUrl } from "../characters/faces.js";
import { _ } from "../core/i18n.js";
import { all, byId, create, listen, on, onRender, seatStorage, toast } from "../core/page.js";
import { isComposing, isTouch } from "../core/typing.js";
import { lookUp } from "./look-up.js";

const MANY = 8;
const NARRATOR = { narrator: true, name: _("Narrator") };
const picker = byId("speakers");
const summary = picker.querySelector("summary");
const ownIcon = summary.firstElementChild;
const search = create("input", { type: "search", maxLength: 100, autocomplete: "off", enterKeyHint: "done" });
const choices = create("ul");
const banner = create("div", { id: "speaking", hidden: true });
picker.appendChild(create("div", { className: "above" })).append(choices, search);
byId("chat-notes").prepend(banner);

/** Null for the person themselves. Otherwise a character, with its `id`; the narrator; or only a `name`. */
export let speaker = seatStorage.get("speaker");
export const isGm = () => "gm" in byId("chat").dataset;

function face(who) {
  const look = who?.npc ? (who.ally ? "ally" : "foe") : hueClasses(who?.colour);
  const disc = create("span", { className: `face ${look}`, ariaHidden: "true" });
  if (!who || who.narrator) disc.append(create("i", { className: `icon ${who ? "book-open" : "users"}` }));
  else if (who.icon) disc.append(create("img", { src: iconUrl(who.icon), alt: "" }));
  else disc.append([...who.name][0].toUpperCase());
  if (who?.portrait) {
    const src = `${document.body.dataset.api}/characters/${who.id}/portrait/${who.portrait}`;
    const image = disc.appendChild(create("img", { src, alt: "", className: "photo" }));
    image.onerror = () => image.remove();
  }
  return disc;
}

function fields() {
  if (!speaker) return {};
  if (speaker.id) return { character: speaker.id };
  return speaker.narrator ? { narrator: true } : { name: speaker.name };
}

/** Who a sent command was said as. It is undefined for a character that is no longer picked. */
export function speakerOf(command) {
  const { character, narrator, name } = command;
  if (character) return speaker?.id === character ? speaker : undefined;
  return narrator ? NARRATOR : name ? { name } : null;
}

export function speakAs(who) {
  setSpeaker(who);
  checkSpeaker();
}

function fillForms() {
  // The server keeps no list of the names that have no sheet, and needs one to tell where a name after /as ends.
  const recent = /[/／\\＼]\s*(as|ａｓ)/i.test(byId("message").value) ? { recent_names: recentNames() } : {};
  byId("chat").dataset.with = JSON.stringify({ ...fields(), ...recent });
  byId("dice").dataset.with = JSON.stringify({ character: speaker?.id });
}

function showSpeaker() {
  fillForms();
  const label = speaker ? _("Speaking as {name}", { name: speaker.name }) : _("Speak as");
  summary.ariaLabel = summary.title = label;
  summary.replaceChildren(speaker ? face(speaker) : ownIcon);
  banner.hidden = !speaker;
  const words = create("p");
  words.append(create("b", { textContent: label }));
  banner.replaceChildren(words);
  if (speaker?.named === false) {
    words.append(create("small", { textContent: _("Not met: shown as “Someone”") }));
    const show = create("button", { type: "button", className: "small", textContent: _("Introduce") });
    show.title = _("Show this character to the players");
    show.dataset.command = "set_exposure";
    show.dataset.with = JSON.stringify({ character: speaker.id, exposure: "shown" });
    if (isGm()) banner.append(show);
  }
  const stop = create("button", { type: "button", className: "plain", ariaLabel: _("Speak as yourself") });
  stop.append(create("i", { className: "icon x" }));
  stop.onclick = () => pick(null);
  banner.append(stop);
}

function setSpeaker(who) {
  speaker = who;
  seatStorage.set("speaker", who);
  showSpeaker();
}

function pick(who) {
  setSpeaker(who);
  picker.open = false;
  // On a phone, the keyboard would cover the story.
  (isTouch() ? summary : byId("message")).focus();
}

function choice(who, note) {
  const button = create("button", { type: "button", className: "plain", onclick: () => pick(who) });
  button.append(face(who), create("bdi", { textContent: who?.name ?? _("Yourself") }));
  if (note) button.append(" ", create("small", { textContent: note }));
  if ((who?.id ?? who?.name) === (speaker?.id ?? speaker?.name)) button.ariaCurrent = "true";
  const item = create("li");
  item.append(button);
  return item;
}

/** Names with no sheet that the GM has spoken under, newest first. */
export const recentNames = () => (isGm() && seatStorage.get("speaker-names")) || [];

on("submit", "#chat", fillForms, { capture: true });
listen("done:say", ({ command, reply }) => {
  const name = reply.name ?? command.name;
  if (name) seatStorage.set("speaker-names", [...new Set([name, ...recentNames()])].slice(0, MANY));
});

async function listChoices() {
  const typed = search.value.trim();
  const found = await lookUp("speakers", { q: typed });
  if (typed !== search.value.trim()) return;
  const has = (name) => name.toLowerCase().includes(typed.toLowerCase());
  const others = isGm() ? [NARRATOR, ...recentNames().map((name) => ({ name }))].filter(({ name }) => has(name)) : [];
  const listed = [...others, ...(found ?? [])];
  const note = (who) => (who.named === false ? _("not met by all") : !who.id && !who.narrator && _("no sheet"));
  // Without the server's answer, the typed name could be a hidden character's.
  if (found && isGm() && typed && !listed.some(({ name }) => name.toLowerCase() === typed.toLowerCase())) {
    listed.push({ name: typed });
  }
  choices.replaceChildren(...(typed ? [] : [choice(null)]), ...listed.map((who) => choice(who, note(who))));
  const hint = found
    ? !listed.length && _("You play no such character. Take one under Sheets.")
    : _("The server is not answering.");
  if (hint) choices.append(create("li", { className: "hint", textContent: hint }));
  if (!typed) search.hidden = !isGm() && listed.length < MANY;
}

function openPicker() {
  if (!picker.open) return;
  search.value = "";
  search.hidden = !isGm();
  search.ariaLabel = isGm() ? _("Find a character, or type any name") : _("Find a character");
  search.placeholder = isGm() ? _("Find or type a name") : _("Find a character");
  choices.replaceChildren();
  if (!isTouch()) search.focus();
  listChoices();
}
picker.addEventListener("toggle", openPicker);
search.oninput = listChoices;
for (const type of ["pointerdown", "focusin"]) {
  on(type, "*", (element) => {
    // Safari gives a pressed button's focus to the panel around it.
    if (!picker.contains(element) && !(type === "focusin" && element.matches(".panel"))) picker.open = false;
  });
}

picker.onkeydown = async (event) => {
  if (!picker.open || isComposing(event)) return;
  const stops = all("button, input:not([hidden])", picker);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    stops.at((stops.indexOf(/** @type {any} */ (event.target)) + step) % stops.length)?.focus();
  } else if (event.key === "Escape") {
    event.stopPropagation();
    picker.open = false;
    summary.focus();
  } else if (event.key === "Enter" && event.target === search) {
    event.preventDefault();
    await listChoices();
    if (search.value.trim()) choices.querySelector("button")?.click();
  }
};

/** Follows a new name, portrait or meeting. A speaker who is gone stays while a line is being written, so that the
 * server refuses it, and it is not said in another voice. */
async function checkSpeaker(refused = false) {
  const checked = speaker;
  if (!checked) return;
  const found = checked.id ? await lookUp("speakers", { character: checked.id }) : isGm() ? [checked] : [];
  if (!found || speaker !== checked) return;
  if (found.length) {
    if (JSON.stringify(found[0]) !== JSON.stringify(checked)) setSpeaker(found[0]);
  } else if (refused || !byId("message").value) {
    setSpeaker(null);
    toast(_("You can no longer speak as {name}, so you now speak as yourself.", { name: checked.name }));
  }
}
on("focusin", "#message", () => checkSpeaker());
listen("outbox:refused", ({ command }) => ["say", "roll"].includes(command.type) && checkSpeaker(true));
listen("done:set_exposure", () => checkSpeaker());

let listedAs;
showSpeaker();
openPicker();
onRender(() => {
  fillForms();
  const now = `${isGm()} ${speaker?.id && byId(`character-${speaker.id}`)?.textContent}`;
  if (now !== listedAs) checkSpeaker();
  listedAs = now;
});
