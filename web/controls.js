// Controls that Python draws say in their attributes what they do.
import { all, on } from "./dom.js";
import { act, cancel, change, refresh } from "./explorer.js";
import { typedIn } from "./mistyped.js";
import { toast } from "./status.js";

/** @param {string} [json] */
const parsed = (json = "{}") => JSON.parse(json);

let presses = 0;
/** Names the drag or the run of keys that is under way on a setting. @param {string} setting */
export const gestureOn = (setting) => `${setting} ${presses}`;
on("pointerdown", "*", () => presses++);

on("click", "button[data-set]", (button) => change(parsed(button.dataset.set)));
on("click", "button[data-action]", (button) => act(parsed(button.dataset.action)));
on("click", "[data-undo]", () => act({ type: "undo" }));

/** A sign or a decimal mark that is waiting for its digits. */
const UNFINISHED = /^[-+−.,]+$/;

/**
 * @param {HTMLInputElement} control
 * @param {string} [gesture]
 */
function setFrom(control, gesture) {
  const { setting = "", prefix = "", set } = control.dataset;
  const value = control.type === "checkbox" ? control.checked : prefix + control.value;
  act({ type: "change", set: { ...parsed(set), [setting]: value }, gesture, field: typedIn(control) });
}

/** @param {HTMLInputElement} control */
const isUnfinished = ({ type, value }) => type === "text" && UNFINISHED.test(value);

on("change", "[data-setting]", (control) => {
  if (!("live" in control.dataset) || isUnfinished(control)) setFrom(control);
});
on("input", "[data-live]", (control) => {
  if (!isUnfinished(control)) setFrom(control, gestureOn(control.dataset.setting ?? ""));
});

on("change", "input[data-add], input[data-members]", (field) => {
  const { add, item, members } = field.dataset;
  const text = field.value.trim();
  // A field with a placeholder has a default to go back to.
  if (!text && !(add && field.placeholder)) {
    field.value = field.defaultValue;
    if (field.ariaInvalid) act({ type: "change", field: typedIn(field) });
  } else if (add) act({ type: "change", add: { [add]: [[...parsed(item), text]] }, field: typedIn(field) });
  else act({ type: "rename", members: parsed(members), name: text });
});

on("change", "input[data-stratum]", (field) => {
  act({ type: "change", add: { stratum_size: [[field.dataset.stratum, field.value.trim()]] }, field: typedIn(field) });
});
on("paste", "input[data-stratum]", (field, event) => {
  const pasted = event.clipboardData?.getData("text") ?? "";
  const cells = pasted.trim().split(/\r?\n|\t/);
  if (cells.length < 2) return;
  event.preventDefault();
  const fields = all("input[data-stratum]");
  const rest = fields.slice(fields.indexOf(field));
  if (cells.length > rest.length) {
    toast(`That is ${cells.length} values for ${rest.length} strata. Paste only the sizes, with no heading or total.`);
    return;
  }
  field.blur();
  const sizes = cells.map((cell, at) => [rest[at].dataset.stratum, cell.trim()]);
  act({ type: "change", add: { stratum_size: sizes }, field: typedIn(field) });
});

on("change", "[data-role]", (field) => {
  const { role, part = "" } = field.dataset;
  if (field.value.trim()) act({ ...parsed(role), [part]: field.value });
  else field.value = field.defaultValue;
});

on("click", "#pin[aria-pressed=false]", () =>
  toast("Pinned. Now give other predictions, or change a setting, to compare with it."),
);
on("click", "#matrix .cell", ({ dataset, classList }) => {
  change({ cell: classList.contains("chosen") ? "" : [parsed(dataset.cell)], page: "" });
});
on("click", "#cancel", cancel);
on("click", "#retry", refresh);
on("toggle", "details.part[open]", (part) => part.querySelector("[data-region]:empty") && refresh());
