// With no scene shown, the map's code is loaded only if this tab had a private one open before a reload.
import { kept } from "../page.js";

if (kept.get("map")?.scene) import("../map/main.js");
