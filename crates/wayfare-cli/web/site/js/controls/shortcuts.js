// The keyboard shortcuts of the whole page.

/** @import { App } from "../state/app.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Tools } from "./tools.js" */

import { hasModifier } from "../util/dom.js";
import { removeAgents } from "./crowd.js";

/** The keys that a number field needs. */
const TYPING = /^([\d.,+-]|delete)$/;
const TURN_PIXELS = 30;

/** @param {App} app @param {Tools} tools @param {Playback} playback */
export function bindShortcuts(app, tools, playback) {
  const turn = (/** @type {number} */ pixels) => {
    app.orbit.drag([0, 0], [pixels, 0]);
    app.redraw();
  };
  /** @type {Record<string, () => unknown>} */
  const actions = {
    ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((key) => [key, () => tools.chooseByPlace(key - 1)])),
    s: () => app.cursor && app.moveEnd(0, app.cursor),
    g: () => app.cursor && app.moveEnd(1, app.cursor),
    p: () => playback.toggle(),
    ",": () => playback.stepBy(-1),
    ".": () => playback.stepBy(1),
    "+": () => tools.zoom(1),
    "=": () => tools.zoom(1),
    "-": () => tools.zoom(-1),
    0: () => tools.zoom(-Infinity),
    "[": () => turn(TURN_PIXELS),
    "]": () => turn(-TURN_PIXELS),
    delete: () => removeAgents(app),
    escape: () => tools.cancel(),
  };
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isIn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
    const isTravel = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
    const action = isTravel ? () => app.travel(key === "y" || event.shiftKey ? "redo" : "undo") : !hasModifier(event) && actions[key];
    if (!action || !app.model || isIn("dialog") || (isIn("[type=number]") && TYPING.test(key))) return;
    event.preventDefault();
    action();
  });
}
