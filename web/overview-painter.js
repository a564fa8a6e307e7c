// Paints a many-class matrix on a canvas. Python has already chosen every cell's colour level.

import { all } from "./dom.js";

/**
 * @typedef {object} Scene
 * @property {string[]} labels
 * @property {string[]} axes what is in the rows, and what in the columns
 * @property {Uint16Array} cells row, column and level of each filled cell
 * @property {number[]} found classes that the search marks
 * @property {number} span how many classes fit along one side
 * @property {number} top
 * @property {number} left
 * @property {[number, number]} [cursor]
 */

const LABELLED_FROM = 11; // pixels a class

/**
 * Where the cells lie, in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 */
export function frame(canvas, scene) {
  const room = Math.min(110, canvas.clientWidth / 4);
  const labelled = (canvas.clientWidth - room) / scene.span >= LABELLED_FROM;
  const margin = labelled ? room : 20;
  return { margin, labelled, step: (canvas.clientWidth - margin) / scene.span };
}

/** The style sheet's colours as pixels: errors by level, then correct cells by level. */
function palette() {
  return all("#palette i").map((swatch) => {
    const [red, green, blue] = (getComputedStyle(swatch).backgroundColor.match(/\d+/g) ?? []).map(Number);
    return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0];
  });
}

/**
 * @param {Scene} scene
 * @param {number} side in device pixels
 */
function image({ cells, span, top, left }, side) {
  const picture = new ImageData(side, side);
  const colours = palette();
  const pixels = new Uint32Array(picture.data.buffer).fill(colours[0]);
  const step = side / span;
  // A cell smaller than a few pixels is drawn larger, so that no confusion vanishes.
  const size = Math.max(Math.ceil(step) - (step > 6 ? 1 : 0), Math.round(2 * devicePixelRatio));
  for (let at = 0; at < cells.length; at += 3) {
    const x = Math.floor((cells[at + 1] - left) * step);
    const y = Math.floor((cells[at] - top) * step);
    if (x >= side || y >= side || x + size <= 0 || y + size <= 0 || !cells[at + 2]) continue;
    const colour = colours[(cells[at] === cells[at + 1] ? colours.length / 2 : 0) + cells[at + 2]];
    for (let line = Math.max(y, 0); line < Math.min(y + size, side); line++) {
      for (let dot = Math.max(x, 0); dot < Math.min(x + size, side); dot++) pixels[line * side + dot] = colour;
    }
  }
  return picture;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 */
export function paint(canvas, scene) {
  const pen = canvas.getContext("2d");
  const { margin, labelled, step } = frame(canvas, scene);
  const width = canvas.clientWidth;
  if (!pen || width <= margin) return;
  canvas.width = canvas.height = Math.round(width * devicePixelRatio);
  const offset = Math.round(margin * devicePixelRatio);
  pen.putImageData(image(scene, canvas.width - offset), offset, offset);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillStyle = pen.strokeStyle = getComputedStyle(canvas).color;
  pen.font = "11px system-ui, sans-serif";
  pen.textBaseline = "middle";
  if (scene.cursor) {
    const [y, x] = [scene.cursor[0] - scene.top, scene.cursor[1] - scene.left].map((at) => margin + at * step);
    if (Math.min(x, y) > margin - step) pen.strokeRect(x - 2, y - 2, step + 4, step + 4);
  }
  // The columns' labels are the rows' turned by a quarter.
  for (const isRows of [true, false]) {
    const first = isRows ? scene.top : scene.left;
    /** @type {(text: string, along: number, from: number, turned: boolean, align: CanvasTextAlign) => void} */
    const write = (text, along, from, turned, align) => {
      pen.save();
      pen.translate(isRows ? from : along, isRows ? along : from);
      pen.rotate(turned ? -Math.PI / 2 : 0);
      pen.textAlign = align;
      pen.fillText(text, 0, 0);
      pen.restore();
    };
    write(scene.axes[isRows ? 0 : 1].toUpperCase(), (margin + width) / 2, 8, isRows, "center");
    for (let at = Math.round(first); labelled && at < Math.min(first + scene.span - 0.5, scene.labels.length); at++) {
      let text = scene.labels[at].slice(0, 30);
      while (pen.measureText(text).width > margin - 22) text = `${text.slice(0, -2)}…`;
      write(text, margin + (at - first + 0.5) * step, margin - 4, !isRows, isRows ? "right" : "left");
    }
    pen.globalAlpha = 0.2;
    for (const along of scene.found.map((at) => margin + (at - first) * step).filter((place) => place >= margin)) {
      const thickness = Math.max(step, 1.5);
      if (isRows) pen.fillRect(margin, along, width, thickness);
      else pen.fillRect(along, margin, thickness, width);
    }
    pen.globalAlpha = 1;
  }
}
