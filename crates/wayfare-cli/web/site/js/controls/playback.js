// The playback controls: step, play and scrub. Both panes show the same step.

/** @import { App } from "../state/app.js" */

import { button, find, setText } from "../util/dom.js";
import { formatCount } from "../util/format.js";

/** At normal speed a search plays in about this long, unless it has very few steps. */
const SECONDS = 7;
const SLOWEST_STEPS_A_SECOND = 1.2;

export class Playback {
  #app;
  /** While playing: the step reached, with its fraction, and the time of the last frame. @type {{position: number, time: number} | null} */
  #playing = null;
  #speed = find("#speed", HTMLSelectElement);
  #scrub = find("#scrub", HTMLInputElement);
  #play = button("#play", () => this.toggle());

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    button("#back", () => this.stepBy(-1));
    button("#forward", () => this.stepBy(1));
    this.#scrub.addEventListener("input", () => this.#stopAt(this.#scrub.valueAsNumber));
    app.onChange.push(() => (this.#playing = null));
    app.onFrame.push(() => this.#draw());
  }

  toggle() {
    const { searches } = this.#app.model;
    if (this.#app.work.isCrowd) return find("#pause", HTMLButtonElement).click();
    if (this.#app.work.isFleet) return find("#fleet-pause", HTMLButtonElement).click();
    if (this.#app.work.isDriving) return find("#vehicle-pause", HTMLButtonElement).click();
    if (this.#playing) return this.#stopAt(searches.step);
    if (searches.step >= searches.steps) searches.seek(0);
    this.#playing = { position: searches.step, time: performance.now() };
    this.#app.redraw();
  }

  /** A step forward from the last step goes back to the first. @param {number} steps */
  stepBy(steps) {
    const { searches } = this.#app.model;
    this.#stopAt(searches.step >= searches.steps && steps > 0 ? 0 : Math.min(searches.step, searches.steps) + steps);
  }

  /** @param {number} step */
  #stopAt(step) {
    this.#playing = null;
    this.#app.model.searches.seek(step);
  }

  #draw() {
    const { searches } = this.#app.model;
    const [steps, step] = [searches.steps, Math.min(searches.step, searches.steps)];
    if (searches.step === Infinity) this.#playing = null;
    Object.assign(this.#scrub, { max: steps, value: step });
    setText(find("#progress", HTMLElement), `Step ${formatCount(step)} of ${formatCount(steps)}`);
    setText(this.#play, this.#playing ? "Pause" : "Play");
    if (!this.#playing) return;
    const time = performance.now();
    const rate = Math.max(steps / SECONDS, SLOWEST_STEPS_A_SECOND) * Number(this.#speed.value);
    this.#playing = { position: this.#playing.position + (rate * (time - this.#playing.time)) / 1000, time };
    searches.seek(Math.floor(this.#playing.position));
  }
}
