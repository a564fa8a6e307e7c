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
  /** The user has just given other data, and has not seen the answer to it. */
  isFresh: false,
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
  state.held = isLong || source.files ? source : undefined;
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
  state.isFresh = !origin?.isStart;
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

/** @param {File[]} files */
export function useFiles(files) {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  // Python refuses oversized files by their size alone, so they are never read.
  const whole = files.length > 1 ? new Blob(files) : files[0];
  const payload = size > SITE.largest.bytes ? undefined : whole;
  const parts = files.map((file) => ({ name: file.name, size: file.size }));
  const about = `${parts.map(({ name }) => name).join(", ")}, ${sizeText(size)}. Paste or clear to replace.`;
  use({ described: { kind: files.length > 1 ? "files" : "file", size, parts }, payload, files, about });
}

/** What the box holds now, to be joined with further files. An untouched example is only a placeholder. */
function presentFiles() {
  const { files, payload = "", about } = read();
  return files ?? (about || !payload ? [] : [new File([payload], "pasted text")]);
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

/** Scrolls to a line and selects it, without taking the focus. @param {number} line counted from 1 */
function showLine(line) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).join("\n").length + (line > 1 ? 1 : 0);
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = (box.scrollHeight * (line - 1)) / lines.length - box.clientHeight / 2;
}

document.addEventListener("drawn", (event) => {
  const { preview, refused } = /** @type {CustomEvent<Drawing>} */ (event).detail;
  if (shownWay() !== "text") return;
  if (state.held?.files) {
    const text = refused?.text || preview;
    if (box.value !== text) box.value = text;
    // A short file that was refused can be mended here, and is a text from the first keystroke on.
    box.readOnly = !refused?.is_whole || isLocked();
  }
  if (!state.isFresh) return;
  state.isFresh = false;
  if (refused?.line && refused.is_whole) showLine(refused.line);
  if (refused?.text) document.querySelector(".refusal")?.scrollIntoView({ block: "nearest" });
});

on("input", "#input", (typedIn) => {
  const replaces = wasReplaced(typedIn);
  Object.assign(state, { awaited: undefined, held: undefined, isFresh: replaces });
  note.textContent = "";
  setSource("text", read(), { replaces });
});

on("paste", "#input", (_, event) => {
  if (isLocked()) return;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const files = [...(event.clipboardData?.files ?? [])];
  // An untouched example is a placeholder: rows pasted into it would be counted together with the invented ones.
  // Only one word over a selection, such as a label or a count, edits it.
  const isCorrection = box.selectionStart !== box.selectionEnd && /^[^\s,;=]+$/.test(text.trim());
  const replaces = box.readOnly || (note.textContent && !state.held && !isCorrection);
  if (!text && files.length) useFiles(files);
  else if (replaces) useText(text);
  else if (text.length <= LONGEST_EDITABLE) return;
  else useText(box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd));
  event.preventDefault();
});

on("change", "#file, #further-file", (input) => {
  const chosen = [...(input.files ?? [])];
  if (chosen.length) useFiles(input.id === "file" ? chosen : [...presentFiles(), ...chosen]);
  input.value = "";
});
on("click", "[data-add-file]", () => byId("further-file").click());

on("change", "#examples", (select) => {
  if (select.value) useExample(select.value, false);
  select.value = "";
});

on("click", "#clear", () => {
  useText("");
  box.focus();
});
