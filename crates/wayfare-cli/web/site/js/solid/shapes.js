// The objects of a 3D picture. Positions are x, height and y, as on a navmesh.

/** @import { Link, MeshScene } from "../engine/types.js" */

import * as three from "../../vendor/three.js";
import { AGENT_COLOURS, COLOURS, areaColour } from "../drawing/palette.js";
import { distance } from "../util/maths.js";

/** Plain ground is white from above, which would not stand out from a lit level. */
const GROUND = "#eef7e4";
const ARC_POINTS = 9;

/** @param {ArrayLike<number>} positions @param {string[]} [colours] One for each position. */
function geometryOf(positions, colours) {
  const geometry = new three.BufferGeometry().setAttribute("position", new three.BufferAttribute(Float32Array.from(positions), 3));
  const channels = new Map([...new Set(colours)].map((colour) => [colour, new three.Color(colour).toArray()]));
  if (colours) geometry.setAttribute("color", new three.BufferAttribute(Float32Array.from(colours.flatMap((colour) => channels.get(colour) ?? [])), 3));
  return geometry;
}

/** The triangles that were baked. Their backs are not drawn, so a room is seen through its ceiling. @param {Float32Array} triangles @param {boolean} isMirrored */
export function levelShape(triangles, isMirrored) {
  const side = isMirrored ? three.BackSide : three.FrontSide;
  const material = { color: COLOURS.level, flatShading: true, side, polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 2 };
  return new three.Mesh(geometryOf(triangles), new three.MeshLambertMaterial(material));
}

/** The polygons of a navmesh in the colours of their areas, and their edges. @param {MeshScene} scene */
export function floorShapes({ sizes, areas, vertices, isWall }) {
  /** @type {number[][]} */
  const [corners, inner, outer] = [[], [], []];
  /** @type {string[]} */
  const colours = [];
  let first = 0;
  sizes.forEach((size, polygon) => {
    const vertex = (/** @type {number} */ corner) => vertices.subarray(3 * (first + (corner % size)), 3 * (first + (corner % size)) + 3);
    const colour = areaColour(String.fromCharCode(areas[polygon])).replace(COLOURS.ground, GROUND);
    for (let corner = 0; corner < size; corner++) {
      (isWall[first + corner] ? outer : inner).push(...vertex(corner), ...vertex(corner + 1));
      if (corner < 2) continue;
      corners.push(...vertex(0), ...vertex(corner - 1), ...vertex(corner));
      colours.push(colour, colour, colour);
    }
    first += size;
  });
  const material = { vertexColors: true, flatShading: true, side: three.DoubleSide, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
  const edges = (/** @type {number[]} */ ends, /** @type {string} */ color) => new three.LineSegments(geometryOf(ends), new three.LineBasicMaterial({ color }));
  return { floor: new three.Mesh(geometryOf(corners, colours), new three.MeshLambertMaterial(material)), edges: [edges(inner, "#b4c2b0"), edges(outer, "#4d5a4a")] };
}

/** The points of an arc through the air. @param {Pick<Link, "from" | "to">} link */
export function arc({ from, to }) {
  return Array.from({ length: ARC_POINTS }, (_, index) => {
    const share = index / (ARC_POINTS - 1);
    return from.map((at, axis) => at + (to[axis] - at) * share + (axis === 1 ? distance(from, to) * share * (1 - share) : 0));
  });
}

/**
 * Lines of some width in pixels. Where they are behind something, they show through faintly if `isSeenThrough`.
 * @param {number[][][]} lines @param {string} color @param {number} linewidth
 */
export function lineShapes(lines, color, linewidth, isSeenThrough = false) {
  const ends = lines.flatMap((line) => line.slice(1).flatMap((to, index) => [...line[index], ...to]));
  if (ends.length === 0) return [];
  const styles = isSeenThrough ? [{}, { depthTest: false, transparent: true, opacity: 0.3 }] : [{}];
  return styles.map((style) => new three.LineSegments2(new three.LineSegmentsGeometry().setPositions(ends), new three.LineMaterial({ color, linewidth, side: three.DoubleSide, ...style })));
}

/** @param {number[][]} positions @param {string[]} colours @param {number} size In pixels. */
export function dotShape(positions, colours, size) {
  return new three.Points(geometryOf(positions.flat(), colours), new three.PointsMaterial({ size, sizeAttenuation: false, vertexColors: true }));
}

export class AgentShapes {
  #colours = [...AGENT_COLOURS, COLOURS.open].map((colour) => new three.Color(colour));

  /** @param {number} radius @param {number} height @param {number} capacity */
  constructor(radius, height, capacity) {
    const body = new three.CapsuleGeometry(radius, Math.max(height - 2 * radius, 0), 2, 8).translate(0, Math.max(height / 2, radius), 0);
    this.mesh = new three.InstancedMesh(body, new three.MeshLambertMaterial(), capacity);
    this.mesh.setColorAt(0, this.#colours[0]);
    this.mesh.frustumCulled = false;
  }

  /** @param {Float32Array} positions @param {number[]} colours An index of `AGENT_COLOURS` for each agent, or -1 if it is selected. */
  place(positions, colours) {
    const [{ mesh }, matrix] = [this, new three.Matrix4()];
    mesh.count = colours.length;
    colours.forEach((colour, agent) => {
      mesh.setMatrixAt(agent, matrix.setPosition(positions[3 * agent], positions[3 * agent + 1], positions[3 * agent + 2]));
      mesh.setColorAt(agent, this.#colours.at(colour) ?? this.#colours[0]);
    });
    for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) if (attribute) attribute.needsUpdate = true;
  }
}

/** Replaces what a group holds, and frees the old objects' memory on the graphics card. @param {three.Group} group @param {three.Object3D[]} objects */
export function refill(group, objects) {
  for (const old of /** @type {three.Mesh<three.BufferGeometry, three.Material>[]} */ (group.children)) {
    old.geometry.dispose();
    old.material.dispose();
    if (old instanceof three.InstancedMesh) old.dispose();
  }
  group.clear();
  for (const object of objects) group.add(object);
}
