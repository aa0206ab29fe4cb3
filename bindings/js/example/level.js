// The level: a yard with walls, and a ramp up to a terrace.

import { BoxGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** A box that stands on the ground. */
const box = (x, z, width, height, depth) => new BoxGeometry(width, height, depth).translate(x, height / 2, z);

export function makeLevel() {
  const ground = new BoxGeometry(30, 1, 20).translate(0, -0.5, 0);
  const walls = [box(-5, -5.75, 0.6, 1.6, 8.5), box(-5, 5.75, 0.6, 1.6, 8.5), box(0, 1, 1.5, 1.6, 4), box(8, 6, 6, 1.6, 0.6)];
  const terrace = box(11, -5.5, 8, 2, 9);
  const ramp = new BoxGeometry(Math.hypot(7, 2), 0.2, 4).translate(0, -0.1, 0).rotateZ(Math.atan2(2, 7)).translate(3.5, 1, -6);
  return mergeGeometries([ground, ...walls, terrace, ramp]);
}
