// Puts Python's HTML into the page, keeping focus and scroll.

import { Idiomorph } from "idiomorph";
import { all, byId } from "./dom.js";
import { applyLook } from "./look.js";

const FIELDS = "input, select, option";
/** A quick answer is not worth dimming for, which costs a repaint of everything. */
const DIM_AFTER_MS = 250;

const report = byId("report");
const regions = all("[data-region]");
/** @type {Map<HTMLElement, string>} */
const shown = new Map();
/** Whether what is drawn is an example's, and that example is still the input. */
let showsExample = true;
let dimming = 0;

/** @param {boolean} busy */
function setBusy(busy) {
  const dim = () => {
    for (const element of [report, byId("reading")]) element.classList.toggle("outdated", busy);
  };
  report.ariaBusy = String(busy);
  if (busy) dimming ||= window.setTimeout(dim, DIM_AFTER_MS);
  else {
    clearTimeout(dimming);
    dimming = 0;
    dim();
  }
}

/**
 * Equal HTML can still differ in what a field holds.
 * @param {Node} old
 * @param {Node} next
 */
const mayDiffer = (old, next) =>
  !old.isEqualNode(next) || (old instanceof Element && (old.matches(FIELDS) || old.querySelector(FIELDS) !== null));

/**
 * @param {HTMLElement} region
 * @param {string | undefined} html
 * @param {boolean} followsLater
 */
function patch(region, html, followsLater) {
  const part = region.closest(".part");
  if (part instanceof HTMLElement) part.hidden = html === undefined && !followsLater;
  // A section in view that follows later stays, dimmed, so that the page does not jump.
  const waits = followsLater && !region.closest("details:not([open])");
  region.ariaBusy = waits ? "true" : null;
  if (waits || shown.get(region) === (html || "")) return;
  shown.set(region, html || "");
  if (!html) return region.replaceChildren();
  Idiomorph.morph(region, html, {
    morphStyle: "innerHTML",
    ignoreActiveValue: document.activeElement?.matches("input:not([type=radio],[type=checkbox])"),
    callbacks: {
      beforeNodeMorphed: mayDiffer,
      // What is unfolded is the user's business.
      beforeAttributeUpdated: (name, _, change) => name !== "open" || change !== "remove",
    },
  });
}

/** @param {string} query */
function showInAddress(query) {
  if (query === location.search.slice(1)) return;
  try {
    history.replaceState(null, "", query ? `?${query}` : location.pathname);
  } catch {
    // Browsers refuse this in a sandbox, and when it is done too often during a drag.
  }
}

/**
 * @param {Drawing} drawing
 * @param {boolean} current whether nothing has changed since it was asked for
 */
export function draw(drawing, current) {
  const settled = !drawing.again;
  for (const region of regions) {
    const name = region.dataset.region ?? "";
    patch(region, drawing.regions[name], drawing.later.includes(name));
  }
  if (drawing.n === null) delete report.dataset.n;
  else report.dataset.n = String(drawing.n);
  if (current) applyLook(drawing.query);
  document.dispatchEvent(new CustomEvent("drawn", { detail: drawing }));
  if (!current) return;
  setBusy(false);
  report.toggleAttribute("data-settled", settled);
  showInAddress(drawing.query);
  const verdict = report.querySelector(".verdict")?.textContent ?? "";
  if (settled) document.dispatchEvent(new Event("settled"));
  if (settled && !showsExample && byId("announcer").textContent !== verdict) byId("announcer").textContent = verdict;
}

/** @param {Drawing} [drawing] the input's report as the site builder drew it, if the input is an example */
export function inputChanged(drawing) {
  showsExample = Boolean(drawing);
  if (drawing) draw(drawing, false);
}

export function markBusy() {
  setBusy(true);
  report.removeAttribute("data-settled");
}

/** No answer is coming, so results for earlier input must not stay as if they were for this. */
export function withdraw() {
  if (!showsExample && report.ariaBusy === "true") {
    for (const region of regions) patch(region, undefined, false);
    delete report.dataset.n;
  }
  setBusy(false);
}
