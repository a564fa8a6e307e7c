// Runs a student's code on the uncut runtime. It shares nothing with the explorer's worker.
import { ignore } from "../dom.js";

import { Failure, place } from "./downloads.js";
import { startPython } from "./python.js";
import { serve } from "./serve.js";

const RUNNER = "/lib/exercise.zip";

/** @type {import("pyodide").PyodideAPI} */
let pyodide;

/** Pyodide fetches what the code imports, and checks its hash, but only mentions a failure. @param {string} code */
async function loadImports(code) {
  let failed = false;
  const errorCallback = () => {
    failed = true;
  };
  // Code that does not parse imports nothing, and running it will say why.
  await pyodide.loadPackagesFromImports(code, { errorCallback, messageCallback: ignore }).catch(ignore);
  if (failed) throw new Failure("A package could not be downloaded, or arrived damaged. Check the connection.");
}

serve(async ({ type, base, ...given }) => {
  if (type === "run")
    return JSON.parse(pyodide.pyimport("confusion_explorer.lessons.exercise").answer(JSON.stringify(given)));
  if (type === "prepare") return loadImports(given.code);
  place.base = base;
  const options = {
    env: { PYTHONPATH: RUNNER },
    lockFileContents: UNCUT.lock,
    packageBaseUrl: new URL(".", base).href,
  };
  pyodide = await startPython(UNCUT.library, { [RUNNER]: UNCUT.runner }, options);
  postMessage({ step: "Loading numpy.", done: 0.95 });
  await loadImports("import numpy");
  pyodide.pyimport("confusion_explorer.lessons.exercise");
});
