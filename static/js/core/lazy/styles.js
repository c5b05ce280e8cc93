// The style sheets that lazily loaded modules bring with them.
import { create } from "../page.js";

/** Adds `static/css/NAME.css` to the page. The promise is kept once it has loaded or failed. */
export function loadStyle(name) {
  const href = new URL(`../../../css/${name}.css`, import.meta.url).href;
  return new Promise((done) =>
    document.head.append(create("link", { rel: "stylesheet", href, onload: done, onerror: done })),
  );
}
