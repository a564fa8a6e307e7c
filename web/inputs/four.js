// The four counts of a 2×2 table.
import { byId, on } from "../dom.js";
import { setSource } from "../explorer.js";

const fields = ["tp", "fp", "fn", "tn"].map((id) => byId(id, HTMLInputElement));

/** @returns {Source} */
export function read() {
  return { described: { kind: "four", counts: Object.fromEntries(fields.map(({ id, value }) => [id, value])) } };
}

/** @param {Source} source */
export function show({ described: { counts = {} } }) {
  for (const field of fields) field.value = counts[field.id];
}

on("input", "#way-four input", () => setSource("four", read()));
