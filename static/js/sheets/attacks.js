// The attacks on a sheet. One tap makes one at whoever is ticked in the tracker, which a map's targets are too.
import { readForm, submit } from "../core/commands.js";
import { _ } from "../core/i18n.js";
import { refresh } from "../core/lazy/folds.js";
import { all, byId, listen, on, onRender, toast } from "../core/page.js";
import { characterOf, tickedTargets } from "./targets.js";

const foldOf = (element) => byId(`aim-${characterOf(element)}`);
/** The button of the attack that waits for a target. */
const waiting = (fold) => byId(fold.dataset.button);

/** Those of the sheet's choices that the attack takes, such as the difficulty. */
function picksFor(button) {
  const { picks = {} } = byId("checks") ? readForm(byId("checks")) : {};
  const taken = button.dataset.picks.split(" ");
  return Object.fromEntries(Object.entries(picks).filter(([name]) => taken.includes(name)));
}

/** A pick is for one roll. */
function resetPicks() {
  const radios = all("#checks [type=radio]");
  for (const radio of radios) radio.checked = radio.defaultChecked;
  radios[0]?.dispatchEvent(new Event("change", { bubbles: true }));
}

/** The tracker clears ticks at the turn's end if an element with `data-ticked` has used them. */
function sendAt(button, command, done) {
  submit(button, command, {
    done() {
      button.dataset.ticked = "targets";
      done?.();
    },
  });
}

/** No attack can be secret, so while the sheet says that rolls are, `proceed` waits for a yes. */
function inPublic(button, proceed) {
  if ((byId("check-visibility")?.value ?? "public") === "public") return proceed();
  toast(_("An attack cannot be secret. To roll in secret, tap its stat instead."), {
    key: "question",
    kind: "note",
    near: button,
    actions: [[_("Attack in public"), proceed], [_("Cancel")]],
  });
}

function attack(button, targets) {
  foldOf(button).open = false;
  button.focus();
  const command = { type: button.dataset.attack, character: characterOf(button), weapon: button.value };
  const picks = picksFor(button);
  inPublic(button, () => sendAt(button, { ...command, targets, picks }, resetPicks));
}

async function askForTarget(button) {
  const fold = foldOf(button);
  fold.open = !fold.open || fold.dataset.button !== button.id;
  if (!fold.open) return;
  fold.dataset.button = button.id;
  fold.firstElementChild.textContent = _("{weapon}: pick a target", {
    weapon: button.querySelector("bdi").textContent,
  });
  fold.firstElementChild.focus();
  await refresh(fold);
  fold.scrollIntoView({ block: "nearest" });
}

/** An area is aimed, so it needs the whole attack form. Picking the weapon there starts aiming on a map. */
async function openAttackForm(button) {
  const fold = byId(`act-${characterOf(button)}`);
  fold.open = true;
  await refresh(fold);
  const menu = fold.querySelector("[name=weapon]");
  fold.scrollIntoView({ block: "nearest" });
  if (!menu) return;
  const ticked = tickedTargets(button);
  for (const box of all("[data-tick]", fold)) box.checked = ticked.includes(box.value);
  menu.value = button.value;
  menu.focus();
  for (const type of ["input", "change"]) menu.dispatchEvent(new Event(type, { bubbles: true }));
}

const onTap = (selector, handle) => on("click", selector, (element, event) => event.detail < 2 && handle(element));

onTap("[data-attack]", (button) => {
  const targets = tickedTargets(button);
  if ("area" in button.dataset) inPublic(button, () => openAttackForm(button));
  else if (targets.length) attack(button, targets);
  else askForTarget(button);
});

onTap(".aim [data-target]", (target) => attack(waiting(foldOf(target)), [target.dataset.target]));

onTap(".aim [data-alone]", (button) => {
  const { dataset, value } = waiting(foldOf(button));
  const character = characterOf(button);
  const check = byId("checks") ? readForm(byId("checks")) : { type: "check", character };
  if (button.dataset.alone === "stat") return submit(button, { ...check, stat: dataset.stat }, { done: resetPicks });
  // An opponent's dice are a secret.
  const visibility = button.closest(".stat-block") && check.visibility !== "blind" ? "gm" : check.visibility;
  submit(button, { type: "roll", character, expression: `${dataset.damage} # ${value}`, visibility });
});

on("keydown", ".aim", (fold, event) => {
  if (event.key !== "Escape") return;
  fold.open = false;
  waiting(fold)?.focus();
});

onRender(() => {
  for (const fold of all(".aim[open]")) fold.open = Boolean(waiting(fold));
});

// The button that gives a power an attack is on a tab that shows no attacks.
listen("done:add_to_sheet", ({ command, element }) => {
  if (command.field !== "weapons" || !element.matches("button")) return;
  const name = element.dataset.label ?? command.key;
  const message = _("{name} now has an attack, on the sheet’s first tab. Change it under Gear.", { name });
  toast(message, { kind: "note" });
});

// A defined game's roll of damage. With nobody ticked, the button sends its own command, which is a plain roll.
function offerDamage(button, event) {
  const targets = tickedTargets(button);
  if (!targets.length || event.detail > 1) return;
  event.stopPropagation();
  sendAt(button, { type: button.dataset.command, ...JSON.parse(button.dataset.with), targets });
}
on("click", "button[data-offers]", offerDamage, { capture: true });
