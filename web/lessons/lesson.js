// Steps through a lesson or through practice. Python draws each step and marks the answers.

import { all, byId, ignore, on } from "../dom.js";
import { ask, startOver } from "../explorer.js";
import { useText } from "../inputs/text.js";
import { linkWith } from "../look.js";
import { toast } from "../status.js";

const panel = byId("lesson");
/** The lesson's file, or null for practice. @type {object | null} */
let lesson = null;
let number = 0;
/** @type {{html: string, data: string, settings: Options, code: Exercise | null} | undefined} */
let step;
/** @type {Promise<{check: () => Promise<string>, close: () => void}> | undefined} */
let exercise;

function revert() {
  if (!step) return;
  useText(step.data);
  startOver(step.settings);
}

/** @param {number} wanted */
async function show(wanted) {
  const reply = await ask({ type: "lesson", lesson, number: wanted }).catch(() => undefined);
  if (!reply) return;
  const isFirst = !step;
  exercise?.then((earlier) => earlier.close(), ignore);
  [number, step, exercise] = [wanted, reply, undefined];
  panel.innerHTML = reply.html;
  panel.dataset.step = String(number + 1);
  for (const link of all("a[data-lesson]", panel))
    link.setAttribute("href", linkWith({ lesson: link.dataset.lesson ?? "" }));
  revert();
  if (reply.code) {
    exercise = import(new URL(SITE.editor, document.baseURI).href).then((module) => module.openExercise(reply.code));
    exercise.catch(() => toast("The editor could not be downloaded."));
  }
  // Taking the focus on arrival would scroll a course page to this frame.
  if (!isFirst) byId("step-title").focus();
}

/** @param {HTMLElement} question */
function answerTo(question) {
  const fields = all("select, input:not([type]), input:checked", question);
  return fields.map((field) => /** @type {HTMLInputElement} */ (field).value);
}

async function check() {
  const [asked, result, questions] = [step, byId("step-result"), all(".question", panel)];
  if (!asked) return;
  result.replaceChildren();
  delete result.dataset.passed;
  const reply = await ask({ type: "marks", lesson, number, answers: questions.map(answerTo) }).catch(() => undefined);
  const inCode = (await (await exercise)?.check()) ?? "";
  if (!reply || asked !== step) return;
  /** @type {string[]} */
  const mistakes = reply.mistakes;
  for (const [at, question] of questions.entries()) {
    question.dataset.passed = String(!mistakes[at]);
    byId(`${question.id}-mark`).textContent = mistakes[at] || "Right";
  }
  const first = mistakes.findIndex(Boolean);
  const passed = first < 0 && !inCode;
  result.dataset.passed = String(passed);
  result.textContent = passed ? (result.dataset.right ?? "") : inCode || "Not yet. See the note under each answer.";
  document.getElementById("next-step")?.classList.toggle("primary", passed);
  byId("check").classList.toggle("primary", !passed);
  (passed
    ? document.getElementById("next-step")
    : questions[first] && all("input, select", questions[first])[0]
  )?.focus();
}

/** @param {string} name */
export async function openLesson(name) {
  if (name !== "practice" && !Object.hasOwn(SITE.lessons, name)) return;
  document.documentElement.dataset.lesson = name;
  panel.hidden = false;
  async function start() {
    try {
      if (name !== "practice") lesson ??= await (await fetch(SITE.lessons[name])).json();
      if (!step) await show(0);
    } catch {
      panel.textContent = "The lesson could not be downloaded. Check the connection, and reload the page.";
    }
  }
  on("click", "#retry", start);
  on("click", "#check", check);
  on("click", "button#next-step", () => show(number + 1));
  on("click", "#previous-step", () => show(number - 1));
  on("click", "#revert", revert);
  on("keydown", "body", (_, event) => {
    const inAnswer = event.target instanceof Element && event.target.matches(".question input");
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || inAnswer)) return;
    event.preventDefault();
    event.stopPropagation();
    check();
  });
  await start();
}
