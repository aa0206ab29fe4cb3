// The settings that both panes share: moves, unit size and comparing.

/** @import { App } from "../state/app.js" */

import { find, numberIn, setChoices } from "../util/dom.js";

/** @param {App} app */
export function bindSettings(app) {
  const moves = find("#moves", HTMLSelectElement);
  const size = find("#size", HTMLInputElement);
  const compare = find("#compare", HTMLInputElement);

  app.onOpen.push(() => {
    const { model } = app;
    setChoices(moves, model.choices.moves);
    [moves.value, size.valueAsNumber, compare.checked] = [model.moves, model.size, model.isComparing];
    moves.disabled = size.disabled = model.scene.kind !== "grid";
  });
  moves.addEventListener("input", () => {
    app.model.setMoves(moves.value);
    app.camera.fit(app.model.map);
  });
  size.addEventListener("input", () => {
    app.model.size = numberIn(size);
    app.model.queryChanged();
  });
  compare.addEventListener("input", () => {
    app.model.isComparing = compare.checked;
    app.model.queryChanged();
  });
}
