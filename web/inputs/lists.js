// The two boxes, for actual and predicted.
import { all, on } from "../dom.js";
import { setSource } from "../explorer.js";
import { wasReplaced } from "./replacing.js";
import { LONGEST_EDITABLE, PREVIEW_LENGTH } from "./text.js";

const boxes = /** @type {HTMLTextAreaElement[]} */ (all("#way-lists textarea"));
/** Pastes too large for their box, which shows only their start. @type {Map<HTMLElement, string>} */
const held = new Map();

/** @returns {Source} */
export function read() {
  return { described: { kind: "lists" }, payload: boxes.map((box) => held.get(box) ?? box.value).join("\0") };
}

/**
 * @param {HTMLTextAreaElement | HTMLInputElement} box
 * @param {string} text
 */
function fill(box, text) {
  box.readOnly = text.length > LONGEST_EDITABLE;
  if (box.readOnly) held.set(box, text);
  else held.delete(box);
  box.value = box.readOnly ? `${text.slice(0, PREVIEW_LENGTH)}…\n(the rest is read, but not shown)` : text;
}

/** @param {Source} source */
export function show({ payload }) {
  const texts = String(payload).split("\0");
  for (const [at, box] of boxes.entries()) fill(box, texts[at]);
}

on("input", "#way-lists textarea", (box) => setSource("lists", read(), { replaces: wasReplaced(box) }));

on("paste", "#way-lists textarea", (box, event) => {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  if (pasted.length <= LONGEST_EDITABLE && !held.has(box)) return;
  event.preventDefault();
  const [before, after] = [box.value.slice(0, box.selectionStart ?? 0), box.value.slice(box.selectionEnd ?? 0)];
  fill(box, held.has(box) ? pasted : before + pasted + after);
  setSource("lists", read(), { replaces: true });
});

on("click", "#clear-lists", () => {
  for (const box of boxes) fill(box, "");
  setSource("lists", read(), { replaces: true });
});
