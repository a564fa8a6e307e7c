// Keeps the report in step with the project. One drawing is under way at a time.
import { all, ignore } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import * as project from "./project.js";
import { draw, inputChanged, markBusy, withdraw } from "./regions.js";
import * as status from "./status.js";

/** The slower parts are asked for once the user has paused this long. */
const PAUSE_MS = 120;
/** A job for outdated input is ended once it has taken longer than a restart would. */
const PATIENCE_MS = 1500;
const WARM_UPS = 3;

const query = location.search;

/**
 * What belongs to one worker, and ends with it.
 * @typedef {object} Runtime
 * @property {Engine} engine
 * @property {number} [sentSource] the last source that it was given
 * @property {number} warmUpsLeft
 */

const state = {
  /** @type {Runtime | undefined} */
  runtime: undefined,
  /** Counts the user's changes, so that an answer can tell whether it is still the newest. */
  version: 0,
  cancelledVersion: -1,
  isDrawing: false,
  timers: { pause: 0, patience: 0 },
};

/** Started afresh if it has failed or was stopped. */
function liveRuntime() {
  if (!state.runtime?.engine.isAlive) {
    state.runtime = { engine: new Engine(SITE.worker, status.progress), warmUpsLeft: WARM_UPS };
    status.loading();
    state.runtime.engine.ready.then(status.ready, ignore);
  }
  return state.runtime;
}

/**
 * Asks Python about the project as it is now, and hands over any source that Python lacks.
 * @param {object} request
 */
export async function ask(request) {
  const runtime = liveRuntime();
  const message = { ...request, ...project.snapshot(), query, names: SITE.names };
  let number = runtime.sentSource === project.shownSource() ? undefined : project.shownSource();
  runtime.sentSource = project.shownSource();
  for (;;) {
    const source = number === undefined ? undefined : project.sourceAt(number);
    if (number !== undefined && !source) throw new Stopped();
    const described = source && { ...source.described, number };
    const reply = await runtime.engine.ask({ ...message, source: described }, source?.payload);
    if (reply.wants === undefined) return reply;
    number = reply.wants;
  }
}

/** In short turns, so that the user never waits long for one. */
async function warmUp() {
  const { runtime, version } = state;
  while (runtime?.engine.isAlive && runtime.warmUpsLeft > 0 && version === state.version) {
    runtime.warmUpsLeft--;
    await runtime.engine.ask({ type: "warm" }).catch(ignore);
  }
}

/** @param {boolean} settle whether to do a turn of the slower work */
async function drawOnce(settle) {
  const [version, source, count] = [state.version, project.shownSource(), project.snapshot().actions.length];
  const open = all("#report details.part[open]").map((part) => part.id);
  /** @type {Rendering} */
  const reply = await ask({ type: "render", settle: settle && !count, open });
  // An answer for older settings shows progress during a drag. One for older input is never shown.
  const isForShownInput = source === project.shownSource();
  if (reply.history && project.advance(reply, count)) inputChanged();
  if (reply.regions && isForShownInput) draw(reply, version === state.version);
  if (version !== state.version) return;
  const next = reply.again ? () => render(true) : warmUp;
  state.timers.pause = window.setTimeout(next, reply.again === "soon" ? PAUSE_MS : 0);
}

/** @param {boolean} settle */
async function render(settle) {
  state.isDrawing = true;
  status.working();
  let answered = state.version;
  let hasStarted = false;
  try {
    await liveRuntime().engine.ready;
    [hasStarted, answered] = [true, state.version];
    await drawOnce(settle);
    status.idle();
  } catch (error) {
    // Newer input would not mend a failed start, and input that was waiting its turn is cancelled too.
    const isFinal = error instanceof Stopped ? state.cancelledVersion === state.version : !hasStarted;
    if (isFinal) answered = state.version;
    if (!(error instanceof Stopped)) {
      status.failed(/** @type {Error} */ (error).message);
      withdraw();
    }
  }
  state.isDrawing = false;
  clearTimeout(state.timers.patience);
  state.timers.patience = 0;
  if (answered !== state.version) render(false);
}

export function refresh() {
  state.version++;
  clearTimeout(state.timers.pause);
  markBusy();
  if (!state.isDrawing) render(false);
}

/** @param {Action} action */
export function act(action) {
  project.record(action);
  refresh();
}

/**
 * @param {Options} settings
 * @param {string} [gesture] changes with one gesture, such as a drag, are one step for Undo
 */
export const change = (settings, gesture) => act({ type: "change", set: settings, gesture });

/** @param {Drawing} [drawing] */
function leaveInput(drawing) {
  inputChanged(drawing);
  if (state.isDrawing && state.runtime?.sentSource !== undefined)
    state.timers.patience ||= window.setTimeout(() => state.runtime?.engine.stop(), PATIENCE_MS);
}

/**
 * @param {string} way
 * @param {Source} source
 * @param {Provenance} [origin]
 */
export function setSource(way, source, { replaces = false, isStart = false, example, drawing } = {}) {
  const number = project.hold(way, source);
  if (way === project.shownWay()) leaveInput(drawing);
  const gesture = replaces ? "" : `edit ${way}`;
  act({ type: "source", way, source: number, replaces, example, gesture, is_start: isStart });
}

/**
 * @param {string} way
 * @param {() => Source} read
 */
export function turnTo(way, read) {
  project.turnTo(way, read);
  leaveInput();
  refresh();
}

/** Starts on the input that the page came with, whose report is already drawn. @param {Source} first */
export function begin(first) {
  project.hold(project.shownWay(), first);
  if (query) markBusy();
  render(!query);
}

/** Forgets every change, for a lesson's step. @param {Options} settings */
export const startOver = (settings) => act({ type: "start-over", query, settings, is_start: true });

export function cancel() {
  state.cancelledVersion = state.version;
  state.runtime?.engine.stop();
  status.cancelled();
  withdraw();
}
