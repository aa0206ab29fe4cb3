// Puts one side on the page, or two when they are compared.

/** @import { Stage } from "./stage.js" */
/** @import { Tools } from "./tools.js" */

import { find } from "./dom.js";
import { followKeys } from "./keyboard.js";
import { Panel } from "./panel.js";
import { followPointer } from "./pointer.js";
import { View } from "./view.js";

/** @param {Stage} stage @param {Tools} tools */
export function showSides(stage, tools) {
  const holder = find("#sides", HTMLElement);
  const sides = [0, 1].map((side) => {
    const element = find(".side", HTMLElement, document.importNode(find("#side", HTMLTemplateElement).content, true));
    element.ariaLabel = ["Search", "Second search"][side];
    element.hidden = side > 0;
    holder.append(element);
    const view = new View(find(".view", HTMLElement, element), stage, side);
    followPointer(view, stage, tools);
    followKeys(view, stage, tools);
    return { element, view, panel: new Panel(element, stage, side) };
  });

  new ResizeObserver(([{ contentRect }]) => {
    stage.camera.resize(contentRect.width, contentRect.height);
    stage.redraw();
  }).observe(sides[0].view.element);

  stage.onOpen.push(() => {
    const [left, top, right, bottom] = stage.model.board.bounds;
    holder.style.setProperty("--aspect", String(Math.min(Math.max((right - left) / (bottom - top), 0.8), 1.5)));
  });
  stage.onFrame.push(() => {
    holder.classList.toggle("is-comparing", stage.model.isComparing);
    sides[1].element.hidden = !stage.model.isComparing;
    for (const { view, panel } of sides.slice(0, stage.model.sideCount)) {
      view.draw();
      panel.draw();
    }
  });
}
