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

/** What this tab keeps through a reload. With storage blocked or full, it keeps nothing. */
export const kept = {
  get(name) {
    try {
      return JSON.parse(sessionStorage.getItem(`${name}-${document.body.dataset.seat}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      sessionStorage.setItem(`${name}-${document.body.dataset.seat}`, JSON.stringify(value));
    } catch {
      // Nothing depends on it until the next reload.
    }
  },
};
