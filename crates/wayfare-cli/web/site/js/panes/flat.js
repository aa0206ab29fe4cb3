// The map from above. The terrain is on one canvas, and the search, the crowd, the fleet or the vehicle is on another over it.

/** @import { Replay } from "../engine/replay.js" */
/** @import { MapPoint, Vec2 } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */

import { Painter } from "../drawing/painter.js";
import { AGENT_COLOURS, COLOURS, ROBOT_STATES } from "../drawing/palette.js";
import { GridMap } from "../maps/grid.js";
import { isSameList } from "../util/maths.js";
import { drawVehicle } from "./vehicle.js";

/** In these algorithms a node's parent may be far away, so the edges of the search tree are drawn. */
const DRAWS_TREE = ["jps", "hpa", "polyanya", "corridor"];
const MAX_TREE_STEPS = 1500;

export class FlatPicture {
  #app;
  #pane;
  #terrain;
  #painter;
  /** What each canvas shows. @type {unknown[][]} */
  #shown = [[], []];

  /** @param {HTMLElement} element @param {App} app @param {number} pane */
  constructor(element, app, pane) {
    this.#app = app;
    this.#pane = pane;
    const [lower, upper] = element.querySelectorAll("canvas");
    this.#terrain = new Painter(lower, app.camera);
    this.#painter = new Painter(upper, app.camera);
  }

