// The site's own files: fetched together, counted for the progress bar, and checked.
import { ignore } from "../dom.js";

export const place = { base: "" };

/** A fault whose message is fit to show, because it cannot hold any of the user's data. */
export class Failure extends Error {}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function unpacked(bytes) {
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Download} file
 * @param {(bytes: number) => void} onBytes
 * @param {(body: ReadableStream) => void} [share] gets the bytes as they come, before they are checked
 */
async function download(file, onBytes, share) {
  const address = new URL(file.url, place.base);
  const bytes = new Uint8Array(file.size);
  let intact = false;
  try {
    const response = await fetch(address);
    if (!response.ok || !response.body) throw new Error();
    const [body, shared] = share ? response.body.tee() : [response.body];
    if (shared) share?.(shared);
    const reader = body.getReader();
    let filled = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes.set(part.value, filled);
      filled += part.value.length;
      onBytes(part.value.length);
    }
    // Browsers offer the digest on secure origins only.
    const digest = await crypto.subtle?.digest("SHA-256", bytes);
    const hex = digest && [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    intact = filled === file.size && (!hex || hex === file.sha256);
  } catch {
    throw new Failure("Python could not be downloaded. Check the connection.");
  }
  if (intact) return file.url.endsWith(".pack") ? unpacked(bytes) : bytes;
  // Otherwise the next try would get the same damaged copy from the browser's cache.
  await fetch(address, { cache: "reload" }).then((response) => response.arrayBuffer(), ignore);
  throw new Failure("Python arrived damaged.");
}

/**
 * Starts every download at once.
 * @param {string} step
 * @param {Download[]} files
 * @param {(body: ReadableStream) => void} [shareFirst]
 */
export function downloadAll(step, files, shareFirst) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let [received, told] = [0, 0];
  /** @param {number} bytes */
  function count(bytes) {
    received += bytes;
    if (performance.now() - told < 100 && received < total) return;
    told = performance.now();
    postMessage({ step, done: (0.95 * received) / total, downloading: true });
  }
  postMessage({ step, done: 0, downloading: true });
  return files.map((file, at) => download(file, count, at === 0 ? shareFirst : undefined));
}
