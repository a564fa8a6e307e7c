// Starts Pyodide on our cut library, and fetches the rest of it when some input turns out to need it.

import { loadPyodide } from "pyodide";
import { ignore } from "../dom.js";
import { downloadAll, Failure, place } from "./downloads.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

const LOADING = "Loading Python.";

/**
 * @param {Pyodide["FS"]} fileSystem
 * @param {string[]} paths
 * @param {Promise<Uint8Array>[]} contents
 */
async function write(fileSystem, paths, contents) {
  fileSystem.mkdirTree("/lib/extensions");
  for (const [at, bytes] of (await Promise.all(contents)).entries()) fileSystem.writeFile(paths[at], bytes);
}

/**
 * @param {Download} library the zip that Python starts from
 * @param {Record<string, Download>} files other files, by their path
 * @param {Parameters<typeof loadPyodide>[0]} [options]
 */
export async function startPython(library, files, options) {
  const script = import(new URL(ENGINE.script, place.base).href);
  const wasm = new TransformStream();
  const downloads = downloadAll(LOADING, [ENGINE.wasm, library, ...Object.values(files)], (body) =>
    body.pipeTo(wasm.writable).catch(ignore),
  );
  const allArrived = Promise.all(downloads);
  // Pyodide fetches these two itself, with no progress, and hangs if they fail. So it is handed ours.
  const fetchFromNetwork = globalThis.fetch;
  globalThis.fetch = async (address, init) => {
    if (String(address).endsWith("/library")) return new Response(await downloads[1]);
    if (!String(address).endsWith("/pyodide.asm.wasm")) return fetchFromNetwork(address, init);
    return new Response(wasm.readable, { headers: { "Content-Type": "application/wasm" } });
  };
  const started = script.then((script) =>
    loadPyodide({
      indexURL: new URL("assets/", place.base).href,
      packageBaseUrl: new URL("assets/", place.base).href,
      stdLibURL: new URL("assets/library", place.base).href,
      createPyodideModule: script.default,
      lockFileContents: ENGINE.lock,
      fsInit: (fileSystem) => write(fileSystem, Object.keys(files), downloads.slice(2)),
      // Nothing goes to the console, where a warning could quote the user's data.
      stdout: ignore,
      stderr: ignore,
      ...options,
    }),
  );
  const [pyodide] = await Promise.all([started, allArrived]);
  globalThis.fetch = fetchFromNetwork;
  return pyodide;
}

export const startExplorer = () => startPython(ENGINE.first, ENGINE.atStart);

/** Downloads under way, and null for those that are done. @type {Map<string, Promise<void> | null>} */
const provided = new Map();
/** The paths of the files that have come since the start. @type {Set<string>} */
const written = new Set();

/**
 * @param {Pyodide} pyodide
 * @param {string} module the name of a module that Python could not import
 */
export async function provide(pyodide, module) {
  if (provided.get(module) === null) throw new Failure("A part of Python is missing from this site.");
  if (!provided.has(module))
    provided.set(
      module,
      install(pyodide, module).then(() => void provided.set(module, null)),
    );
  await provided.get(module);
}

/**
 * @param {Pyodide} pyodide
 * @param {string} module
 */
async function install(pyodide, module) {
  const { sys, importlib } = Object.fromEntries(["sys", "importlib"].map((name) => [name, pyodide.pyimport(name)]));
  const libraryPath = [...sys.path].find((path) => /python\d+\.zip$/.test(path));
  const files = module.startsWith("numpy.random") ? ENGINE.random : { [libraryPath]: ENGINE.library };
  const wheels = ENGINE.wheels[module] ?? [];
  const wheelPaths = wheels.map((wheel) => `/tmp/${wheel.url.split("/").at(-1)}`);
  const step = "Loading another part of Python.";
  // The library may have come with an earlier part.
  const missing = Object.entries(files).filter(([path]) => !written.has(path));
  const downloads = downloadAll(step, [...missing.map(([, file]) => file), ...wheels]);
  await write(pyodide.FS, [...missing.map(([path]) => path), ...wheelPaths], downloads);
  for (const [path] of missing) written.add(path);
  if (libraryPath in files) importlib.invalidate_caches();
  if (wheels.length) pyodide.pyimport("sitecustomize").start_event_loop();
  for (const path of wheelPaths) await pyodide.pyimport("micropip").install.callKwargs(`emfs:${path}`, { deps: false });
  postMessage({ step, done: 1 });
}
