// Creates the two panes, each with a view and a panel. The second is shown only when comparing.

/** @import { Playback } from "../controls/playback.js" */
/** @import { Tools } from "../controls/tools.js" */
/** @import { App } from "../state/app.js" */

import { modeOf } from "../state/work.js";
import { find } from "../util/dom.js";
import { bindKeys } from "./keyboard.js";
import { Panel } from "./panel.js";
import { bindPointer } from "./pointer.js";
import { View } from "./view.js";

/** @param {App} app @param {Tools} tools @param {Playback} playback */
export function createPanes(app, tools, playback) {
  const holder = find("#panes", HTMLElement);
  const panes = [0, 1].map((pane) => {
    const element = find(".pane", HTMLElement, document.importNode(find("#pane", HTMLTemplateElement).content, true));
    element.ariaLabel = ["Search", "Second search"][pane];
    element.hidden = pane > 0;
    holder.append(element);
    const view = new View(find(".view", HTMLElement, element), app, pane);
    bindPointer(view, app, tools);
    bindKeys(view, app, tools);
    return { element, view, panel: new Panel(element, app, pane, playback) };
  });

  new ResizeObserver(([{ contentRect }]) => {
    app.camera.resize(contentRect.width, contentRect.height);
    app.redraw();
  }).observe(panes[0].view.element);

  app.onOpen.push(() => {
    const [left, top, right, bottom] = app.model.map.bounds;
    holder.style.setProperty("--aspect", String(Math.min(Math.max((right - left) / (bottom - top), 0.8), 1.5)));
  });
  app.onFrame.push(() => {
    holder.classList.toggle("is-comparing", app.model.paneCount > 1);
    panes[1].element.hidden = app.model.paneCount === 1;
    for (const { view, panel } of panes.slice(0, app.model.paneCount)) {
      view.draw();
      if (modeOf(app.work) === "search") panel.draw();
    }
  });
}
