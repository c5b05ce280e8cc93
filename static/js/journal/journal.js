// The journal panel: the list of pages or one open page, fetched again whenever the server's stamp changes.
import { byId, kept, on, onRender } from "../page.js";
import { toast } from "../toasts.js";
import { draftOf } from "./draft.js";
import { catchUp, edit, editing } from "./editor.js";
import "./pictures.js";
import { follower, morph, onTabAway, openPage } from "./prose.js";
import { layOut, read } from "./reader.js";

const base = `${document.body.dataset.page}/journal/pages`;
const inView = () => byId("journal").offsetParent !== null;
const narrow = () => (byId("widen-page").ariaPressed = "false");
let open = null;
let stamp = null;
let every = false;

const list = follower(
  () => !open && `${base}?${new URLSearchParams({ q: byId("page-search").value, every })}`,
  (html) => html !== null && morph(byId("pages"), html),
);

function refresh() {
  stamp = byId("journal").dataset.stamp;
  for (const follow of [list, layOut, catchUp]) follow();
}

function show({ page = null, editing: writing, caret }) {
  const [left, draft] = [open, page && draftOf(page)];
  open = page;
  [byId("shelf").hidden, byId("lectern").hidden] = [Boolean(page), !page];
  if (page !== left && !writing) draft?.retry();
  read(writing ? null : draft);
  if (page !== left) byId("journal").closest(".panel").scrollTop = 0;
  if (page && !writing) byId("open-page").focus({ preventScroll: true });
  if (!page && left) byId(`page-${left}`)?.firstElementChild.focus();
  edit(writing ? draft : null, caret);
  refresh();
}

// A hidden panel fetches nothing, and catches up when it is next seen.
const keepUp = () => stamp !== byId("journal").dataset.stamp && inView() && refresh();

show(kept.get("page") ?? {});
onRender(keepUp);
document.addEventListener("panel", keepUp);
document.addEventListener("page", ({ detail }) => show(detail));
addEventListener("pagehide", () => {
  const { selectionStart, selectionEnd } = byId("page-text");
  if (editing()) kept.set("page", { page: open, editing: true, caret: [selectionStart, selectionEnd] });
});

on("click", "[data-open-page]", (button) => openPage(button.dataset.openPage));
on("click", "#close-page", () => openPage(null));
on("click", "#edit-page", () => openPage(open, true));
on("click", "#stop-editing", () => openPage(open));
on("click", "#widen-page", (button) => (button.ariaPressed = String(button.ariaPressed !== "true")));
onTabAway("#lectern", narrow);
on("input", "#page-search", list);
on("click", "[data-every-page]", () => {
  every = true;
  list();
});

function after(type, handle) {
  document.addEventListener(`done:${type}`, ({ detail }) => handle(detail));
}

after("add_page", ({ reply }) => openPage(reply.page_id, true));
after("show_page", narrow);
after("erase_page", () => openPage(null));
after("delete_page", () => {
  openPage(null);
  toast("The page is in its owner’s bin, at the end of their journal, where it can be restored.", { kind: "note" });
});
for (const type of ["share_page", "edit_beat"]) after(type, ({ element }) => element.closest("details")?.removeAttribute("open"));
