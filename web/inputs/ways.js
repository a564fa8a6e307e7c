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

// A whole table pasted into one count would be run together, so it goes where tables are read.
on("paste", ".counts input", (_, event) => {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  if (!pasted.trim().includes("\n")) return;
  event.preventDefault();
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
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  if (isLocked()) return;
  showWay("text");
  text.useFile(file);
});
