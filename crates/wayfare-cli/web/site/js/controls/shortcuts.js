// The keyboard shortcuts of the whole page.

/** @import { App } from "../state/app.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Tools } from "./tools.js" */

import { hasModifier } from "../util/dom.js";

/** @param {App} app @param {Tools} tools @param {Playback} playback */
export function bindShortcuts(app, tools, playback) {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    ...Object.fromEntries([0, 1, 2, 3, 4].map((tool) => [tool + 1, () => tools.choose(tool)])),
    s: () => app.cursor && app.model.moveEnd(0, app.cursor),
    g: () => app.cursor && app.model.moveEnd(1, app.cursor),
    p: () => playback.toggle(),
    ",": () => playback.stepBy(-1),
    ".": () => playback.stepBy(1),
    "+": () => tools.zoom(1),
    "=": () => tools.zoom(1),
    "-": () => tools.zoom(-1),
    0: () => tools.zoom(-Infinity),
    escape: () => tools.cancel(),
  };
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("dialog, select, [type=number]");
    const key = event.key.toLowerCase();
    const isUndo = key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
    const action = isUndo ? () => tools.undo() : !hasModifier(event) && actions[key];
    if (isTyping || !action || !app.model) return;
    event.preventDefault();
    action();
  });
}