  /** @param {Vec2} pixel */
  pick(pixel) {
    const position = this.#app.camera.toMap(pixel);
    return { position, point: this.#app.model.map.pointAt(position) };
  }

  /** @param {number[]} position An x, a height and a y. */
  project([x, , y]) {
    return this.#app.camera.toScreen([x, y]);
  }

  draw() {
    const { model: { map, mapVersion, searches, crowd, fleet, drive }, work, camera, cursor, linkStart } = this.#app;
    const replay = searches.replay(this.#pane);
    const terrain = [map, mapVersion, camera.version, devicePixelRatio];
    const overlay = [...terrain, work, replay, replay?.step, searches.walls, crowd.version, fleet.version, drive.version, String(cursor), linkStart];
    const [isTerrainStale, isOverlayStale] = [terrain, overlay].map((parts, canvas) => !isSameList(parts, this.#shown[canvas]));
    this.#shown = [terrain, overlay];
    if (isTerrainStale) {
      this.#terrain.clear();
      map.drawTerrain(this.#terrain);
    }
    if (!isOverlayStale) return;
    this.#painter.clear();
    if (work.isCrowd) {
      this.#drawAgents();
    } else if (work.isFleet) {
      this.#drawRobots();
    } else if (work.isDriving) {
      drawVehicle(this.#painter, this.#app.model);
    } else {
      if (replay) this.#drawSearch(replay);
      this.#drawPartingWalls();
      this.#drawUnits();
    }
    this.#drawLinks();
    if (cursor) this.#ring(map.positionOf(cursor), COLOURS.goal);
  }

  /** The width of a cell in pixels. */
  get #cellPixels() {
    return this.#app.model.map.cellSize * this.#app.camera.scale;
  }

  #drawAgents() {
    const { model: { crowd }, camera } = this.#app;
    const [{ positions, states, shown }, radius] = [crowd, Math.max(crowd.radius * camera.scale, 1.3)];
    const where = (/** @type {(agent: number) => boolean} */ isWanted) =>
      shown.flatMap((_, agent) => (isWanted(agent) ? [[positions[3 * agent], positions[3 * agent + 2]]] : []));
    this.#painter.discs(where((agent) => crowd.selected.has(shown[agent].at)), radius * 1.25 + 0.8, { fill: COLOURS.open });
    AGENT_COLOURS.forEach((fill, state) => this.#painter.discs(where((agent) => states[agent] === state), radius, { fill }));
  }

  /** Each robot and its goal. An arrow joins the two for the robot under the cursor. */
  #drawRobots() {
    const { model: { map, fleet: { robots } }, cursor } = this.#app;
    const radius = Math.max(this.#cellPixels * 0.4, 1.3);
    this.#painter.discs(robots.map(({ goal }) => map.positionOf(goal)), radius * 0.4, { fill: COLOURS.faint });
    ROBOT_STATES.forEach(({ colour }, state) => {
      this.#painter.discs(robots.filter((robot) => robot.state === state).map(({ position }) => position), radius, { fill: colour });
    });
    const pointed = cursor && robots.find(({ cell, goal }) => isSameList(cell, cursor) && !isSameList(cell, goal));
    if (pointed) this.#painter.arrow(pointed.position, map.positionOf(pointed.goal), { stroke: COLOURS.path, width: 2, gap: 0, head: 10, bend: 0 });
  }

  #drawPartingWalls() {
    const { map, searches } = this.#app.model;
    const style = { fill: COLOURS.parting, stroke: COLOURS.ground, width: 2 };
    for (const wall of searches.walls ?? []) this.#painter.disc(map.positionOf(wall), Math.max(this.#cellPixels * 0.45, 5), style);
  }

  /** @param {Replay} replay */
  #drawSearch(replay) {
    const [painter, { map, scene }, { recording }] = [this.#painter, this.#app.model, replay];
    const positionOf = (/** @type {number} */ node) => map.nodePosition(node, recording);
    const width = Math.min(Math.max(this.#cellPixels * 0.2, 2.5), 4.5);
    const drawPath = () => {
      if (!replay.isFinished) return painter.lines([replay.pathToCurrent().map(positionOf)], { stroke: COLOURS.path, width: width * 0.6, dash: [5, 4] });
      const legs = this.#legs(recording.polyline ?? Array.from(recording.path, positionOf));
      painter.lines(legs, { stroke: COLOURS.ground, width: width + 2 });
      painter.lines(legs, { stroke: COLOURS.path, width });
    };
    // Cells are drawn under the path. The small nodes of a graph or a navmesh are drawn over it.
    if (scene.kind === "grid") map.drawNodes(painter, replay);
    if (DRAWS_TREE.includes(recording.algorithm) && replay.step <= MAX_TREE_STEPS) {
      const children = replay.reached().filter((node) => replay.parent(node) >= 0);
      for (const node of children) painter.lines([[positionOf(replay.parent(node)), positionOf(node)]], { stroke: `${COLOURS.tree}aa` });
    }
    drawPath();
    if (scene.kind !== "grid") map.drawNodes(painter, replay);
    map.drawLabels(painter, replay);
    if (!replay.isFinished && replay.current >= 0) this.#ring(positionOf(replay.current), COLOURS.path);
  }

  /** Splits a path where it takes a link. @param {Vec2[]} positions */
  #legs(positions) {
    const { map, scene } = this.#app.model;
    if (scene.links.length === 0) return [positions];
    const links = new Set(scene.links.map(({ from, to }) => `${map.positionOf(from)} ${map.positionOf(to)}`));
    /** @type {Vec2[][]} */
    const legs = [];
    positions.forEach((position, index) => {
      if (index === 0 || links.has(`${positions[index - 1]} ${position}`)) legs.push([]);
      legs[legs.length - 1].push(position);
    });
    return legs;
  }

  #drawLinks() {
    const { model: { map, scene }, linkStart, cursor } = this.#app;
    const radius = Math.min(Math.max(this.#cellPixels * 0.28, 3.5), 9);
    const draw = (/** @type {MapPoint} */ from, /** @type {MapPoint} */ to) => {
      const style = { stroke: COLOURS.link, width: 2, dash: [6, 4], gap: 0, head: 12, bend: 0.1 };
      if (String(from) !== String(to)) this.#painter.arrow(map.positionOf(from), map.positionOf(to), style);
      this.#painter.disc(map.positionOf(from), radius, { fill: COLOURS.link, stroke: COLOURS.ground, width: 1.5 });
    };
    for (const { from, to } of scene.links) draw(from, to);
    if (linkStart) draw(linkStart, cursor ?? linkStart);
  }

  /** Draws the cells that a large unit covers at the start and the goal. */
  #drawUnits() {
    const { model: { map }, work: { ends, size } } = this.#app;
    if (size === 1 || !(map instanceof GridMap) || map.layout.isHex) return;
    ends.forEach(([x, y], end) => {
      const corners = [[0, 0], [size, 0], [size, size], [0, size]].map(([u, v]) => [x + u - 0.5, y + v - 0.5]);
      const colour = end === 0 ? COLOURS.start : COLOURS.goal;
      this.#painter.lines([corners], { fill: `${colour}44`, stroke: colour, width: 2 }, true);
    });
  }

  /** @param {Vec2} position @param {string} stroke */
  #ring(position, stroke) {
    const { map, scene } = this.#app.model;
    for (const style of [{ stroke: COLOURS.ground, width: 4.5 }, { stroke, width: 2 }]) {
      if (map instanceof GridMap && this.#cellPixels >= 8) this.#painter.lines([map.layout.outline(map.layout.cellAt(position))], style, true);
      else this.#painter.disc(position, scene.kind === "graph" ? Math.min(Math.max(this.#cellPixels * 0.17 + 3, 7), 23) : 9, style);
    }
  }
}
