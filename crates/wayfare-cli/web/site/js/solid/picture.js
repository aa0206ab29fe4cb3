// A navmesh in 3D, with its level, its links, and the search or the crowd. The page loads this only when it is needed.

/** @import { Replay } from "../engine/replay.js" */
/** @import { MeshScene, Vec2 } from "../engine/types.js" */
/** @import { App } from "../state/app.js" */

import * as three from "../../vendor/three.js";
import { COLOURS, stateColour } from "../drawing/palette.js";
import { MAX_AGENTS } from "../state/work.js";
import { isSameList } from "../util/maths.js";
import { AgentShapes, arc, dotShape, floorShapes, levelShape, lineShapes, refill } from "./shapes.js";

/** A view that is narrower than this is zoomed out, so that the level still fits. */
const USUAL_ASPECT = 1.4;
/** What lies on a floor is drawn this share of an agent's radius above it, since a navmesh may stray below the ground. */
const LIFT = 0.25;

export class SolidPicture {
  #app;
  #pane;
  #renderer;
  #scene = new three.Scene();
  /** All but the lights. */
  #world = new three.Group();
  #camera = new three.PerspectiveCamera(38);
  #groups = { level: new three.Group(), floor: new three.Group(), search: new three.Group(), cursor: new three.Group() };
  /** @type {three.Mesh | undefined} */
  #floor;
  /** @type {AgentShapes | undefined} */
  #agents;
  /** What each part was last made from. @type {Record<string, unknown[]>} */
  #shown = {};

  /** @param {HTMLCanvasElement} canvas @param {App} app @param {number} pane */
  constructor(canvas, app, pane) {
    this.#app = app;
    this.#pane = pane;
    this.#renderer = new three.WebGLRenderer({ canvas, antialias: true });
    this.#scene.background = new three.Color(COLOURS.backdrop);
    const sun = new three.DirectionalLight("white", 1.7);
    sun.position.set(-0.35, 1, 0.6);
    this.#scene.add(new three.AmbientLight("white", 1.5), sun, this.#world.add(...Object.values(this.#groups)));
    canvas.addEventListener("webglcontextrestored", () => {
      this.#shown = {};
      app.redraw();
    });
  }

  /** The floor that is seen at a pixel. @param {Vec2} pixel */
  pick([x, y]) {
    const [{ width, height }, ray] = [this.#app.camera, new three.Raycaster()];
    ray.setFromCamera(new three.Vector2((2 * x) / width - 1, 1 - (2 * y) / height), this.#camera);
    const hit = this.#floor && ray.intersectObject(this.#floor).at(0)?.point;
    const point = hit && this.#groups.floor.worldToLocal(hit).toArray();
    return point ? { position: [point[0], point[2]], point } : { position: null, point: null };
  }

  /** A position behind the eye gets a pixel far outside the view. @param {number[]} position */
  project([x, height, y]) {
    const seen = this.#groups.floor.localToWorld(new three.Vector3(x, height, y)).project(this.#camera);
    return seen.z > 1 ? [-1e4, -1e4] : [((1 + seen.x) * this.#app.camera.width) / 2, ((1 - seen.y) * this.#app.camera.height) / 2];
  }

  draw() {
    const { model: { scene, searches, crowd }, work, camera: { width, height }, orbit, cursor } = this.#app;
    if (scene.kind !== "mesh") return;
    const replay = work.isCrowd ? undefined : searches.replay(this.#pane);
    const changes = [
      this.#update("size", [width, height, devicePixelRatio], () => this.#renderer.setDrawingBufferSize(width, height, devicePixelRatio)),
      this.#update("camera", [width, height, orbit.version], () => this.#aim(width / height)),
      this.#update("map", [scene], () => this.#showMap(scene)),
      this.#update("level", [this.#app.isLevelShown], () => (this.#groups.level.visible = this.#app.isLevelShown)),
      this.#update("search", [scene, replay, replay?.step], () => refill(this.#groups.search, replay ? this.#searchShapes(replay) : [])),
      this.#update("crowd", [scene, work.isCrowd, crowd.version], () => {
        const colours = work.isCrowd ? crowd.shown.map(({ at }, agent) => (crowd.selected.has(at) ? -1 : crowd.states[agent])) : [];
        this.#agents?.place(crowd.positions, colours);
      }),
      this.#update("cursor", [cursor], () => refill(this.#groups.cursor, cursor ? [dotShape([cursor], [COLOURS.goal], 7)] : [])),
    ];
    if (changes.includes(true)) this.#renderer.render(this.#scene, this.#camera);
  }

  /** Remakes a part if what it is made from has changed. @param {string} part @param {unknown[]} inputs @param {() => void} remake */
  #update(part, inputs, remake) {
    if (isSameList(inputs, this.#shown[part] ?? [])) return false;
    this.#shown[part] = inputs;
    remake();
    return true;
  }

  /** @param {number} aspect */
  #aim(aspect) {
    const [{ eye, target, size }, camera] = [this.#app.orbit, this.#camera];
    Object.assign(camera, { aspect, zoom: Math.min(aspect / USUAL_ASPECT, 1), near: size / 300, far: size * 5 });
    camera.position.fromArray(eye);
    camera.lookAt(new three.Vector3().fromArray(target));
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  /** @param {MeshScene} scene */
  #showMap(scene) {
    const [{ model: { crowd: { radius } }, work: { source } }, groups] = [this.#app, this.#groups];
    const { floor, edges } = floorShapes(scene);
    this.#floor = floor;
    this.#agents = new AgentShapes(radius, scene.radius > 0 ? scene.height : 4 * radius, MAX_AGENTS);
    refill(groups.level, source.level?.length ? [levelShape(source.level, scene.hasZUp)] : []);
    refill(groups.floor, [floor, ...edges, ...lineShapes(scene.links.map(arc), COLOURS.link, 1.2), this.#agents.mesh]);
    // The engine has swapped y and z of a level with Z up, which mirrors it. This mirrors it back.
    this.#world.scale.z = scene.hasZUp ? -1 : 1;
    this.#world.position.z = scene.hasZUp ? 2 * this.#app.orbit.centre[2] : 0;
    groups.floor.position.y = LIFT * radius;
    groups.search.position.y = groups.cursor.position.y = 2 * LIFT * radius;
  }

  /** @param {Replay} replay */
  #searchShapes(replay) {
    const [{ positions, path }, nodes] = [replay.recording, replay.reached()];
    const positionOf = (/** @type {number} */ node) => [...positions.subarray(3 * node, 3 * node + 3)];
    const corners = Array.from(replay.isFinished ? path : replay.pathToCurrent().reverse(), positionOf);
    const links = new Set(this.#app.model.scene.links.map(({ from, to }) => `${from} ${to}`));
    const legs = corners.slice(1).map((to, index) => (links.has(`${corners[index]} ${to}`) ? arc({ from: corners[index], to }) : [corners[index], to]));
    const dots = dotShape(nodes.map(positionOf), nodes.map((node) => stateColour(replay.states[node])), replay.isFinished ? 3 : 6);
    return [dots, ...lineShapes(legs, COLOURS.path, replay.isFinished ? 4.5 : 2.5, true)];
  }
}
