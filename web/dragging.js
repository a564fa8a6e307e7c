// Dragging on a chart, or pressing arrow keys there, moves the threshold to one of the stops that Python listed.

import { gestureOn } from "./controls.js";
import { ARROWS, on } from "./dom.js";
import { change } from "./explorer.js";

/** @param {Element} chart */
function stopsOf(chart) {
  return (chart.getAttribute("data-stops") ?? "").split(" ").map((stop) => {
    const [x, y, threshold] = stop.split(",");
    return { x: Number(x), y: y === "" ? undefined : Number(y), threshold };
  });
}

/** @param {string} threshold */
const move = (threshold) => change({ threshold }, gestureOn("threshold"));

/**
 * @param {Element} chart
 * @param {PointerEvent} event
 */
function moveToPointer(chart, event) {
  const toChart = /** @type {SVGSVGElement} */ (chart).getScreenCTM()?.inverse();
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(toChart);
  const distances = stopsOf(chart).map(({ x, y = pointer.y }) => Math.hypot(x - pointer.x, y - pointer.y));
  move(stopsOf(chart)[distances.indexOf(Math.min(...distances))].threshold);
}

on("pointerdown", "[data-stops]", (chart, event) => {
  chart.setPointerCapture(event.pointerId);
  // A touch may be the start of a scroll, so it moves the threshold only once it turns out to be a drag or a tap.
  if (event.pointerType !== "touch") moveToPointer(chart, event);
});
for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
  on(type, "[data-stops]", (chart, event) => chart.hasPointerCapture(event.pointerId) && moveToPointer(chart, event));
}

on("keydown", "[data-stops]", (chart, event) => {
  const [down, right] = ARROWS[event.key] ?? [0, 0];
  if (!down && !right) return;
  event.preventDefault();
  const [direction, now] = [right - down, Number(chart.ariaValueNow)];
  const thresholds = stopsOf(chart).map(({ threshold }) => direction * Number(threshold));
  const next = direction * Math.min(...thresholds.filter((threshold) => threshold > direction * now));
  if (!Number.isFinite(next)) return;
  chart.ariaValueNow = String(next);
  move(String(next));
});
