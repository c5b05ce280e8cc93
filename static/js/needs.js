// Code that only some evenings use is loaded when an element with `data-needs` first names it.
import { onRender } from "./page.js";

onRender(() => {
  for (const element of document.querySelectorAll("[data-needs]")) import(`./${element.dataset.needs}.js`);
});
