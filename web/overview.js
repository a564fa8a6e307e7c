// Zooming, panning and pointing on the many-class canvas.

import { ARROWS, byId, on } from "./dom.js";
import { ask, change } from "./explorer.js";
import { frame, paint } from "./overview-painter.js";

const FEWEST_SHOWN = 10;
const SNAP_PIXELS = 4;

/** @type {import("./overview-painter.js").Scene} */
const scene = { labels: [], axes: [], cells: new Uint16Array(), found: [], span: 0, top: 0, left: 0 };
const canvas = () => byId("overview", HTMLCanvasElement);
/** Each class's identity. @type {string[]} */
let ids = [];
let isTransposed = false;
let packed = "";
let dragged = 0;
let asking = false;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function repaint() {
  if (!canvas()) return;
  const size = scene.labels.length;
  scene.span = clamp(scene.span, FEWEST_SHOWN, size);
  scene.top = clamp(scene.top, 0, size - scene.span);
  scene.left = clamp(scene.left, 0, size - scene.span);
  canvas().classList.toggle("zoomed", scene.span < size);
  paint(canvas(), scene);
}

/** Keeps the cursor, or else the middle, where it is. @param {number} factor 0 for the whole matrix */
function zoom(factor) {
  const [row, column] = scene.cursor ?? [scene.top + scene.span / 2, scene.left + scene.span / 2];
  const span = clamp(scene.span / factor, FEWEST_SHOWN, scene.labels.length);
  scene.top = row - ((row - scene.top) * span) / scene.span;
  scene.left = column - ((column - scene.left) * span) / scene.span;
  scene.span = span;
  repaint();
}

/** Python words the read-out. Only the latest place is asked about. */
async function readOut() {
  if (asking || !scene.cursor || byId("report").ariaBusy === "true") return;
  const asked = scene.cursor;
  asking = true;
  const { words = "" } = await ask({ type: "cell", row: asked[0], column: asked[1] }).catch(() => ({}));
  asking = false;
  if (asked !== scene.cursor) readOut();
  else document.querySelector("#matrix .legend .readout")?.replaceChildren(words);
}

/** @type {(row: number, column: number) => void} */
function point(row, column) {
  const last = scene.labels.length - 1;
  scene.cursor = [clamp(row, 0, last), clamp(column, 0, last)];
  repaint();
  readOut();
}

/** Where cells are smaller than the pointer, the strongest one near it is meant. @param {MouseEvent} event */
function pointAt(event) {
  const { margin, step } = frame(canvas(), scene);
  const row = Math.floor(scene.top + (event.offsetY - margin) / step);
  const column = Math.floor(scene.left + (event.offsetX - margin) / step);
  const [reach, { cells }] = [Math.floor(SNAP_PIXELS / step), scene];
  for (let at = cells.length - 3; reach && at >= 0; at -= 3) {
    if (Math.abs(cells[at] - row) <= reach && Math.abs(cells[at + 1] - column) <= reach) {
      return point(cells[at], cells[at + 1]);
    }
  }
  point(row, column);
}

function choose() {
  if (!scene.cursor) return;
  const [down, across] = scene.cursor.map((at) => ids[at]);
  change({ cell: [isTransposed ? [across, down] : [down, across]], page: "" });
}

document.addEventListener("drawn", (event) => {
  const { overview } = /** @type {CustomEvent<Drawing>} */ (event).detail;
  if (!overview) return;
  if (overview.labels.length !== scene.labels.length) Object.assign(scene, { span: Infinity, cursor: undefined });
  if (overview.cells !== packed) {
    packed = overview.cells;
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    scene.cells = new Uint16Array(bytes.buffer);
  }
  ids = overview.ids;
  isTransposed = overview.is_transposed;
  Object.assign(scene, { labels: overview.labels, axes: overview.axes, found: overview.found });
  repaint();
});
addEventListener("resize", repaint);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);

on("click", "[data-zoom]", (button) => zoom(Number(button.dataset.zoom)));
on("pointerdown", "#overview", () => {
  dragged = 0;
});
on("pointermove", "#overview", (_, event) => {
  if (!event.buttons) return pointAt(event);
  const { step } = frame(canvas(), scene);
  dragged += Math.hypot(event.movementX, event.movementY);
  scene.top -= event.movementY / step;
  scene.left -= event.movementX / step;
  repaint();
});
on("click", "#overview", (_, event) => {
  if (dragged > SNAP_PIXELS) return;
  pointAt(event);
  choose();
});
on("dblclick", "#overview", () => zoom(3));
// A plain wheel scrolls the page. A pinch arrives as a wheel with Ctrl.
byId("matrix").addEventListener("wheel", (event) => {
  if (event.target !== canvas() || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  zoom(2 ** clamp(-event.deltaY / 50, -1, 1));
});
on("keydown", "#overview", (_, event) => {
  const step = ARROWS[event.key];
  if (step) {
    const [row, column] = step.map((move, axis) => (scene.cursor?.[axis] ?? 0) + move);
    scene.top = clamp(scene.top, row + 1 - scene.span, row);
    scene.left = clamp(scene.left, column + 1 - scene.span, column);
    point(row, column);
  } else if (event.key === "Enter") choose();
  else if ("+=-".includes(event.key) && !event.ctrlKey && !event.metaKey) zoom(event.key === "-" ? 0.5 : 2);
  else return;
  event.preventDefault();
});
