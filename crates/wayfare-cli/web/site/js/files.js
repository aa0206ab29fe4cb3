// Opening a file that is dropped or picked, and asking for what it leaves unsaid.

/** @import { Stage } from "./stage.js" */
/** @import { Source } from "./types.js" */

import { button, find } from "./dom.js";
import { messageOf } from "./format.js";
import { notify } from "./notice.js";

const MAX_MEGABYTES = 256;

/** @param {Stage} stage */
export function acceptFiles(stage) {
  const picker = find("#file", HTMLInputElement);
  const dialog = find("#reading", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  /** The file that the dialog is about. @type {Source} */
  let asked;

  /** @param {Source} source @param {string} error */
  function ask(source, error) {
    asked = source;
    find("#reading-name", HTMLElement).textContent = error ? `Cannot open ${source.name}` : source.name;
    find("#reading-error", HTMLElement).textContent = error;
    dialog.showModal();
  }

  /** @param {Source} source */
  function read(source) {
    return stage.open(source).catch((error) => ask(source, messageOf(error)));
  }

  /** @param {File} [file] */
  async function take(file) {
    if (!file) return;
    if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`${file.name} is over ${MAX_MEGABYTES} MB; open a smaller map`);
    form.reset();
    dialog.close();
    await read({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), reading: {} });
  }

  form.addEventListener("submit", ({ submitter }) => {
    if (submitter?.getAttribute("value") !== "read") return;
    const field = (/** @type {string} */ name) => String(new FormData(form).get(name)).trim();
    const list = (/** @type {string} */ name) => field(name).split(/\s*,\s*/).filter(Boolean);
    read({ ...asked, reading: { walls: list("walls"), floor: list("floor"), level: field("level"), cells: field("cells") } });
  });

  const reread = button("#reread", () => ask(stage.source, ""));
  stage.onOpen.push(() => (reread.hidden = !stage.source.reading || stage.model.scene.kind !== "grid"));

  button("#open", () => picker.click());
  picker.addEventListener("change", () => {
    stage.busy(take(picker.files?.[0])).catch(notify);
    picker.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("is-dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("is-dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("is-dropping");
    stage.busy(take(event.dataTransfer?.files[0])).catch(notify);
  });
}
