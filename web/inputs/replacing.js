// Tells other data from an edit of the same: it takes the place of most of what was in the box.
import { on } from "../dom.js";

/** @type {WeakSet<Element>} */
const overwritten = new WeakSet();

/** @param {{selectionStart: number | null, selectionEnd: number | null, value: string}} box */
export const isMostlySelected = (box) => 2 * ((box.selectionEnd ?? 0) - (box.selectionStart ?? 0)) >= box.value.length;

for (const type of /** @type {const} */ (["paste", "beforeinput"])) {
  on(type, "textarea", (box) => (isMostlySelected(box) ? overwritten.add(box) : overwritten.delete(box)));
}

/** To be asked once, on the input event. @param {HTMLInputElement} box */
export const wasReplaced = (box) => overwritten.delete(box) || !box.value;
