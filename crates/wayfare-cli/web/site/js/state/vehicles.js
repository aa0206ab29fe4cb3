// The vehicles that the page offers. Lengths are in cells, and a footprint is as it lies at the pose 0, 0, 0.

/** @typedef {{turningRadius: number, footprint: number[][], reversePenalty: number, reversalPenalty: number}} Vehicle */

/** @type {Record<string, Vehicle>} */
export const VEHICLES = {
  car: {
    turningRadius: 7,
    footprint: [[-1.2, -1.5], [5.2, -1.5], [5.8, -0.9], [5.8, 0.9], [5.2, 1.5], [-1.2, 1.5]],
    reversePenalty: 1.5,
    reversalPenalty: 3,
  },
  // It steers with its rear wheels, so its pose is on the front axle, just behind the forks.
  forklift: {
    turningRadius: 2,
    footprint: [[-3, -1.2], [0.5, -1.2], [0.5, -0.7], [2.5, -0.7], [2.5, 0.7], [0.5, 0.7], [0.5, 1.2], [-3, 1.2]],
    reversePenalty: 1,
    reversalPenalty: 1,
  },
  tank: { turningRadius: 0, footprint: [[-2.8, -1.9], [2.8, -1.9], [2.8, 1.9], [-2.8, 1.9]], reversePenalty: 2, reversalPenalty: 0 },
};
