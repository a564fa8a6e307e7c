// Dragging on a chart, or pressing arrow keys there, moves the threshold to one of the stops that Python listed.

import { gestureOn } from "./controls.js";
import { ARROWS, on } from "./dom.js";
import { change } from "./explorer.js";

const TAP_PIXELS = 10;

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

/** A touch that may yet turn out to be a scroll. @type {PointerEvent | undefined} */
let undecidedTouch;

/** @param {PointerEvent} event */
function isDragOrTap({ type, clientX, clientY }) {
  if (!undecidedTouch) return true;
  const across = Math.abs(clientX - undecidedTouch.clientX);
  const down = Math.abs(clientY - undecidedTouch.clientY);
  if (type === "pointerup") return Math.hypot(across, down) < TAP_PIXELS;
  return across >= TAP_PIXELS && across > 2 * down;
}

on("pointerdown", "[data-stops]", (chart, event) => {
  chart.setPointerCapture(event.pointerId);
  undecidedTouch = event.pointerType === "touch" ? event : undefined;
  if (!undecidedTouch) moveToPointer(chart, event);
});
for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
  on(type, "[data-stops]", (chart, event) => {
    if (!chart.hasPointerCapture(event.pointerId) || !isDragOrTap(event)) return;
    undecidedTouch = undefined;
    moveToPointer(chart, event);
  });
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
