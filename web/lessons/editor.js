// The coding exercise: an editor, and a worker of its own that can be ended at any time. Loaded on demand.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { byId, ignore } from "../dom.js";
import { Engine, Stopped } from "../engine.js";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: [tags.string, tags.number, tags.bool, tags.null], color: "var(--warm)" },
  { tag: tags.comment, color: "var(--soft)", fontStyle: "italic" },
]);
const theme = EditorView.theme({
  "&": { border: "1px solid var(--edge)", borderRadius: "6px", background: "var(--page)", fontSize: "0.87rem" },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-scroller": { fontFamily: "var(--mono)" },
  ".cm-content": { minHeight: "12rem", caretColor: "var(--ink)" },
  ".cm-gutters": { background: "none", color: "var(--soft)", border: "none" },
});
/** What the student wrote, by its starter, so that going back a step loses nothing. @type {Map<string, string>} */
const drafts = new Map();

/** @param {Exercise} exercise */
export function openExercise({ starter, truths, predictions }) {
  const [output, stop] = [byId("code-output"), byId("stop-code", HTMLButtonElement)];
  // In a shadow root the editor's styles are constructed sheets, which the Content-Security-Policy allows.
  const root = byId("editor").attachShadow({ mode: "open" });
  const view = new EditorView({
    doc: drafts.get(starter) ?? starter,
    root,
    parent: root,
    extensions: [
      [lineNumbers(), history(), bracketMatching(), EditorView.lineWrapping, indentUnit.of("    ")],
      [python(), syntaxHighlighting(colours), theme, keymap.of([...defaultKeymap, ...historyKeymap])],
      EditorView.contentAttributes.of({ "aria-label": "Python code" }),
    ],
  });
  /** @type {Engine | undefined} */
  let engine;
  let runs = 0;

  function live() {
    if (engine?.isAlive) return engine;
    engine = new Engine(EXERCISE.worker, (step, done) => {
      if (!stop.disabled) output.textContent = `${step} ${Math.round(100 * done)}%`;
    });
    engine.ready.catch(ignore);
    return engine;
  }

  /** @returns {Promise<string>} the mistake, if there is one */
  async function run() {
    if (!stop.disabled) engine?.stop();
    const [running, code, thisRun] = [live(), view.state.doc.toString(), ++runs];
    let [timer, shown, mistake] = [0, "", ""];
    stop.disabled = false;
    try {
      output.textContent = "Starting Python…";
      await running.ask({ type: "prepare", code });
      output.textContent = "Running…";
      const tooLong = new Error(`Stopped after ${EXERCISE.seconds} seconds. Is there a loop that never ends?`);
      timer = window.setTimeout(() => running.stop(tooLong), 1000 * EXERCISE.seconds);
      const reply = await running.ask({ type: "run", code, truths, predictions });
      [shown, mistake] = [reply.output + reply.error || "(nothing was printed)", reply.mistake];
    } catch (error) {
      shown = mistake = error instanceof Stopped ? "Stopped." : /** @type {Error} */ (error).message;
    }
    clearTimeout(timer);
    if (thisRun === runs) [output.textContent, stop.disabled] = [shown, true];
    return mistake;
  }

  byId("run-code").onclick = run;
  stop.onclick = () => {
    engine?.stop();
    view.focus();
  };
  live();
  return {
    check: run,
    close() {
      drafts.set(starter, view.state.doc.toString());
      engine?.stop();
      view.destroy();
    },
  };
}
