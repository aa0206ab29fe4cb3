// The bar below a fleet: how it plans, pause and restart, the verdict, and the count of robots in each state.

/** @import { FleetReport } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */

import { ROBOT_STATES } from "../drawing/palette.js";
import { button, find, make, numberIn, setText, showNumber } from "../util/dom.js";
import { formatCount } from "../util/format.js";

/** @param {FleetReport["plan"]} plan */
function verdictOf(plan) {
  if (!plan) return "each step is free of collisions, and nothing is proven about the cost";
  const { isPlanning, verdict, firstCost } = plan;
  if (firstCost === null) return isPlanning ? "looking for a first plan" : `${verdict}. Erase some walls, or use fewer robots.`;
  return `${isPlanning ? "improving" : "following"} the plan, which at first cost ${firstCost}. Best ${verdict}`;
}

/** @param {App} app */
export function bindFleetBar(app) {
  const [speed, planning] = ["#fleet-speed", "#planning"].map((selector) => find(selector, HTMLSelectElement));
  const [robots, verdict] = [find("#robots", HTMLInputElement), find("#fleet-verdict", HTMLElement)];
  const pause = button("#fleet-pause", () => {
    app.model.fleet.isPaused = !app.model.fleet.isPaused;
    app.redraw();
  });
  const go = button("#go", () => app.model.fleet.hurry());
  button("#fleet-rewind", () => app.model.fleet.restart());
  planning.addEventListener("input", () => app.change({ isPlannedAtOnce: planning.value === "once" }));
  robots.addEventListener("input", () => app.change({ robots: numberIn(robots) }, true));
  const counts = ROBOT_STATES.map(({ name, colour }, state) => {
    const [key, count] = [make("i", { className: "key agent" }), make("b", { id: `robots-${state}` })];
    key.style.background = colour;
    find("#fleet-census", HTMLElement).append(make("li", {}, key, name, count));
    return count;
  });

  app.onChange.push(() => {
    planning.value = app.work.isPlannedAtOnce ? "once" : "going";
    go.hidden = !app.work.isPlannedAtOnce;
    showNumber(robots, app.work.robots);
  });
  app.onFrame.unshift(() => {
    const { model: { fleet }, work: { isFleet } } = app;
    if (!isFleet) return;
    if (fleet.advance(Number(speed.value))) app.animate();
    setText(pause, fleet.isPaused ? "Resume" : "Pause");
    if (!fleet.report) return;
    const { states, steps, arrivals, plan } = fleet.report;
    counts.forEach((count, state) => setText(count, formatCount(states.filter((own) => own === state).length)));
    setText(find("#fleet-tally", HTMLElement), `${formatCount(arrivals)} arrivals in ${formatCount(steps)} steps`);
    setText(verdict, verdictOf(plan));
    verdict.dataset.quality = plan?.quality ?? (plan && !plan.isPlanning ? "" : "unproven");
    go.disabled = !plan?.isPlanning;
  });
}
