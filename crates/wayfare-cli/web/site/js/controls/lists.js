// The lists of lessons, scenes and maps, and the buttons that start a map again or forget it.

/** @import { Library } from "../content/library.js" */
/** @import { App } from "../state/app.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Draft } from "../state/types.js" */

import { LESSONS } from "../content/lessons.js";
import { FIRST_SAMPLE } from "../content/library.js";
import { SAMPLES } from "../content/samples.js";
import { SCENES } from "../content/scenes.js";
import { button, find, make } from "../util/dom.js";
import { notify } from "../util/notice.js";

/** @param {App} app @param {Library} library @param {Store} store */
export function bindLists(app, library, store) {
  const select = find("#sample", HTMLSelectElement);

  /** @param {Promise<Draft | undefined>} found */
  async function open(found) {
    const draft = await found;
    if (!draft) throw new Error("that map has been forgotten in another tab; choose another");
    await app.open(draft);
  }

  async function forget() {
    const { id } = app.work;
    await open(library.find(library.opening?.id ?? FIRST_SAMPLE));
    await store.set(id);
    show();
  }

  /** @param {Promise<unknown>} task */
  const run = (task) => app.busy(task).catch(notify);

  const buttons = Object.entries({ "#lessons": LESSONS, "#scenes": SCENES }).flatMap(([list, samples]) =>
    Object.entries(samples).map(([id, { title }]) => {
      const element = make("button", { value: id, onclick: () => run(open(library.find(id))) }, title);
      find(list, HTMLElement).append(make("li", {}, element));
      return element;
    }),
  );
  const restart = button("#restart", () => run(open(library.original(app.work.id))));
  const forgetter = button("#forget", () => run(forget()));
  select.addEventListener("input", () => run(open(library.find(select.value))));

  let listed = "";
  function show() {
    const { id, isKept } = app.work;
    const groups = {
      "This site": library.opening ? [[library.opening.id, library.opening.source.name]] : [],
      Samples: Object.entries(SAMPLES).map(([id, { title }]) => [id, title]),
      "Your maps": store.entries.filter((entry) => !library.hasOriginal(entry.id)).map((entry) => [entry.id, entry.title]),
    };
    if (listed !== (listed = JSON.stringify(groups))) {
      const filled = Object.entries(groups).filter(([, maps]) => maps.length > 0);
      const lists = filled.map(([label, maps]) => make("optgroup", { label }, ...maps.map(([id, title]) => new Option(title, id))));
      select.replaceChildren(make("option", { value: "", disabled: true }, "Choose…"), ...lists);
    }
    select.value = id;
    select.selectedIndex = Math.max(select.selectedIndex, 0);
    for (const element of buttons) element.ariaCurrent = String(element.value === id);
    Object.assign(restart, { hidden: !library.hasOriginal(id), disabled: !isKept });
    Object.assign(forgetter, { hidden: library.hasOriginal(id), disabled: !isKept });
  }
  app.onChange.push(show);
}
