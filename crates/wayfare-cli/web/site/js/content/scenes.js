// The scenes that show crowds, fleets, vehicles and 3D levels.

/** @import { Agent } from "../state/types.js" */
/** @import { Sample } from "./samples.js" */

import { castle } from "./castle.js";
import { textGrid } from "./samples.js";

/**
 * A block of agents.
 * @param {number[]} corner @param {number[]} counts The columns and the rows. @param {number} spacing
 * @param {(x: number, y: number) => number[]} goal
 * @returns {Agent[]}
 */
function block([left, top], [columns, rows], spacing, goal) {
  return Array.from({ length: columns * rows }, (_, agent) => {
    const [x, y] = [left + (agent % columns) * spacing, top + Math.floor(agent / columns) * spacing];
    const [u, v] = goal(x, y);
    return { at: [x, 0, y], to: [u, 0, v] };
  });
}

/** @param {number} count @param {number[]} centre @param {number} radius @returns {Agent[]} */
function circle(count, [x, y], radius) {
  const point = (/** @type {number} */ turns) => [x + radius * Math.cos(2 * Math.PI * turns), 0, y + radius * Math.sin(2 * Math.PI * turns)];
  return Array.from({ length: count }, (_, agent) => ({ at: point(agent / count), to: point(agent / count + 0.5) }));
}

/** @type {Record<string, Sample>} */
export const SCENES = {
  door: {
    title: "Crowd at a door",
    map: () => textGrid(61, 32, (x, y) => x === 30 && (y < 15 || y > 16)),
    text: `Two groups swap places through one door. They take turns, and an agent that gives way turns orange.
      Erase a second door, or build a wall in their way.`,
    setup: () => ({ isCrowd: true, agents: [10, 42].flatMap((left) => block([left, 6.5], [5, 10], 2, (x, y) => [x + (x < 30 ? 32 : -32), y])) }),
  },
  circle: {
    title: "Crowd in a circle",
    map: () => textGrid(81, 55, () => false),
    text: `Each agent walks to the opposite side, so all of them meet in the middle. None has a plan for that: each only steers round its neighbours.`,
    setup: () => ({ isCrowd: true, agents: circle(100, [40, 27], 24) }),
  },
  thousands: {
    title: "3,000 agents",
    map: () => textGrid(240, 150, () => false),
    text: `Four armies cross to the opposite corner. Build walls in their way, or drag a box round some agents and press where they should go.`,
    setup: () => {
      const corners = [[8, 8], [180, 8], [8, 98], [180, 98]];
      return { isCrowd: true, agents: corners.flatMap(([x, y]) => block([x, y], [30, 25], 1.8, (u, v) => [u + 188 - 2 * x, v + 106 - 2 * y])) };
    },
  },
  warehouse: {
    title: "Robots in a warehouse",
    map: () => textGrid(64, 32, (x, y) => x > 4 && x < 59 && (x - 5) % 8 < 6 && y % 3 === 2),
    text: `300 robots take a cell each, and get a new goal whenever they arrive. Paint walls in their way.
      Or choose All at once, and watch one plan for them all get cheaper before they follow it.`,
    setup: { isFleet: true, robots: 300 },
  },
  parking: {
    title: "Parking a car",
    map: () => textGrid(72, 40, (x, y) => (y > 13 && y < 17 && x < 54) || (y > 30 && y < 38 && x % 5 > 1 && x < 70 && (x < 20 || x > 24))),
    text: `A car cannot move sideways, or turn on the spot. With Start or Goal, press a place and drag the way that it should face.
      Paint walls in its way, or try the forklift and the tank.`,
    setup: { isDriving: true, ends: [[6, 6], [23, 36]], headings: [0, 270] },
  },
  castle: {
    title: "A level in 3D",
    map: castle,
    bake: [["radius", "0.4"], ["height", "1.8"], ["climb", "0.4"], ["jump_down", "3.5"]],
    text: `The grey level was baked into a navmesh, here in your browser. Drag to look round it, and move S and G.
      Make the agent wider until the gate is too narrow, or make water cheap. Drop your own glTF or OBJ level on the page.`,
    setup: { is3d: true, ends: [[4, 0, 27], [41, 3, 6]], costs: { w: 6, m: 3 } },
  },
};
