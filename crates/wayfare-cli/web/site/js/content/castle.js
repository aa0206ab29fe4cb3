// A small level in OBJ: a river with a bridge, and a castle with a gate, a ramp, stairs and a terrace.

/** The corners of each face of a box, counter-clockwise from outside. A corner's bits are its x, y and z. */
const FACES = [[2, 6, 7, 3], [0, 1, 5, 4], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];

/**
 * A box, in the lines of an OBJ file. With two tops it is a ramp along x.
 * @param {string} material @param {number[]} x @param {number[]} y The bottom, and the top at each end. @param {number[]} z
 */
function box(material, x, [bottom, ...tops], z) {
  const corner = (/** @type {number} */ bits) => `v ${x[bits & 1]} ${bits & 2 ? (tops[bits & 1] ?? tops[0]) : bottom} ${z[bits >> 2]}`;
  const faces = FACES.map((face) => `f ${face.map((bits) => bits - 8).join(" ")}`);
  return [`usemtl ${material}`, ...Array.from({ length: 8 }, (_, bits) => corner(bits)), ...faces];
}

export function castle() {
  const boxes = [
    box("grass", [0, 10], [-1, 0], [0, 32]),
    box("area_w", [10, 16], [-1, -0.2], [0, 32]),
    box("grass", [16, 46], [-1, 0], [0, 32]),
    box("area_m", [17, 22], [-1, 0.05], [16, 24]),
    // The bridge.
    box("wood", [6, 10], [-0.5, 0, 1], [6, 10]),
    box("wood", [10, 16], [0.7, 1], [6, 10]),
    box("wood", [16, 20], [-0.5, 1, 0], [6, 10]),
    // The walls, with a narrow gate in the west and a wide one in the south.
    box("stone", [24, 25], [0, 4.5], [0, 13]),
    box("stone", [24, 25], [0, 4.5], [15, 26]),
    box("stone", [24, 25], [2.4, 4.5], [13, 15]),
    box("stone", [25, 37], [0, 4.5], [25, 26]),
    box("stone", [43, 46], [0, 4.5], [25, 26]),
    // The terrace, which has room below it, and the ways up.
    box("stone", [36, 46], [2.6, 3], [0, 14]),
    box("stone", [36, 37], [0, 2.6], [13, 14]),
    box("stone", [45, 46], [0, 2.6], [13, 14]),
    box("wood", [28, 36], [-0.5, 0, 3], [1, 5]),
    ...Array.from({ length: 9 }, (_, step) => box("stone", [40, 44], [0, 2.7 - 0.3 * step], [14 + 0.7 * step, 14.7 + 0.7 * step])),
    box("wood", [29, 31], [0, 1.5], [17, 19]),
    box("wood", [3, 5], [0, 1.5], [15, 18]),
  ];
  return boxes.flat().join("\n");
}
