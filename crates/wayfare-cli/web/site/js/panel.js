// One side's fields and figures: the method, the verdict and the open list.

/** @import { Replay } from "./replay.js" */
/** @import { Stage } from "./stage.js" */

import { ALGORITHMS } from "./choices.js";
import { find, numberIn, setChoices, setText } from "./dom.js";
import { count, short } from "./format.js";

const ROW_PIXELS = 22;
/** These have their own heuristic, and would give way to A* for a named one. */
const SELF_GUIDED = ["hpa", "dstar-lite"];

export class Panel {
  #element;
  #stage;
  #side;
  #fields;
  #rows = 5;
  /** @type {unknown[]} */
  #shown = [];

  /** @param {HTMLElement} element @param {Stage} stage @param {number} side */
  constructor(element, stage, side) {
    this.#element = element;
    this.#stage = stage;
    this.#side = side;
    const { algorithm, heuristic, weight } = (this.#fields = {
      algorithm: find("[name=algorithm]", HTMLSelectElement, element),
      heuristic: find("[name=heuristic]", HTMLSelectElement, element),
      weight: find("[name=weight]", HTMLInputElement, element),
    });
    find(".method", HTMLElement, element).addEventListener("input", ({ target }) => {
      if (target === algorithm && SELF_GUIDED.includes(algorithm.value)) heuristic.value = "auto";
      stage.model.methods[side] = { algorithm: algorithm.value, heuristic: heuristic.value, weight: numberIn(weight) };
      stage.model.change();
    });
    stage.onOpen.push(() => {
      const { choices, methods } = stage.model;
      setChoices(algorithm, choices.algorithm);
      setChoices(heuristic, choices.heuristic);
      [algorithm.value, heuristic.value] = [methods[side].algorithm, methods[side].heuristic];
      weight.valueAsNumber = methods[side].weight;
    });
    new ResizeObserver(([{ contentRect }]) => {
      this.#rows = Math.max(Math.floor(contentRect.height / ROW_PIXELS) - 1, 1);
      stage.redraw();
    }).observe(this.#part(".queue"));
  }

  draw() {
    const { model } = this.#stage;
    const [result, replay, method] = [model.results[this.#side], model.replay(this.#side), model.methods[this.#side]];
    setText(this.#part(".method b"), String(method.weight));
    this.#fields.heuristic.disabled = this.#fields.weight.disabled = method.algorithm === "dijkstra";
    const shown = [result, replay?.step, this.#rows];
    if (shown.every((part, index) => part === this.#shown[index])) return;
    this.#shown = shown;

    const recording = replay?.recording;
    const verdict = this.#part(".verdict");
    setText(verdict, typeof result === "string" ? result : (recording?.verdict ?? "searching"));
    verdict.dataset.quality = recording?.quality ?? "";
    setText(this.#part(".cost"), typeof recording?.cost === "number" ? short(recording.cost) : "–");
    setText(this.#part(".count"), recording ? count(recording.expanded) : "–");
    setText(this.#part(".again"), recording ? count(recording.reopened) : "–");
    setText(this.#part(".note"), replay ? this.#note(replay) : "");
    this.#drawOpenList(replay);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.#element);
  }

  /** @param {Replay} replay */
  #note({ recording }) {
    const asked = this.#stage.model.methods[this.#side].algorithm;
    const ran = ALGORITHMS[recording.algorithm] ?? recording.algorithm;
    const time = recording.millis < 1 ? "under 1" : recording.millis.toFixed(0);
    const gaveWay = asked !== "auto" && asked !== recording.algorithm;
    return [
      gaveWay ? `${ALGORITHMS[asked]} does not suit this query, so ${ran} ran.` : `${ran} took ${time} ms.`,
      recording.algorithm === "dstar-lite" ? "Its g counts back from the goal." : "",
      recording.isCutShort ? "Only the first steps are shown." : "",
    ].join(" ").trim();
  }

  /** @param {Replay} [replay] */
  #drawOpenList(replay) {
    const { board } = this.#stage.model;
    const body = find("tbody", HTMLTableSectionElement, this.#element);
    const rows = replay?.openList(this.#rows).map(({ node, g, h, f }) => [board.nodeName(node, replay.recording), ...[g, h, f].map(short)]) ?? [];
    setText(this.#part("th"), `Open: ${count(replay?.openCount ?? 0)}`);
    while (body.rows.length > rows.length) body.deleteRow(-1);
    rows.forEach((texts, index) => {
      const row = body.rows[index] ?? body.insertRow();
      texts.forEach((text, column) => setText(row.cells[column] ?? row.insertCell(), text));
    });
  }
}
