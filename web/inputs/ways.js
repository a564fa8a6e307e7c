// The tabs that choose a way in. Each keeps what was typed into it.

import { ARROWS, all, byId, on } from "../dom.js";
import { turnTo } from "../explorer.js";
import { isLocked } from "../look.js";
import { shownWay } from "../project.js";
import * as four from "./four.js";
import * as grid from "./grid.js";
import * as lists from "./lists.js";
import * as text from "./text.js";

/** @type {Record<string, {read: () => Source, show: (source: Source) => void}>} */
const WAYS = { text, lists, four, grid };
const tabs = all("[data-way]");

/** @param {string} way */
function selectTab(way) {
  if (way === "grid") grid.drawGrid();
  for (const tab of tabs) {
    const chosen = tab.dataset.way === way;
    tab.ariaSelected = String(chosen);
    tab.tabIndex = chosen ? 0 : -1;
    byId(`way-${tab.dataset.way}`).hidden = !chosen;
  }
}

/** @param {string} way */
function showWay(way) {
  if (way === shownWay()) return;
  selectTab(way);
  turnTo(way, WAYS[way].read);
}

on("click", "[data-way]", ({ dataset }) => showWay(dataset.way ?? ""));

document.addEventListener("restored", (event) => {
  const { way, sources } = /** @type {CustomEvent<{way: string, sources: Record<string, Source>}>} */ (event).detail;
  for (const [name, source] of Object.entries(sources)) WAYS[name].show(source);
  selectTab(way);
});

on("keydown", "[data-way]", (tab, event) => {
  const next = tabs.at((tabs.indexOf(tab) + (ARROWS[event.key]?.[1] ?? 0)) % tabs.length);
  if (next === tab) return;
  next?.focus();
  next?.click();
});

// Several values pasted into one field would be run together. The grid spreads what fits it over its cells. Any other
// table goes where tables are read, and Undo brings back what was there.
on("paste", ".counts input[data-row], #way-four input", (field, event) => {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  if (!/[\n\t]/.test(pasted.trim())) return;
  event.preventDefault();
  if (field.dataset.row && grid.spread(field, pasted)) return;
  showWay("text");
  text.useText(pasted);
});

/** @param {DragEvent} event */
const carriesFiles = (event) => event.dataTransfer?.types.includes("Files") ?? false;

on("dragover", "html", (root, event) => {
  root.classList.toggle("dropping", carriesFiles(event));
  if (carriesFiles(event)) event.preventDefault();
});
on("dragleave", "html", (root) => root.classList.remove("dropping"));
on("drop", "html", (root, event) => {
  root.classList.remove("dropping");
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  if (isLocked()) return;
  showWay("text");
  text.useFiles(files);
});
