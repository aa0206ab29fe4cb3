// Opens files that are dropped or picked, and asks for reading options or more files if they cannot be read.

/** @import { Engines } from "../engine/engines.js" */
/** @import { NamedBytes, Reading } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */
/** @import { Source, Work } from "../state/types.js" */

import { convert } from "../content/library.js";
import { newId } from "../state/work.js";
import { button, find, setText } from "../util/dom.js";
import { messageOf } from "../util/format.js";
import { notify } from "../util/notice.js";
import { fieldsFor, readingIn } from "./reading.js";

const MAX_MEGABYTES = 256;

/** @param {App} app @param {Engines} engines */
export function bindFileInput(app, engines) {
  const picker = find("#file", HTMLInputElement);
  const dialog = find("#reading", HTMLDialogElement);
  const form = find("form", HTMLFormElement, dialog);
  /** What the dialog is about, and the work that is being read again. @type {{files: NamedBytes[], reading: Reading, work?: Work}} */
  let attempt;
  const more = button("#more-files", () => picker.click());

  /** @param {Source} source @param {string} error @param {Work} [work] */
  function ask({ name, files = [], reading = [], form: options }, error, work) {
    attempt = { files, reading, work };
    const fields = options ? fieldsFor(options, reading) : [];
    setText(find("#reading-name", HTMLElement), error ? `Cannot open ${name}` : name);
    setText(find("#reading-error", HTMLElement), error);
    find("#fields", HTMLElement).replaceChildren(...fields);
    more.hidden = !error.includes("needs the file");
    find("[value=read]", HTMLButtonElement).hidden = fields.length === 0 || !more.hidden;
    dialog.showModal();
  }

  /** @param {typeof attempt} attempt @param {string} lastRefusal Given if files were added in answer to it. */
  async function read({ files, reading, work }, lastRefusal = "") {
    const { source, refusal } = await convert(engines, files, reading);
    if (refusal && lastRefusal.endsWith(refusal)) return ask({ ...source, files: attempt.files }, `That is not the file that it needs. ${refusal}`, work);
    if (refusal) return ask(source, refusal, work);
    // Painting that does not fit the map as it is now read would be dropped, so the old work then stays in the list.
    const id = work?.edits.length === 0 ? work.id : newId();
    const ends = work?.edits.length ? work.ends : undefined;
    const is3d = work?.is3d || (source.level?.length ?? 0) > 0;
    await app.open({ ...work, id, source, ends, is3d, isKept: true }).catch((error) => ask(source, messageOf(error), work));
  }

  /** @param {File[]} chosen */
  async function openFiles(chosen) {
    if (chosen.length === 0) return;
    if (chosen.reduce((sum, { size }) => sum + size, 0) > MAX_MEGABYTES * 1e6) {
      throw new Error(`${chosen.map(({ name }) => name).join(", ")} is over ${MAX_MEGABYTES} MB; open a smaller map`);
    }
    const lastRefusal = dialog.open && !more.hidden ? (find("#reading-error", HTMLElement).textContent ?? "") : "";
    const earlier = lastRefusal ? { ...attempt, reading: readingIn(form, attempt.reading) } : { files: [], reading: [] };
    const files = await Promise.all(chosen.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
    dialog.close();
    await read({ ...earlier, files: [...earlier.files.filter((old) => files.every(({ name }) => name !== old.name)), ...files] }, lastRefusal);
  }

  form.addEventListener("submit", ({ submitter }) => {
    if (submitter?.getAttribute("value") === "read") app.busy(read({ ...attempt, reading: readingIn(form, attempt.reading) })).catch(notify);
  });

  const reread = button("#reread", () => ask(app.work.source, "", app.work));
  app.onOpen.push(() => (reread.hidden = !app.work.source.form?.options.length || app.work.lesson !== undefined));

  button("#open", () => picker.click());
  picker.addEventListener("change", () => {
    app.busy(openFiles([...(picker.files ?? [])])).catch(notify);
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
    app.busy(openFiles([...(event.dataTransfer?.files ?? [])])).catch(notify);
  });
}
