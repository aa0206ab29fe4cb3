// The panel beside a view: the choice of algorithm, the verdict and the open list.

/** @import { Replay } from "../engine/replay.js" */
/** @import { App } from "../state/app.js" */

import { ALGORITHMS } from "../state/choices.js";
import { find, numberIn, setChoices, setText } from "../util/dom.js";
import { formatCount, formatNumber } from "../util/format.js";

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

  /** @param {HTMLElement} element @param {App} app @param {number} pane */
  constructor(element, app, pane) {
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
      app.model.methods[pane] = { algorithm: algorithm.value, heuristic: heuristic.value, weight: numberIn(weight) };
      app.model.queryChanged();
    });
    app.onOpen.push(() => {
      const { choices, methods } = app.model;
      setChoices(algorithm, choices.algorithm);
      setChoices(heuristic, choices.heuristic);
      [algorithm.value, heuristic.value] = [methods[pane].algorithm, methods[pane].heuristic];
      weight.valueAsNumber = methods[pane].weight;
    });
    new ResizeObserver(([{ contentRect }]) => {
      this.#rows = Math.max(Math.floor(contentRect.height / ROW_PIXELS) - 1, 1);
      app.redraw();
    }).observe(this.#part(".queue"));
  }

  draw() {
    const { model } = this.#app;
    const [result, replay, method] = [model.results[this.#pane], model.replay(this.#pane), model.methods[this.#pane]];
    setText(this.#part(".method b"), String(method.weight));
    this.#fields.heuristic.disabled = this.#fields.weight.disabled = method.algorithm === "dijkstra";
    const shown = [result, replay?.step, this.#rows];
    if (shown.every((part, index) => part === this.#shown[index])) return;
    this.#shown = shown;

    const recording = replay?.recording;
    const verdict = this.#part(".verdict");
    setText(verdict, typeof result === "string" ? result : (recording?.verdict ?? "searching"));
    verdict.dataset.quality = recording?.quality ?? "";
    setText(this.#part(".cost"), typeof recording?.cost === "number" ? formatNumber(recording.cost) : "–");
    setText(this.#part(".count"), recording ? formatCount(recording.expanded) : "–");
    setText(this.#part(".again"), recording ? formatCount(recording.reopened) : "–");
    setText(this.#part(".note"), replay ? this.#note(replay) : "");
    this.#drawOpenList(replay);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.#element);
  }

  /** @param {Replay} replay */
  #note({ recording }) {
    const requested = this.#app.model.methods[this.#pane].algorithm;
    const ran = ALGORITHMS[recording.algorithm] ?? recording.algorithm;
    const time = recording.millis < 1 ? "under 1" : recording.millis.toFixed(0);
    const ranAnother = requested !== "auto" && requested !== recording.algorithm;
    return [
      ranAnother ? `${ALGORITHMS[requested]} does not suit this query, so ${ran} ran.` : `${ran} took ${time} ms.`,
      recording.algorithm === "dstar-lite" ? "Its g counts back from the goal." : "",
      recording.isTruncated ? "Only the first steps are shown." : "",
    ].join(" ").trim();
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
