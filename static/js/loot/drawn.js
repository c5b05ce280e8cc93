// Making loot of a random table's result.
import { _ } from "../core/i18n.js";
import { all, create, listen, on } from "../core/page.js";

// Such a column describes the one before it: a ring that is worth 70 gold is not a ring and 70 gold.
const DESCRIBES =
  /worth|value|price|cost|weight|note|descr|effect|propert|detail|valor|wert|precio|prix|preis|preço|coût|custo|peso|poids|gewicht|nota|notiz|beschr|efect|effet|effekt|wirkung|efeito|propri|propied|eigenschaft|détail|detal|valeur/i;

function asList(cells) {
  // An empty line keeps a cell in lower case from being read as the rest of the line above.
  const onNewLine = (text) => (/^\p{Ll}/u.test(text) ? `\n\n${text}` : `\n${text}`);
  const parts = cells.map(({ column, text }, at) =>
    at && DESCRIBES.test(column) ? ` (${column}: ${text})` : onNewLine(text),
  );
  return parts.join("").trim();
}

function fill(fold) {
  const { cells, name } = JSON.parse(fold.dataset.drawn);
  fold.querySelector("textarea").value ||= asList(cells);
  for (const button of all(".as-container", fold)) {
    button.dataset.with = JSON.stringify({ type: "add_container", name: name || _("Treasure") });
  }
}
// A toggle does not bubble.
on("toggle", ".as-loot", fill, { capture: true });
for (const fold of all(".as-loot[open]")) fill(fold);

listen("done", ({ type, element }) => {
  const textContent =
    type === "add_container" ? _("It is in a secret container, under Loot.") : _("It is in the stash.");
  element.closest(".as-loot")?.replaceWith(create("p", { className: "hint", textContent }));
});
