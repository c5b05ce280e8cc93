// Listening by delegation, since the server replaces parts of the page at any time.

export const byId = (id) => document.getElementById(id);

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** Run now, and whenever the server has changed the page. */
export function onRender(handle) {
  handle();
  document.addEventListener("htmx:finally:swap", handle);
}

export function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  return control.value === "" && "optional" in control.dataset ? null : control.value;
}

const [arrival] = performance.getEntriesByType("navigation");
const skew = document.body.dataset.now * 1000 - (performance.timeOrigin + arrival.responseStart);
/** Whole seconds until a time on the server's clock, or 0. */
export const secondsUntil = (time) => Math.max(0, Math.ceil(time - (Date.now() + skew) / 1000));
export const minutesAndSeconds = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** JSON values by name. With storage blocked or full, it keeps nothing. */
function storage(area, owner) {
  const attempt = (use) => {
    try {
      return use(window[area]);
    } catch {
      return null;
    }
  };
  return {
    get: (name) => attempt((items) => JSON.parse(items.getItem(`${name}-${owner}`))),
    set: (name, value) => attempt((items) => items.setItem(`${name}-${owner}`, JSON.stringify(value))),
    remove: (name) => attempt((items) => items.removeItem(`${name}-${owner}`)),
    startingWith: (prefix) =>
      attempt((items) => Object.keys(items).filter((key) => key.startsWith(prefix) && key.endsWith(owner)).map((key) => JSON.parse(items[key]))) ?? [],
  };
}

/** What this tab keeps through a reload. */
export const kept = storage("sessionStorage", document.body.dataset.seat);
/** The same for what may be anonymous, which is never stored under a seat. */
export const keptUnsigned = storage("sessionStorage", document.body.dataset.page);
/** What outlasts the tab, and is shared with the seat's other tabs. */
export const keptInBrowser = storage("localStorage", document.body.dataset.seat);

export const due = () => ({ turn: "Your turn", initiative: "Roll initiative", next: "On deck" })[byId("turn").dataset.due] ?? "";
