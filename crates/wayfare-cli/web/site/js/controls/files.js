// Opens a file that is dropped or picked, and asks for reading options if it cannot be read.

/** @import { Source } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */

import { button, find } from "../util/dom.js";
import { messageOf } from "../util/format.js";
import { notify } from "../util/notice.js";

const MAX_MEGABYTES = 256;

/** @param {App} app */
export function bindFileInput(app) {
  const picker = find("#file", HTMLInputElement);
  const dialog = find("#reading", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  /** The file that the dialog is about. @type {Source} */
  let dialogSource;

  /** @param {Source} source @param {string} error */
  function showDialog(source, error) {
    dialogSource = source;
    find("#reading-name", HTMLElement).textContent = error ? `Cannot open ${source.name}` : source.name;
    find("#reading-error", HTMLElement).textContent = error;
    dialog.showModal();
  }

  /** @param {Source} source */
  function read(source) {
    return app.open(source).catch((error) => showDialog(source, messageOf(error)));
  }

  /** @param {File} [file] */
  async function openFile(file) {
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
    const [level, cells, up] = ["level", "cells", "up"].map(field);
    read({ ...dialogSource, reading: { walls: list("walls"), floor: list("floor"), level, cells, up } });
  });

  const reread = button("#reread", () => showDialog(app.source, ""));
  app.onOpen.push(() => (reread.hidden = !app.source.reading || app.model.scene.kind !== "grid"));

  button("#open", () => picker.click());
  picker.addEventListener("change", () => {
    app.busy(openFile(picker.files?.[0])).catch(notify);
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
    app.busy(openFile(event.dataTransfer?.files[0])).catch(notify);
  });
}
