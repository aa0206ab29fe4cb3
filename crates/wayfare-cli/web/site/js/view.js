// One side's picture: the ground on one canvas, the search on another over it, and the ends as buttons.

/** @import { Replay } from "./replay.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Place, Point } from "./types.js" */

import { find, setText } from "./dom.js";
import { short } from "./format.js";
import { GridBoard } from "./grid-board.js";
import { COLOURS } from "./palette.js";
import { Pen } from "./pen.js";
import { stateName } from "./replay.js";

/** These leap from node to node, so the way that each was reached is drawn. */
const LEAPING = ["jps", "hpa", "polyanya", "corridor"];
const MAX_LEAPS = 1500;

export class View {
  #stage;
  #side;
  #ground;
  #pen;
  #probe;
  #groundKey = "";
  /** What the upper canvas shows. @type {unknown[]} */
  #shown = [];

  /** @param {HTMLElement} element @param {Stage} stage @param {number} side */
  constructor(element, stage, side) {
    this.element = element;
    this.markers = [".start", ".goal"].map((end) => find(end, HTMLButtonElement, element));
    this.#stage = stage;
    this.#side = side;
    const [lower, upper] = element.querySelectorAll("canvas");
    this.#ground = new Pen(lower, stage.camera);
    this.#pen = new Pen(upper, stage.camera);
    this.#probe = find(".probe", HTMLElement, element);
  }

  draw() {
    const { model, camera, cursor, entrance } = this.#stage;
    const replay = model.replay(this.#side);
    const groundKey = `${camera.version} ${model.edition} ${model.moves} ${devicePixelRatio}`;
    if (groundKey !== this.#groundKey) {
      this.#groundKey = groundKey;
      this.#ground.clear();
      model.board.drawGround(this.#ground);
    }
    this.#placeMarkers();
    const shown = [groundKey, replay, replay?.step, String(cursor), entrance, model.size > 1 && String(model.ends)];
    if (shown.every((part, index) => part === this.#shown[index])) return;
    this.#shown = shown;
    this.#pen.clear();
    if (replay) this.#drawSearch(replay);
    this.#drawLinks();
    this.#drawUnits();
    if (cursor) this.#ring(model.board.pointOf(cursor), COLOURS.goal);
    setText(this.#probe, this.#describe(replay));
  }

  /** The pixels across a cell. */
  get #cell() {
    return this.#stage.model.board.grain * this.#stage.camera.scale;
  }

  #placeMarkers() {
    const { model, camera } = this.#stage;
    const size = Math.min(Math.max(this.#cell * 1.1, 22), model.scene.kind === "grid" ? 40 : 28);
    this.element.style.setProperty("--end", `${Math.round(size)}px`);
    this.markers.forEach((marker, end) => {
      const [x, y] = camera.toScreen(model.board.pointOf(model.ends[end]));
      marker.style.translate = `${x}px ${y}px`;
      marker.ariaLabel = `${["Start", "Goal"][end]} at ${model.board.describe(model.ends[end])}`;
    });
  }

  /** @param {Replay} replay */
  #drawSearch(replay) {
    const [pen, { board, scene }, { recording }] = [this.#pen, this.#stage.model, replay];
    const pointOf = (/** @type {number} */ node) => board.nodePoint(node, recording);
    const width = Math.min(Math.max(this.#cell * 0.2, 2.5), 4.5);
    const drawWay = () => {
      if (!replay.isFinished) return pen.lines([replay.trail().map(pointOf)], { stroke: COLOURS.path, width: width * 0.6, dash: [5, 4] });
      const legs = this.#legs(recording.polyline ?? Array.from(recording.path, pointOf));
      pen.lines(legs, { stroke: COLOURS.ground, width: width + 2 });
      pen.lines(legs, { stroke: COLOURS.path, width });
    };
    // A path would hide the small nodes of a graph or a navmesh, where cells would hide the path.
    if (scene.kind === "grid") board.drawNodes(pen, replay);
    if (LEAPING.includes(recording.algorithm) && replay.step <= MAX_LEAPS) {
      const leaps = replay.reached().filter((node) => replay.parent(node) >= 0);
      for (const node of leaps) pen.lines([[pointOf(replay.parent(node)), pointOf(node)]], { stroke: `${COLOURS.tree}aa` });
    }
    drawWay();
    if (scene.kind !== "grid") board.drawNodes(pen, replay);
    board.drawNumbers(pen, replay);
    if (!replay.isFinished && replay.current >= 0) this.#ring(pointOf(replay.current), COLOURS.path);
  }

  /** A path, broken where it takes a teleporter. @param {Point[]} points */
  #legs(points) {
    const { board, scene } = this.#stage.model;
    if (scene.links.length === 0) return [points];
    const links = new Set(scene.links.map(({ from, to }) => `${board.pointOf(from)} ${board.pointOf(to)}`));
    /** @type {Point[][]} */
    const legs = [];
    points.forEach((point, index) => {
      if (index === 0 || links.has(`${points[index - 1]} ${point}`)) legs.push([]);
      legs[legs.length - 1].push(point);
    });
    return legs;
  }

  #drawLinks() {
    const { model: { board, scene }, entrance, cursor } = this.#stage;
    const radius = Math.min(Math.max(this.#cell * 0.28, 3.5), 9);
    const draw = (/** @type {Place} */ from, /** @type {Place} */ to) => {
      const style = { stroke: COLOURS.link, width: 2, dash: [6, 4], gap: 0, head: 12, bend: 0.1 };
      if (String(from) !== String(to)) this.#pen.arrow(board.pointOf(from), board.pointOf(to), style);
      this.#pen.disc(board.pointOf(from), radius, { fill: COLOURS.link, stroke: COLOURS.ground, width: 1.5 });
    };
    for (const { from, to } of scene.links) draw(from, to);
    if (entrance) draw(entrance, cursor ?? entrance);
  }

  /** The cells that a large unit covers at each end. */
  #drawUnits() {
    const { board, ends, size } = this.#stage.model;
    if (size === 1 || !(board instanceof GridBoard) || board.lattice.isHex) return;
    ends.forEach(([x, y], end) => {
      const corners = [[0, 0], [size, 0], [size, size], [0, size]].map(([u, v]) => [x + u - 0.5, y + v - 0.5]);
      const colour = end === 0 ? COLOURS.start : COLOURS.goal;
      this.#pen.lines([corners], { fill: `${colour}44`, stroke: colour, width: 2 }, true);
    });
  }

  /** @param {Point} point @param {string} stroke */
  #ring(point, stroke) {
    const { board, scene } = this.#stage.model;
    for (const style of [{ stroke: COLOURS.ground, width: 4.5 }, { stroke, width: 2 }]) {
      if (board instanceof GridBoard && this.#cell >= 8) this.#pen.lines([board.lattice.outline(board.lattice.cellAt(point))], style, true);
      else this.#pen.disc(point, scene.kind === "graph" ? Math.min(Math.max(this.#cell * 0.17 + 3, 7), 23) : 9, style);
    }
  }

  /** @param {Replay} [replay] */
  #describe(replay) {
    const { model: { board }, cursor, entrance } = this.#stage;
    if (entrance) return "Now choose where the teleporter leads";
    if (!cursor) return "";
    const entry = replay?.entry(board.nodeAt(cursor, replay.recording));
    const numbers = entry ? [stateName(entry.state), `g ${short(entry.g)}`, `h ${short(entry.h)}`, `f ${short(entry.f)}`] : [];
    return [board.describe(cursor), ...numbers].join(" · ");
  }
}
