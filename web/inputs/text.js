// The text box, files and examples.

import { byId, on } from "../dom.js";
import { setSource } from "../explorer.js";
import { isLocked } from "../look.js";
import { shownWay } from "../project.js";
import { toast } from "../status.js";
import { wasReplaced } from "./replacing.js";

/** More text than this would make the box slow, so it is held aside and only its start is shown. */
export const LONGEST_EDITABLE = 100_000;
export const PREVIEW_LENGTH = 2000;

const box = byId("input", HTMLTextAreaElement);
const note = byId("input-note");
const state = {
  /** A file or large paste that the box only previews. @type {Source | undefined} */
  held: undefined,
  /** The example on its way. Any other input here ends the wait. @type {{name: string, isStart: boolean} | undefined} */
  awaited: undefined,
};

box.readOnly = isLocked();

/** @returns {Source} */
export const read = () => state.held ?? { described: { kind: "text" }, payload: box.value, about: note.textContent };
export const isEdited = () => box.value !== box.defaultValue;

/** @param {number} bytes */
const sizeText = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** @param {Source} source */
export function show(source) {
  const text = typeof source.payload === "string" ? source.payload : "";
  const isLong = text.length > LONGEST_EDITABLE;
  state.held = isLong || source.described.kind === "file" ? source : undefined;
  state.awaited = undefined;
  box.value = isLong ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;
  box.readOnly = Boolean(state.held) || isLocked();
  box.scrollTop = 0;
  note.textContent = source.about ?? "";
  if (isLong) note.append(` All ${sizeText(text.length)} are read; only the start is shown. Paste again or clear.`);
}

/**
 * @param {Source} source
 * @param {Provenance} [origin]
 */
function use(source, origin) {
  show(source);
  setSource("text", source, { ...origin, replaces: true });
}

/**
 * @param {string} text
 * @param {Provenance & {about?: string}} [origin]
 */
export function useText(text, origin = {}) {
  if (text.length > SITE.largest.bytes) toast(SITE.largest.message);
  else use({ described: { kind: "text" }, payload: text, about: origin.about }, origin);
}

/** @param {File} file */
export function useFile(file) {
  // Python refuses an oversized file by its size alone, so it is never read.
  const payload = file.size > SITE.largest.bytes ? undefined : file;
  const about = `${file.name}, ${sizeText(file.size)}. Paste or clear to replace it.`;
  use({ described: { kind: "file", size: file.size }, payload, about });
}

/**
 * @param {string} name
 * @param {boolean} isStart whether the link names it
 */
export function useExample(name, isStart) {
  state.awaited = { name, isStart };
  const script = Object.assign(document.createElement("script"), { src: SITE.examples[name] });
  script.onerror = () => toast("The example could not be downloaded.");
  script.onload = () => script.remove();
  document.head.append(script);
}

addEventListener("example", (event) => {
  const { name, text, note: about, drawing } = /** @type {CustomEvent} */ (event).detail;
  const { awaited } = state;
  if (awaited && awaited.name === name) useText(text, { about, example: name, drawing, isStart: awaited.isStart });
});

document.addEventListener("drawn", (event) => {
  const { preview } = /** @type {CustomEvent<Drawing>} */ (event).detail;
  const showsFile = shownWay() === "text" && state.held?.described.kind === "file";
  if (showsFile && box.value !== preview) box.value = preview;
});

on("input", "#input", (typedIn) => {
  state.awaited = undefined;
  note.textContent = "";
  setSource("text", read(), { replaces: wasReplaced(typedIn) });
});

on("paste", "#input", (_, event) => {
  if (isLocked()) return;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const file = event.clipboardData?.files[0];
  // An untouched example is a placeholder: rows pasted into it would be counted together with the invented ones.
  const replaces = state.held || (note.textContent && text.trim().includes("\n"));
  if (!text && file) useFile(file);
  else if (replaces) useText(text);
  else if (text.length <= LONGEST_EDITABLE) return;
  else useText(box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd));
  event.preventDefault();
});

on("change", "#file", (input) => {
  if (input.files?.[0]) useFile(input.files[0]);
  input.value = "";
});

on("change", "#examples", (select) => {
  if (select.value) useExample(select.value, false);
  select.value = "";
});

on("click", "#clear", () => {
  useText("");
  box.focus();
});
