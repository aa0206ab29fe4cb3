// The settings that compared sides share.

/** @import { Stage } from "./stage.js" */

import { find, numberIn, setChoices } from "./dom.js";

/** @param {Stage} stage */
export function followSettings(stage) {
  const moves = find("#moves", HTMLSelectElement);
  const size = find("#size", HTMLInputElement);
  const compare = find("#compare", HTMLInputElement);

  stage.onOpen.push(() => {
    const { model } = stage;
    setChoices(moves, model.choices.moves);
    [moves.value, size.valueAsNumber, compare.checked] = [model.moves, model.size, model.isComparing];
    moves.disabled = size.disabled = model.scene.kind !== "grid";
  });
  moves.addEventListener("input", () => {
    stage.model.setMoves(moves.value);
    stage.camera.fit(stage.model.board);
  });
  size.addEventListener("input", () => {
    stage.model.size = numberIn(size);
    stage.model.change();
  });
  compare.addEventListener("input", () => {
    stage.model.isComparing = compare.checked;
    stage.model.change();
  });
}
