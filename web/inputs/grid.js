// The editable grid of counts.

import { ARROWS, all, byId, on } from "../dom.js";
import { setSource } from "../explorer.js";

/** Past this, typing is slower than pasting, and the page would be too. */
const MOST_CLASSES = 100;

const table = byId("grid", HTMLTableElement);
const sizeField = byId("grid-size", HTMLInputElement);
sizeField.max = String(MOST_CLASSES);
// Shrinking the grid only hides cells, so a slip in the size loses nothing.
let labels = ["account", "billing", "technical"];
let cells = [
  ["4", "1", "0"],
  ["0", "6", "2"],
  ["1", "1", "5"],
];
let size = labels.length;

const positions = () => Array.from({ length: size }, (_, at) => at);
/** @param {number} at */
const nameOf = (at) => labels[at] ?? `class ${at + 1}`;

/** @returns {Source} */
export function read() {
  const counts = positions().map((row) => positions().map((column) => cells[row]?.[column] ?? ""));
  return { described: { kind: "grid", labels: positions().map(nameOf), cells: counts } };
}

/**
 * @param {string} value
 * @param {number} row
 * @param {number} column -1 for the class's name
 */
function field(value, row, column) {
  const blank = byId("grid-input", HTMLTemplateElement).content.children[0];
  const input = /** @type {HTMLInputElement} */ (blank.cloneNode());
  Object.assign(input, { value }, column < 0 ? { className: "name" } : { inputMode: "numeric", placeholder: "0" });
  Object.assign(input.dataset, { row, column });
  if (column >= 0) input.id = `grid-${row}-${column}`;
  return input;
}

function showNames() {
  for (const [at, heading] of all("th[scope=col]", table).entries()) heading.textContent = nameOf(at);
  for (const input of all("input", table)) {
    const [row, column] = [Number(input.dataset.row), Number(input.dataset.column)];
    input.ariaLabel = column < 0 ? `Name of class ${row + 1}` : `Actual ${nameOf(row)}, predicted ${nameOf(column)}`;
  }
}

export function drawGrid() {
  table.replaceChildren();
  const head = table.insertRow();
  head.insertCell().textContent = "actual ↓ predicted →";
  for (const row of positions()) {
    head.append(Object.assign(document.createElement("th"), { scope: "col" }));
    const line = table.insertRow();
    line.insertCell().append(field(nameOf(row), row, -1));
    for (const column of positions()) line.insertCell().append(field(cells[row]?.[column] ?? "", row, column));
  }
  sizeField.value = String(size);
  showNames();
}

/**
 * @param {number} row
 * @param {number} column
 * @param {string} value
 */
function store(row, column, value) {
  cells[row] ??= [];
  if (column < 0) labels[row] = value;
  else cells[row][column] = value;
}

/** @param {Source} source */
export function show({ described }) {
  ({ labels = [], cells = [] } = structuredClone(described));
  size = labels.length;
  drawGrid();
}

/**
 * Fills the grid from one field on, with names or with a block of counts, and makes room for them.
 * @param {HTMLElement} field
 * @param {string} pasted
 * @returns {boolean} whether the text was one of those
 */
export function spread(field, pasted) {
  const [top, left] = [Number(field.dataset.row), Number(field.dataset.column)];
  let block = pasted
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split("\t").map((cell) => cell.trim()));
  const isOneLine = block.length === 1;
  if (left < 0 && isOneLine) block = block[0].map((name) => [name]);
  const areNames = left < 0 && block.every((row) => row.length === 1) && !block.every(([name]) => /[,;[]/.test(name));
  const areCounts = left >= 0 && block.flat().every((cell) => /^[\d.,]*$/.test(cell) && !/,\d{0,2}(,|$)/.test(cell));
  const needed = Math.max(size, top + block.length, left + Math.max(...block.map((row) => row.length)));
  if (!(areNames || areCounts) || needed > MOST_CLASSES) return false;
  for (const [down, row] of block.entries()) {
    for (const [right, value] of row.entries()) store(top + down, left + right, value);
  }
  size = needed;
  drawGrid();
  all(`[data-row="${top}"][data-column="${left}"]`, table)[0].focus();
  setSource("grid", read());
  return true;
}

on("input", "#grid input", (input) => {
  const isName = input.className === "name";
  store(Number(input.dataset.row), Number(input.dataset.column), input.value);
  if (isName) showNames();
  setSource("grid", read());
});

on("keydown", "#grid input", (input, event) => {
  const [down, right] = ARROWS[event.key === "Enter" ? "ArrowDown" : event.key] ?? [0, 0];
  const [row, column] = [Number(input.dataset.row) + down, Number(input.dataset.column) + right];
  const leaves = down || (right < 0 ? input.selectionStart === 0 : right && input.selectionEnd === input.value.length);
  const next = leaves && table.querySelector(`[data-row="${row}"][data-column="${column}"]`);
  if (!(next instanceof HTMLInputElement)) return;
  event.preventDefault();
  next.focus();
  next.select();
});

on("input", "#grid-size", (input) => {
  if (!input.value || !input.validity.valid) return;
  size = input.valueAsNumber;
  drawGrid();
  setSource("grid", read());
});

on("click", "#grid-clear", () => {
  cells = [];
  labels = positions().map(nameOf);
  drawGrid();
  setSource("grid", read());
});
