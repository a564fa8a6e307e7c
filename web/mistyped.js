// Shows beside a field why Python refused its text, and keeps that text there to be corrected.

/** The fields that are marked, by id. @type {Mistyped} */
let marked = {};

/**
 * What an action says about its control, so that a refusal can come back to it.
 * @param {HTMLInputElement} control
 */
export const typedIn = ({ id, type, value }) => (id && type === "text" ? { id, text: value } : undefined);

/** @param {string} id */
const noteId = (id) => `${id}-mistyped`;

/**
 * @param {HTMLInputElement} field
 * @param {string} message
 */
function mark(field, message) {
  let note = document.getElementById(noteId(field.id));
  if (!note) {
    note = Object.assign(document.createElement("span"), { id: noteId(field.id), className: "mistyped" });
    note.translate = false;
    (field.closest("label") ?? field).after(note);
  }
  // Drawing its region again removes the note, which is not worth announcing twice.
  if (marked[field.id]?.message !== message) note.setAttribute("role", "alert");
  if (note.textContent !== message) note.textContent = message;
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", note.id);
}

/** @param {Mistyped} mistyped */
function show(mistyped) {
  for (const [id, { text }] of Object.entries(marked)) {
    if (id in mistyped) continue;
    document.getElementById(noteId(id))?.remove();
    const field = document.getElementById(id);
    if (!(field instanceof HTMLInputElement)) continue;
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
    if (field.value === text) field.value = field.defaultValue;
  }
  for (const [id, { text, message }] of Object.entries(mistyped)) {
    const field = document.getElementById(id);
    if (!(field instanceof HTMLInputElement)) continue;
    if (text !== undefined && field !== document.activeElement) field.value = text;
    mark(field, message);
  }
  marked = mistyped;
}

document.addEventListener("drawn", (event) => {
  const { mistyped, refused } = /** @type {CustomEvent<Drawing>} */ (event).detail;
  show({ ...mistyped, ...refused?.fields });
});
