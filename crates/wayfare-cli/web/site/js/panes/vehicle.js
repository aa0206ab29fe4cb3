// Draws the vehicle, its two ends and its route.

/** @import { Painter } from "../drawing/painter.js" */
/** @import { Pose } from "../engine/types.js" */
/** @import { Model } from "../state/model.js" */

import { COLOURS } from "../drawing/palette.js";
import { VEHICLES } from "../state/vehicles.js";

/** How far the arrow of an end reaches, in pixels. */
const ARROW_PIXELS = 42;

/** Where a point of the vehicle is in the picture, whose whole numbers are the centres of cells. @param {Pose} pose @param {number[]} point */
function positionOf([x, y, degrees], [ahead, aside] = [0, 0]) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  return [x - 0.5 + ahead * cos - aside * sin, y - 0.5 + ahead * sin + aside * cos];
}

/** @param {Painter} painter @param {Model} model */
export function drawVehicle(painter, { drive, work }) {
  const outline = (/** @type {Pose} */ pose) => [VEHICLES[work.vehicle].footprint.map((corner) => positionOf(pose, corner))];
  for (const { poses, isInReverse } of drive.report?.isDone ? drive.report.legs : []) {
    const style = isInReverse ? { stroke: COLOURS.link, dash: [6, 4] } : { stroke: COLOURS.path };
    painter.lines([poses.map((pose) => positionOf(pose))], { ...style, width: 3 });
  }
  painter.lines(outline(drive.pose), { fill: `${COLOURS.expanded}dd`, stroke: COLOURS.ink, width: 1.5 }, true);
  drive.ends.forEach((pose, end) => {
    const style = { stroke: [COLOURS.start, COLOURS.goal][end], width: 2 };
    painter.lines(outline(pose), style, true);
    painter.arrow(positionOf(pose), positionOf(pose, [ARROW_PIXELS / painter.camera.scale, 0]), { ...style, gap: 0, head: 10, bend: 0 });
  });
}
