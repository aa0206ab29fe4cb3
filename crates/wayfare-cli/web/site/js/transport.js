// Stepping, playing and scrubbing. Compared sides go step for step, as in a race.

/** @import { Stage } from "./stage.js" */

import { button, find, setText } from "./dom.js";
import { count } from "./format.js";

/** At normal speed a search plays in about this long, unless it has very few steps. */
const SECONDS = 7;
const SLOWEST_STEPS_A_SECOND = 1.2;

export class Transport {
  #stage;
  /** How far play has come, and when. @type {{position: number, time: number} | null} */
  #playing = null;
  #speed = find("#speed", HTMLSelectElement);
  #scrub = find("#scrub", HTMLInputElement);
  #play = button("#play", () => this.toggle());

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    button("#back", () => this.stepBy(-1));
    button("#forward", () => this.stepBy(1));
    this.#scrub.addEventListener("input", () => this.#stopAt(this.#scrub.valueAsNumber));
    stage.onOpen.push(() => (this.#playing = null));
    stage.onFrame.push(() => this.#draw());
  }

  toggle() {
    const { model } = this.#stage;
    if (this.#playing) return this.#stopAt(model.step);
    if (model.step >= model.steps) model.seek(0);
    this.#playing = { position: model.step, time: performance.now() };
    this.#stage.redraw();
  }

  /** A step forward from the end begins again. @param {number} steps */
  stepBy(steps) {
    const { model } = this.#stage;
    this.#stopAt(model.step >= model.steps && steps > 0 ? 0 : Math.min(model.step, model.steps) + steps);
  }

  /** @param {number} step */
  #stopAt(step) {
    this.#playing = null;
    this.#stage.model.seek(step);
  }

  #draw() {
    const { model } = this.#stage;
    const [steps, step] = [model.steps, Math.min(model.step, model.steps)];
    if (model.step === Infinity) this.#playing = null;
    Object.assign(this.#scrub, { max: steps, value: step });
    setText(find("#progress", HTMLElement), `Step ${count(step)} of ${count(steps)}`);
    setText(this.#play, this.#playing ? "Pause" : "Play");
    if (!this.#playing) return;
    const time = performance.now();
    const rate = Math.max(steps / SECONDS, SLOWEST_STEPS_A_SECOND) * Number(this.#speed.value);
    this.#playing = { position: this.#playing.position + (rate * (time - this.#playing.time)) / 1000, time };
    model.seek(Math.floor(this.#playing.position));
  }
}
