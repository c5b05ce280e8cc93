// Helpers for the table page: elements, events, storage, toasts and modules on demand.

export const isDisplay = document.body.matches(".display");
export const byId = (id) => document.getElementById(id);
/** @type {(selector: string, root?: ParentNode) => PageElement[]} */
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
/** @type {Create} */
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Leaves equal text alone, or a screen reader would repeat it. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {Emit} */
export const emit = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
/** @type {Listen} */
export const listen = (type, handle) =>
  document.addEventListener(type, (/** @type {any} */ event) => handle(event.detail));

/** Listens on the document, since the server can replace any element. @type {On} */
export function on(type, selector, handle, options) {
  const delegate = (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  };
  document.addEventListener(type, delegate, options);
}

/** Runs now, and whenever the server has changed the page. */
export function onRender(handle) {
  handle();
  document.addEventListener("htmx:finally:swap", handle);
}

const [navigation] = performance.getEntriesByType("navigation");
const skew = Number(document.body.dataset.now) * 1000 - (performance.timeOrigin + navigation.responseStart);
/** Whole seconds until a time on the server's clock, or 0. */
export const secondsUntil = (time) => Math.max(0, Math.ceil(time - (Date.now() + skew) / 1000));
export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** JSON values by name. Blocked or full storage keeps nothing. */
function storage(area, owner) {
  const attempt = (use) => {
    try {
      return use(window[area]);
    } catch {
      return null;
    }
  };
  const matching = (items, prefix) => Object.keys(items).filter((key) => key.startsWith(prefix) && key.endsWith(owner));
  return {
    get: (name) => attempt((items) => JSON.parse(items.getItem(`${name}-${owner}`))),
    set: (name, value) => attempt((items) => items.setItem(`${name}-${owner}`, JSON.stringify(value))),
    remove: (name) => attempt((items) => items.removeItem(`${name}-${owner}`)),
    startingWith: (prefix) => attempt((items) => matching(items, prefix).map((key) => JSON.parse(items[key]))) ?? [],
  };
}

export const tabStorage = storage("sessionStorage", document.body.dataset.seat);
/** Like `tabStorage`, but its keys name no seat. */
export const anonymousStorage = storage("sessionStorage", document.body.dataset.page);
/** Outlasts the tab, and is shared with the seat's other tabs. */
export const seatStorage = storage("localStorage", document.body.dataset.seat);

const TOAST_MS = 8000;

/** @type {(content: ToastContent, options?: ToastOptions) => void} */
export function toast(content, { key = content, actions, kind = "problem", near } = {}) {
  dismiss(key);
  const box = create("div", { className: `toast ${kind}`, key });
  box.appendChild(create("div")).append(...[content].flat());
  // The focus goes from a button to the last, harmless answer, and back again.
  const opener = actions && near?.matches("button, [type=radio]") ? near : null;
  for (const [textContent, action] of actions ?? []) {
    const onclick = () => {
      opener?.focus();
      box.remove();
      action?.();
    };
    box.append(create("button", { textContent, className: "small", onclick }));
  }
  if (!actions) {
    box.onclick = () => box.remove();
    setTimeout(() => box.remove(), TOAST_MS);
  }
  // A log entry's preview has been announced already.
  if (kind === "glimpse") box.ariaHidden = "true";
  byId("toasts").append(box);
  if (near?.offsetParent) placeToast(box, near);
  else box.scrollIntoView({ block: "nearest" });
  if (opener) all("button", box).at(-1)?.focus();
}

/** Under the element if there is room, or else over it, but never on the header, where the X-Card is. */
function placeToast(box, near) {
  box.classList.add("near");
  box.near = near;
  const { left, top, bottom } = near.getBoundingClientRect();
  const floor = byId("table").getBoundingClientRect().bottom - box.offsetHeight;
  const y = bottom + 70 < floor ? bottom + 6 : top - box.offsetHeight - 6;
  box.style.top = `${Math.max(byId("play").getBoundingClientRect().top, Math.min(y, floor))}px`;
  box.style.left = `${Math.max(8, Math.min(left, innerWidth - box.offsetWidth - 8))}px`;
}

// A toast goes once the element beside it is edited or out of sight.
function removeStaleToasts(edited) {
  for (const box of all(".toast.near:not(:has(button))")) {
    if (box.near.contains(edited) || !box.near.offsetParent) box.remove();
  }
}
on("input", "*", removeStaleToasts);
listen("panel", removeStaleToasts);

export function dismiss(key) {
  for (const box of all("#toasts > *")) if (box.key === key) box.remove();
}

const loading = new Map();
const loaded = new Set();

/** Loads static/js/`name`.js. If that fails, the next call tries again. */
export function load(name) {
  const start = () => import(`../${name}.js`).then(() => loaded.add(name));
  if (!loading.has(name)) {
    loading.set(
      name,
      start().catch(() => loading.delete(name)),
    );
  }
  return loading.get(name);
}

onRender(() => {
  for (const element of all("[data-needs]")) load(element.dataset.needs);
});

// On a slow line a control can be used before its module has loaded. The event is then held and repeated.
async function holdEvent(element, event) {
  const needs = element.dataset.needs ?? element.dataset.onUse;
  if (loaded.has(needs)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // Its form waits too, or a roll would be sent without the die that was just tapped.
  const form = element.form?.matches(":not([data-needs])") && element.form;
  if (form) form.dataset.needs = needs;
  await load(needs);
  if (form) delete form.dataset.needs;
  if (loaded.has(needs)) event.target.dispatchEvent(new event.constructor(event.type, event));
}
on("change", "[data-needs]", holdEvent, { capture: true });
on("submit", "[data-needs]", holdEvent, { capture: true });
on("click", "button:is([data-needs], [data-on-use])", holdEvent, { capture: true });

// A module that only adds to a control waits until the control is first used.
for (const type of ["focusin", "pointerdown"]) on(type, "[data-on-use]", (element) => load(element.dataset.onUse));
on("focusin", "[data-filter]", () => load("core/lazy/filters"));
on("toggle", "[data-fetch][open]", () => load("core/lazy/folds"), { capture: true });
if (!CSS.supports("field-sizing", "content")) load("core/lazy/growing");
