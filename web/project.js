// The shell's side of the project: the sources themselves, and the history as Python last returned it.

const state = {
  /** Only Python looks inside it. @type {unknown} */
  history: null,
  /** What the user has done that the history does not hold yet. @type {Action[]} */
  actions: [],
  /** By number. @type {Map<number, Source>} */
  sources: new Map(),
  nextNumber: 0,
  /** The source that each way in is showing. @type {Record<string, number>} */
  inputs: {},
  way: "text",
};

export const shownWay = () => state.way;
export const shownSource = () => state.inputs[state.way];
export const hasActions = () => state.actions.length > 0;
export const snapshot = () => ({ history: state.history, actions: [...state.actions] });

/** @param {number} number */
export const sourceAt = (number) => state.sources.get(number);

/** @param {Action} action */
export const record = (action) => state.actions.push(action);

/**
 * @param {string} way
 * @param {Source} source
 */
export function hold(way, source) {
  state.inputs[way] = state.nextNumber++;
  state.sources.set(state.inputs[way], source);
  return state.inputs[way];
}

/**
 * @param {string} way
 * @param {() => Source} read what that way holds, if it has not been shown before
 */
export function turnTo(way, read) {
  state.way = way;
  record({ type: "show", way, source: state.inputs[way] ?? hold(way, read()) });
}

/**
 * Takes in Python's answer to the first `count` actions.
 * @param {Rendering} reply
 * @param {number} count
 * @returns {boolean} whether Undo has brought back another source or way in
 */
export function advance(reply, count) {
  state.history = reply.history;
  state.actions.splice(0, count);
  if (hasActions()) return false;

  const restored = Object.entries(reply.inputs).filter(([way, number]) => state.inputs[way] !== number);
  const hasMoved = restored.length > 0 || state.way !== reply.way;
  Object.assign(state.inputs, reply.inputs);
  state.way = reply.way;
  const needed = new Set([...reply.sources, ...Object.values(state.inputs)]);
  for (const number of state.sources.keys()) if (!needed.has(number)) state.sources.delete(number);

  const sources = Object.fromEntries(restored.map(([way, number]) => [way, sourceAt(number)]));
  if (hasMoved) document.dispatchEvent(new CustomEvent("restored", { detail: { way: state.way, sources } }));
  return hasMoved;
}
