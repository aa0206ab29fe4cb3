// The sliders that bake a level again for another agent.

/** @import { Engines } from "../engine/engines.js" */
/** @import { Reading } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */

import { convert } from "../content/library.js";
import { find, make, setText } from "../util/dom.js";
import { formatNumber } from "../util/format.js";
import { notify } from "../util/notice.js";

/** The baker's defaults, and a range that suits a person, in metres. */
const SLIDERS = [
  { name: "radius", label: "Radius", usual: 0.6, min: 0.1, max: 2 },
  { name: "height", label: "Height", usual: 2, min: 0.5, max: 4 },
  { name: "climb", label: "Step", usual: 0.9, min: 0.1, max: 1.5 },
  { name: "jump_down", label: "Jump down", usual: 0, min: 0, max: 6 },
  { name: "slope", label: "Slope", usual: 45, min: 5, max: 80 },
];

/** @param {App} app @param {Engines} engines */
export function bindBakeSliders(app, engines) {
  const box = find("#baking", HTMLElement);
  /** The sliders' values that are still to be baked. @type {Map<string, string>} */
  const pending = new Map();
  let isBaking = false;

  /** Bakes one at a time, so a drag skips the values that it has already passed. */
  async function bake() {
    while (pending.size > 0) {
      const { id, source: { files = [], reading = [] } } = app.work;
      /** @type {Reading} */
      const options = [...reading.filter(([name]) => !pending.has(name)), ...pending];
      pending.clear();
      const { source, refusal } = await convert(engines, files, options);
      if (app.work.id !== id) return pending.clear();
      if (refusal) notify(refusal);
      else await app.open({ ...app.work, source, isKept: true }, true);
    }
  }

  /** @type {((typeof SLIDERS)[number] & {input: HTMLInputElement, output: HTMLElement})[]} */
  const sliders = SLIDERS.map((slider) => {
    const [input, output] = [make("input", { type: "range", name: slider.name, ariaLabel: slider.label }), make("b")];
    input.addEventListener("input", () => {
      setText(output, formatNumber(input.valueAsNumber));
      // Every slider is sent, so that what is baked is what they show.
      for (const { name, input } of sliders) pending.set(name, formatNumber(input.valueAsNumber));
      if (isBaking) return;
      isBaking = true;
      app.busy(bake()).catch(notify).finally(() => {
        isBaking = false;
        show();
      });
    });
    box.append(make("label", {}, make("span", {}, `${slider.label} `, output), input));
    return { ...slider, input, output };
  });

  function show() {
    const { level, reading = [] } = app.work.source;
    box.hidden = !level?.length;
    if (isBaking) return;
    const given = Object.fromEntries(reading);
    // A level may be in centimetres, which the agent's height gives away.
    const { scene } = app.model;
    const unit = scene.kind === "mesh" && scene.height >= 20 ? 100 : 1;
    for (const { name, usual, min, max, input, output } of sliders) {
      const scale = name === "slope" ? 1 : unit;
      const value = Number(given[name] ?? usual * scale);
      Object.assign(input, { min: Math.min(min * scale, value), max: Math.max(max * scale, value), step: "any", value });
      setText(output, formatNumber(value));
    }
  }
  app.onOpen.push(show);
}
