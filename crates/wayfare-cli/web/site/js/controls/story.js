// The title and the text above the map, and a lesson's button.

/** @import { App } from "../state/app.js" */

import { LESSONS } from "../content/lessons.js";
import { BUILT_IN } from "../content/library.js";
import { modeOf } from "../state/work.js";
import { button, find, setText } from "../util/dom.js";

/** @param {App} app */
export function bindStory(app) {
  const actionOf = () => Object.entries(LESSONS).find(([id]) => id === app.work.lesson)?.[1].action;
  const action = button("#action", () => {
    const cells = actionOf()?.walls.filter((cell) => app.model.map.contains(cell)) ?? [];
    app.change({ edits: [...app.work.edits, { cells, cost: null }] });
  });

  app.onChange.push(() => {
    const { model: { map, scene }, work: { source, lesson } } = app;
    const story = BUILT_IN.get(lesson ?? "");
    const hint = {
      search: `Drag S and G, ${scene.kind === "grid" ? "paint on the map, " : ""}and press Play to watch the search.`,
      crowd: "Spawn some agents. Then choose Order, and press where they should go.",
      fleet: "Each robot takes a whole cell, and keeps getting new goals. Paint walls in their way.",
      vehicle: "Choose Start or Goal, press a place, and drag the way that the vehicle should face. It is several cells wide.",
    }[modeOf(app.work)];
    document.title = `${story?.title ?? source.name} · wayfare playground`;
    setText(find("#title", HTMLElement), story?.title ?? source.name);
    setText(find("#text", HTMLElement), story?.text ?? `${map.summary}. ${hint}`);
    action.hidden = !actionOf();
    setText(action, actionOf()?.label ?? "");
  });
}
