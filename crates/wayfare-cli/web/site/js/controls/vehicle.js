// The bar below a vehicle: which one it is, the verdict, pause and rewind.

/** @import { App } from "../state/app.js" */

import { modeOf } from "../state/work.js";
import { button, find, setText } from "../util/dom.js";
import { formatCount } from "../util/format.js";

/** @param {App} app */
export function bindVehicleBar(app) {
  const [vehicle, verdict] = [find("#vehicle", HTMLSelectElement), find("#vehicle-verdict", HTMLElement)];
  const pause = button("#vehicle-pause", () => {
    const { drive } = app.model;
    if (drive.progress === 1) drive.rewind();
    else drive.isPaused = !drive.isPaused;
    app.redraw();
  });
  const rewind = button("#vehicle-rewind", () => app.model.drive.rewind());
  vehicle.addEventListener("input", () => app.change({ vehicle: vehicle.value }));

  app.onChange.push(() => (vehicle.value = app.work.vehicle));
  app.onFrame.unshift(() => {
    if (modeOf(app.work) !== "vehicle") return;
    const { drive } = app.model;
    if (drive.advance()) app.animate();
    const { report, progress } = drive;
    setText(pause, progress === 1 ? "Again" : drive.isPaused ? "Resume" : "Pause");
    pause.disabled = rewind.disabled = progress === null;
    setText(verdict, report?.isDone ? report.verdict : drive.isBehind ? "searching" : "");
    verdict.dataset.quality = report?.isDone ? (report.quality ?? "") : "unproven";
    setText(find("#vehicle-tally", HTMLElement), `${formatCount(report?.expanded ?? 0)} poses expanded`);
  });
}
