// Takes a person to a control, which may be in a shut panel or fold, or not fetched yet.
import { _ } from "../core/i18n.js";
import { all, byId, toast } from "../core/page.js";
import { showPanel } from "../core/screen.js";

const TIMEOUT_MS = 10_000;
const GAP_PX = 8;
/** Counts the calls of `reach`, of which only the latest goes on waiting. */
let latestWait = 0;

/** Stops waiting for a control, since the person has turned to something else. */
export const cancelWait = () => ++latestWait;

/** The name by which `showPanel` knows the panel that an element is in. */
export const panelOf = (element) =>
  [...(element.closest(".panel")?.classList ?? [])].find((name) => byId(`tab-${name}`));

/** Opens the folds around a control, and a summary's own. Returns whether the control is then on the screen. */
function unfold(control) {
  for (let fold = control.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  return control.getClientRects().length > 0;
}

/** `path` has the selectors of the folds that must be fetched on the way, and last the control's. Elements do too.
 * Returns the control, or null if it did not come. */
export async function reach(panel, path) {
  const [wait, deadline] = [++latestWait, Date.now() + TIMEOUT_MS];
  if (panel) showPanel(panel, true);
  let control = null;
  for (const step of path) {
    const look = () => (typeof step === "string" ? document.querySelector(step) : step);
    for (control = look(); !control || !unfold(control); control = look()) {
      if (Date.now() > deadline || control === step) {
        toast(_("That is not on the page just now."));
        return null;
      }
      await new Promise((resolve) => setTimeout(resolve, 30));
      if (wait !== latestWait) return null;
    }
    control.scrollIntoView({ block: "nearest" });
  }
  return control;
}

/** The turn's controls stay at the top of the Fight panel, over whatever is scrolled there. */
function uncover(control) {
  const panel = control.closest(".panel.fight");
  if (!panel || control.closest(".pinned")) return;
  const bottoms = all(".pinned, #round", panel).map((box) => box.getBoundingClientRect().bottom);
  const covered = Math.max(...bottoms) + GAP_PX - control.getBoundingClientRect().top;
  if (covered > 0) panel.scrollBy(0, -covered);
}

/** Focuses the control, and with `text` types that into it. Returns the control, if it came. */
export async function goTo(panel, path, text) {
  const control = await reach(panel, path);
  if (!control) return null;
  if (control.tabIndex < 0 && !control.matches("summary")) control.tabIndex = -1;
  control.focus({ focusVisible: true });
  // A fold's content is below its summary.
  if (control.matches("summary")) control.scrollIntoView({ block: "start" });
  uncover(control);
  if (text === undefined) return control;
  control.value = text;
  control.dispatchEvent(new Event("input", { bubbles: true }));
  return control;
}
