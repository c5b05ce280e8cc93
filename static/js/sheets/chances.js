// The chances on a sheet's roll buttons. The server writes those for the usual options.
import { all, listen, on, onRender, setText } from "../core/page.js";

/** Each stat lists a chance for every combination of the options above it. This shows the one that is picked. */
function showChances() {
  let index = 0;
  for (const group of all("#checks [role=radiogroup]")) {
    const options = all("input", group);
    index = index * options.length + options.findIndex((option) => option.checked);
  }
  for (const chance of all("[data-chances]")) setText(chance, chance.dataset.chances.split(" ")[index]);
}
on("change", "#checks", showChances);
listen("done:check", showChances);
onRender(showChances);
