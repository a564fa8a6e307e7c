import { byId, on } from "./dom.js";
import { toast } from "./status.js";

/** More would freeze the page. */
const LONGEST_SHOWN = 500_000;

/**
 * For frames whose host allows neither the clipboard nor downloads.
 * @param {string} text
 * @param {string} reason
 */
export function showToCopy(text, reason) {
  if (text.length > LONGEST_SHOWN)
    return toast("This is too long to show as text. If it is blocked here, open in full.");
  const box = byId("copy-text", HTMLTextAreaElement);
  byId("copy-reason").textContent = reason;
  box.value = text;
  byId("copy-dialog", HTMLDialogElement).showModal();
  box.select();
}

/**
 * @param {string} text
 * @param {string} done what to say afterwards
 */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    showToCopy(text, "This page may not use the clipboard here. Copy the selected text instead.");
  }
}

on("click", "[data-copy-text]", ({ dataset }) => copy(byId(dataset.copyText ?? "").textContent ?? "", "Copied."));
on("click", "[data-close]", (button) => button.closest("dialog")?.close());
