// The settings that both panes share: what is shown, moves, unit size, the costs of areas and comparing.

/** @import { App } from "../state/app.js" */

import { areaColour } from "../drawing/palette.js";
import { MAX_COST, modeOf, takesAgents, takesVehicles } from "../state/work.js";
import { find, make, numberIn, setChoices, showNumber } from "../util/dom.js";

/** @type {Record<string, string>} */
const AREA_NAMES = { w: "Water", f: "Forest", m: "Mud", j: "Jumps" };

/** @param {App} app */
export function bindSettings(app) {
  const moves = find("#moves", HTMLSelectElement);
  const [size, compare, solid, level] = ["#size", "#compare", "#solid", "#level"].map((selector) => find(selector, HTMLInputElement));
  const [search, crowd, fleet, vehicle] = ["search", "crowd", "fleet", "vehicle"].map((mode) => find(`[value=${mode}]`, HTMLInputElement));
  const areas = find("#areas", HTMLElement);

  /** @param {string} name */
  function costField(name) {
    const [key, input] = [make("i", { className: name === "j" ? "key link" : "key" }), make("input", { type: "number", name, min: "1", max: String(MAX_COST), step: "any" })];
    if (name !== "j") key.style.background = areaColour(name);
    input.addEventListener("input", () => app.change({ costs: { ...app.work.costs, [name]: numberIn(input) } }, true));
    return make("label", {}, make("span", {}, key, `${AREA_NAMES[name] ?? `Area ${name}`} cost`), input);
  }

  app.onOpen.push(() => {
    setChoices(moves, app.model.choices.moves);
    areas.replaceChildren(...Object.keys(app.work.costs).map(costField));
    document.body.dataset.kind = app.model.scene.kind;
  });
  app.onChange.push(() => {
    const { work } = app;
    [moves.value, compare.checked, solid.checked] = [work.moves, work.isComparing, work.is3d];
    crowd.disabled = !takesAgents(app.model.scene, work.moves);
    fleet.disabled = app.model.scene.kind !== "grid";
    vehicle.disabled = !takesVehicles(app.model.scene, work.moves);
    ({ search, crowd, fleet, vehicle })[modeOf(work)].checked = true;
    document.body.dataset.mode = modeOf(work);
    level.labels?.[0].toggleAttribute("hidden", !work.is3d || !work.source.level?.length);
    showNumber(size, work.size);
    for (const input of areas.querySelectorAll("input")) showNumber(input, work.costs[input.name]);
  });
  moves.addEventListener("input", () => app.change({ moves: moves.value }));
  size.addEventListener("input", () => app.change({ size: numberIn(size) }, true));
  compare.addEventListener("input", () => app.change({ isComparing: compare.checked }));
  solid.addEventListener("input", () => app.change({ is3d: solid.checked }));
  level.addEventListener("input", () => {
    app.isLevelShown = level.checked;
    app.redraw();
  });
  for (const radio of [search, crowd, fleet, vehicle]) {
    radio.addEventListener("input", () => app.change({ isCrowd: crowd.checked, isFleet: fleet.checked, isDriving: vehicle.checked }));
  }
}
