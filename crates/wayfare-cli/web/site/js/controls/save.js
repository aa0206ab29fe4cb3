// Saves the edited map as a file, and shows the query as a command or as code.

/** @import { App } from "../state/app.js" */

import { SNIPPETS, subjectOf } from "../content/snippets.js";
import { button, copyText, find, setChoices, setText } from "../util/dom.js";
import { notify } from "../util/notice.js";

/** @param {App} app */
export function bindSaveButton(app) {
  const [language, code] = [find("#language", HTMLSelectElement), find("#code", HTMLTextAreaElement)];
  const link = find("#download", HTMLAnchorElement);
  const copy = button("#copy", async () => {
    code.select();
    setText(copy, (await copyText(code.value)) ? "Copied" : "Now press Ctrl+C");
  });
  setChoices(language, Object.fromEntries(Object.keys(SNIPPETS).map((name) => [name, name])));

  async function save() {
    const { model, work } = app;
    const [query, { bytes, ends }] = [model.query(0), await model.save()];
    const stem = work.source.name.replace(/\.\w+$/, "").toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "map";
    const subject = subjectOf(`${stem}.wayfare`, model.scene.kind, ends, query);
    URL.revokeObjectURL(link.href);
    Object.assign(link, { href: URL.createObjectURL(new Blob([bytes])), download: subject.file, textContent: `Download ${subject.file}` });
    const showCode = () => {
      code.value = SNIPPETS[language.value](subject);
      setText(copy, "Copy");
    };
    language.oninput = showCode;
    showCode();
    find("#saving", HTMLDialogElement).showModal();
  }
  button("#save", () => app.busy(save()).catch(notify));
}
