// The panel beside a view: the choice of algorithm, the verdict and the open list.

/** @import { Playback } from "../controls/playback.js" */
/** @import { Replay } from "../engine/replay.js" */
/** @import { App } from "../state/app.js" */

import { find, make, numberIn, setChoices, setText } from "../util/dom.js";
import { formatCount, formatNumber } from "../util/format.js";
import { isSameList } from "../util/maths.js";
import { notify } from "../util/notice.js";
import { noteOf, verdictOf, wasSkipped } from "./verdict.js";

const ROW_PIXELS = 22;
/** These algorithms have their own heuristic. With an explicit heuristic, A* would run instead. */
const OWN_HEURISTIC = ["hpa", "dstar-lite"];

export class Panel {
  #element;
  #app;
  #pane;
  #fields;
  #rows = 5;
  /** @type {unknown[]} */
  #shown = [];

  /** @param {HTMLElement} element @param {App} app @param {number} pane @param {Playback} playback */
  constructor(element, app, pane, playback) {
    this.#element = element;
    this.#app = app;
    this.#pane = pane;
    const { algorithm, heuristic, weight } = (this.#fields = {
      algorithm: find("[name=algorithm]", HTMLSelectElement, element),
      heuristic: find("[name=heuristic]", HTMLSelectElement, element),
      weight: find("[name=weight]", HTMLInputElement, element),
    });
    find(".method", HTMLElement, element).addEventListener("input", ({ target }) => {
      if (target === algorithm && OWN_HEURISTIC.includes(algorithm.value)) heuristic.value = "auto";
      const method = { algorithm: algorithm.value, heuristic: heuristic.value, weight: numberIn(weight) };
      app.change({ methods: app.work.methods.with(pane, method) }, target === weight);
    });
    app.onOpen.push(() => {
      setChoices(algorithm, app.model.choices.algorithm);
      setChoices(heuristic, app.model.choices.heuristic);
    });
    app.onChange.push(() => {
      const method = app.work.methods[pane];
      [algorithm.value, heuristic.value, weight.valueAsNumber] = [method.algorithm, method.heuristic, method.weight];
    });
    this.#part(".why").addEventListener("click", () => app.busy(this.#explain()).catch(notify));
    this.#part(".anyway").addEventListener("click", () => app.busy(app.model.searches.searchAnyway(pane).then(() => playback.toggle())).catch(notify));
    new ResizeObserver(([{ contentRect }]) => {
      this.#rows = Math.max(Math.floor(contentRect.height / ROW_PIXELS) - 1, 1);
      app.redraw();
    }).observe(this.#part(".queue"));
  }

  draw() {
    const { model, work } = this.#app;
    const [result, replay, method] = [model.searches.results[this.#pane], model.searches.replay(this.#pane), work.methods[this.#pane]];
    setText(this.#part(".method b"), String(method.weight));
    this.#fields.heuristic.disabled = this.#fields.weight.disabled = method.algorithm === "dijkstra";
    const shown = [result, replay?.step, model.searches.walls, this.#rows];
    if (isSameList(shown, this.#shown)) return;
    this.#shown = shown;

    const [recording, counts, verdict] = [replay?.recording, replay?.counts, this.#part(".verdict")];
    setText(verdict, typeof result === "string" ? result : recording ? verdictOf(recording, model) : "searching");
    verdict.dataset.quality = recording?.quality ?? "";
    setText(this.#part(".cost"), typeof counts?.cost === "number" ? formatNumber(counts.cost) : "–");
    setText(this.#part(".count"), counts ? formatCount(counts.expanded) : "–");
    setText(this.#part(".again"), counts ? formatCount(counts.reopened) : "–");
    setText(this.#part(".note"), recording ? noteOf(recording, method.algorithm) : "");
    setText(this.#part(".why"), recording?.status === "no_path" ? "Why no path?" : "Why this path?");
    this.#part(".why").hidden = !recording;
    this.#part(".anyway").hidden = !recording || !wasSkipped(recording);
    this.#drawOpenList(replay);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.#element);
  }

  async #explain() {
    const { sentences } = await this.#app.model.searches.explain(this.#pane);
    setText(find("#why-title", HTMLElement), this.#part(".why").textContent ?? "");
    find("#reasons", HTMLElement).replaceChildren(...sentences.filter(Boolean).map((sentence) => make("p", {}, sentence)));
    find("#why", HTMLDialogElement).showModal();
  }

  /** @param {Replay} [replay] */
  #drawOpenList(replay) {
    const { map } = this.#app.model;
    const body = find("tbody", HTMLTableSectionElement, this.#element);
    const rows = replay?.openList(this.#rows).map(({ node, g, h, f }) => [map.nodeName(node, replay.recording), ...[g, h, f].map(formatNumber)]) ?? [];
    setText(this.#part("th"), `Open: ${formatCount(replay?.openCount ?? 0)}`);
    while (body.rows.length > rows.length) body.deleteRow(-1);
    rows.forEach((texts, index) => {
      const row = body.rows[index] ?? body.insertRow();
      texts.forEach((text, column) => setText(row.cells[column] ?? row.insertCell(), text));
    });
  }
}
