// The lists of lessons and sample maps, and the title and text above the map.

/** @import { App } from "../state/app.js" */

import { LESSONS } from "../content/lessons.js";
import { SAMPLES } from "../content/samples.js";
import { download } from "../engine/engine.js";
import { button, find, setChoices } from "../util/dom.js";
import { notify } from "../util/notice.js";

/** Fetches every map now, so that none needs the network later. */
export async function loadMaps() {
  const names = new Set([...Object.values(LESSONS), ...Object.values(SAMPLES)].map(({ map }) => map).filter((map) => typeof map === "string"));
  return Object.fromEntries(await Promise.all([...names].map(async (name) => /** @type {const} */ ([name, await download(`maps/${name}`)]))));
}

export class Library {
  #app;
  #maps;
  #samples = find("#sample", HTMLSelectElement);
  #action = button("#action", () => this.#act());
  #buttons;

  /** @param {App} app @param {Record<string, Uint8Array>} maps */
  constructor(app, maps) {
    this.#app = app;
    this.#maps = maps;
    this.#buttons = Object.entries(LESSONS).map(([id, { title }]) => {
      const element = Object.assign(document.createElement("button"), { value: id, textContent: title });
      element.addEventListener("click", () => this.openLesson(id).catch(notify));
      find("#lessons", HTMLElement).appendChild(document.createElement("li")).append(element);
      return element;
    });
    const titles = Object.entries(SAMPLES).map(([id, { title }]) => [id, title]);
    setChoices(this.#samples, { "": "Choose…", ...Object.fromEntries(titles) });
    this.#samples.options[0].disabled = true;
    this.#samples.addEventListener("input", () => this.openSample(this.#samples.value).catch(notify));
    app.onOpen.push(() => this.#show());
  }

  /** @param {string} id */
  async openLesson(id) {
    if (!Object.hasOwn(LESSONS, id)) throw new Error("this link names a lesson that does not exist; choose one from the list");
    const { map, setup } = LESSONS[id];
    await this.#app.open({ name: map, bytes: this.#maps[map] }, { ...setup, lesson: id });
    history.replaceState(null, "", `#lesson=${id}`);
  }

  /** @param {string} id */
  openSample(id) {
    const { title, map, setup } = SAMPLES[id];
    const bytes = typeof map === "string" ? this.#maps[map] : new TextEncoder().encode(map());
    return this.#app.open({ name: title, bytes }, setup);
  }

  get #lesson() {
    return Object.entries(LESSONS).find(([id]) => id === this.#app.source.lesson)?.[1];
  }

  #act() {
    const { model } = this.#app;
    const walls = this.#lesson?.action?.walls.filter((cell) => model.map.contains(cell)) ?? [];
    Promise.all([model.checkpoint(), model.paint(walls, Infinity)]).catch(notify);
  }

  #show() {
    const [{ source, model }, lesson] = [this.#app, this.#lesson];
    const title = lesson?.title ?? source.name;
    const hint = model.scene.kind === "grid" ? "Drag S and G, paint on the map," : "Drag S and G,";
    document.title = `${title} · wayfare playground`;
    find("#title", HTMLElement).textContent = title;
    find("#text", HTMLElement).textContent = lesson?.text ?? `${model.map.summary}. ${hint} and press Play to watch the search.`;
    Object.assign(this.#action, { hidden: !lesson?.action, textContent: lesson?.action?.label });
    for (const element of this.#buttons) element.ariaCurrent = String(element.value === source.lesson);
    this.#samples.value = Object.keys(SAMPLES).find((id) => SAMPLES[id].title === title) ?? "";
  }
}
