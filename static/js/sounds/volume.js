// A listener's own volume and mute. The controls look the same whether or not anything is heard, so that they cannot
// show who has tapped the X-Card.
import { _ } from "../core/i18n.js";
import { loadStyle } from "../core/lazy/styles.js";
import { byId, create, emit, on, seatStorage } from "../core/page.js";
import { context, gainOf, master } from "./output.js";

const KEY = "volume";
let chosen = { level: 100, muted: false };

const slider = create("input", { type: "range", min: "0", max: "100", step: "5" });
const mute = create("input", { type: "checkbox" });
const summary = create("summary", { ariaLabel: _("Volume and mute"), title: _("Volume and mute") });
const menu = create("details");
const card = create("div", { className: "card" });
summary.append(create("i", { className: "icon volume" }));
card.appendChild(create("label")).append(_("Your volume"), slider);
card.appendChild(create("label", { className: "check" })).append(mute, _("Mute"));
menu.append(summary, card);

loadStyle("volume").then(() => byId("volume").append(menu));

export const isMuted = () => chosen.muted || !chosen.level;

function show() {
  [slider.value, mute.checked] = [String(chosen.level), chosen.muted];
  menu.classList.toggle("muted", isMuted());
  master.gain.setTargetAtTime(gainOf(chosen.level), context.currentTime, 0.02);
  emit("sound:volume");
}

function recall() {
  chosen = seatStorage.get(KEY) ?? chosen;
  show();
}

menu.oninput = ({ target }) => {
  chosen = { level: slider.valueAsNumber, muted: target === mute && mute.checked };
  seatStorage.set(KEY, chosen);
  show();
};
menu.onkeydown = ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  summary.focus();
};
on("pointerdown", "*", (element) => (menu.open &&= menu.contains(element)));
// Another tab of this seat may have changed it.
addEventListener("storage", ({ key }) => key?.startsWith(KEY) && recall());
recall();
master.gain.value = gainOf(chosen.level);
