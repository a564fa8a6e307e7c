// Passes the page's requests to Python, one at a time.

import { Failure, place } from "./downloads.js";
import { provide, startExplorer } from "./python.js";
import { report, serve } from "./serve.js";

const LONGEST_TEXT = 50_000;

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {{answer: (request: string, payload?: Uint8Array) => string}} */
let session;

/** @param {string} base */
async function start(base) {
  place.base = base;
  pyodide = await startExplorer();
  session = pyodide
    .pyimport("confusion_explorer.app.protocol")
    .Session(/** @type {(step: string, done: number) => void} */ ((step, done) => postMessage({ step, done })));
  pyodide.pyimport("sitecustomize").finish();
}

/** @param {string | Blob} payload */
async function bytesOf(payload) {
  if (typeof payload === "string") return new TextEncoder().encode(payload);
  try {
    return new Uint8Array(await payload.arrayBuffer());
  } catch {
    throw new Failure("The file could not be opened. If it has changed or moved, choose it again.");
  }
}

/**
 * @param {{type: string, base: string, source?: object, settle?: boolean}} request
 * @param {string | Blob} [payload]
 */
async function answer(request, payload = "") {
  if (request.type === "start") return start(request.base);
  let reply = JSON.parse(session.answer(JSON.stringify(request), await bytesOf(payload)));
  if (reply.needs && request.settle) {
    // Only the slower parts wait for this download: the page keeps asking, and can be answered meanwhile.
    await Promise.race([provide(pyodide, reply.needs).catch(report), new Promise((wake) => setTimeout(wake, 30))]);
    return { again: "now" };
  }
  while (reply.needs) {
    await provide(pyodide, reply.needs);
    reply = JSON.parse(session.answer(JSON.stringify({ ...request, source: undefined })));
  }
  if (reply.failure) throw new Failure(reply.failure);
  // A long export would hold up the page as a string.
  if (reply.text) {
    const isCut = reply.text.length > LONGEST_TEXT;
    return { ...reply, isCut, file: new Blob([reply.text]), text: reply.text.slice(0, LONGEST_TEXT) };
  }
  return reply;
}

serve(answer);
