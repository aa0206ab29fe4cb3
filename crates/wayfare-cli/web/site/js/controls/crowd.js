// The bar below a crowd: pause, restart and remove, and the count of agents in each state.

/** @import { App } from "../state/app.js" */

import { AGENT_COLOURS } from "../drawing/palette.js";
import { button, find, make, setText } from "../util/dom.js";
import { formatCount } from "../util/format.js";

const STATES = ["Idle", "Moving", "Giving way", "Arrived", "Stuck or no path"];
/** Numbers that change in every frame cannot be read. */
const COUNT_MILLIS = 200;

/** Removes the selected agents, or all of them if none is selected. @param {App} app */
export function removeAgents(app) {
  const { chosen } = app.model.crowd;
  if (app.work.isCrowd && chosen.size > 0) app.change({ agents: app.work.agents.filter((agent) => !chosen.has(agent)) });
}

/** @param {App} app */
export function bindCrowdBar(app) {
  const speed = find("#crowd-speed", HTMLSelectElement);
  const pause = button("#pause", () => {
    app.model.crowd.isPaused = !app.model.crowd.isPaused;
    app.redraw();
  });
  const remove = button("#remove", () => removeAgents(app));
  button("#rewind", () => app.model.crowd.restart());
  const counts = STATES.map((name, state) => {
    const [key, count] = [make("i", { className: "key agent" }), make("b", { id: `count-${state}` })];
    key.style.background = AGENT_COLOURS[state];
    find("#census", HTMLElement).append(make("li", {}, key, name, count));
    return count;
  });

  let counted = 0;
  app.onFrame.unshift(() => {
    const { model: { crowd }, work: { isCrowd, agents } } = app;
    if (!isCrowd) return;
    const isRunning = crowd.advance(Number(speed.value));
    if (isRunning) app.animate();
    if (isRunning && document.body.ariaBusy !== "true" && performance.now() - counted < COUNT_MILLIS) return;
    counted = performance.now();
    const selected = agents.filter(({ at }) => crowd.selected.has(at)).length;
    counts.forEach((count, state) => setText(count, formatCount(crowd.states.filter((own) => own === state).length)));
    setText(find("#tick", HTMLElement), `${formatCount(agents.length)} agents, ${crowd.millis.toFixed(1)} ms a tick`);
    setText(pause, crowd.isPaused ? "Resume" : "Pause");
    setText(remove, selected > 0 ? `Remove ${formatCount(selected)}` : "Remove all");
    remove.disabled = agents.length === 0;
  });
}
