import "./controls.js";
import "./dragging.js";
import "./inputs/ways.js";
import "./offline/register.js";
import "./overview.js";
import "./pointing.js";
import "./saving.js";
import "./sharing.js";
import { byId, on } from "./dom.js";
import { begin, setSource } from "./explorer.js";
import { onHostData } from "./framed.js";
import { isEdited, read, useExample, useText } from "./inputs/text.js";
import { openLesson } from "./lessons/lesson.js";

const link = new URLSearchParams(location.search);
const example = link.has("lesson") ? "" : (link.get("example") ?? "");

begin(read());
if (isEdited()) setSource("text", read(), { isStart: true });
else if (Object.hasOwn(SITE.examples, example) && example !== SITE.firstExample) useExample(example, true);
onHostData((text) => isEdited() || useText(text, { about: "Data from the page around this frame.", isStart: true }));
openLesson(link.get("lesson") ?? "");
on("click", "#open-lessons", () => byId("lessons-dialog", HTMLDialogElement).showModal());
