// The picture in one pane. The terrain is on one canvas, the search is on another above it, and the ends are buttons.

/** @import { Replay } from "../engine/replay.js" */
/** @import { MapPoint, Vec2 } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */

import { Painter } from "../drawing/painter.js";
import { COLOURS } from "../drawing/palette.js";
import { stateName } from "../engine/replay.js";
import { GridMap } from "../maps/grid.js";
import { find, setText } from "../util/dom.js";
import { formatNumber } from "../util/format.js";

/** In these algorithms a node's parent may be far away, so the edges of the search tree are drawn. */
const DRAWS_TREE = ["jps", "hpa", "polyanya", "corridor"];
const MAX_TREE_STEPS = 1500;

export class View {
  #app;
  #pane;
  #terrain;
  #painter;
  #probe;
  #terrainKey = "";
  /** What the upper canvas shows. @type {unknown[]} */
  #shown = [];

  /** @param {HTMLElement} element @param {App} app @param {number} pane */
  constructor(element, app, pane) {
    this.element = element;
    this.markers = [".start", ".goal"].map((end) => find(end, HTMLButtonElement, element));
    this.#app = app;
    this.#pane = pane;
    const [lower, upper] = element.querySelectorAll("canvas");
    this.#terrain = new Painter(lower, app.camera);
    this.#painter = new Painter(upper, app.camera);
    this.#probe = find(".probe", HTMLElement, element);
  }

  draw() {
    const { model, camera, cursor, linkStart } = this.#app;
    const replay = model.replay(this.#pane);
    const terrainKey = `${camera.version} ${model.mapVersion} ${model.moves} ${devicePixelRatio}`;
    if (terrainKey !== this.#terrainKey) {
      this.#terrainKey = terrainKey;
      this.#terrain.clear();
      model.map.drawTerrain(this.#terrain);
    }
    this.#placeMarkers();
    const shown = [terrainKey, replay, replay?.step, String(cursor), linkStart, model.size > 1 && String(model.ends)];
    if (shown.every((part, index) => part === this.#shown[index])) return;
    this.#shown = shown;
    this.#painter.clear();
    if (replay) this.#drawSearch(replay);
    this.#drawLinks();
    this.#drawUnits();
    if (cursor) this.#ring(model.map.positionOf(cursor), COLOURS.goal);
    setText(this.#probe, this.#describe(replay));
  }

  /** The width of a cell in pixels. */
  get #cellPixels() {
    return this.#app.model.map.cellSize * this.#app.camera.scale;
  }

  #placeMarkers() {
    const { model, camera } = this.#app;
    const size = Math.min(Math.max(this.#cellPixels * 1.1, 22), model.scene.kind === "grid" ? 40 : 28);
    this.element.style.setProperty("--end", `${Math.round(size)}px`);
    this.markers.forEach((marker, end) => {
      const [x, y] = camera.toScreen(model.map.positionOf(model.ends[end]));
      marker.style.translate = `${x}px ${y}px`;
      marker.ariaLabel = `${["Start", "Goal"][end]} at ${model.map.describe(model.ends[end])}`;
    });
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
    const { map, ends, size } = this.#app.model;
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

  /** @param {Replay} [replay] */
  #describe(replay) {
    const { model: { map }, cursor, linkStart } = this.#app;
    if (linkStart) return "Now choose where the teleporter leads";
    if (!cursor) return "";
    const entry = replay?.entry(map.nodeAt(cursor, replay.recording));
    const numbers = entry ? [stateName(entry.state), `g ${formatNumber(entry.g)}`, `h ${formatNumber(entry.h)}`, `f ${formatNumber(entry.f)}`] : [];
    return [map.describe(cursor), ...numbers].join(" · ");
  }
}
