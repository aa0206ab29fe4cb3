// Bakes a navmesh from a three.js level, and walks a crowd over it.

import * as THREE from "three";
import { Crowd, NavMesh } from "wayfare";
import "wayfare/bake";

import { makeLevel } from "./level.js";

const [AGENTS, RADIUS, HEIGHT] = [24, 0.35, 1.4];

const geometry = makeLevel();
const navmesh = NavMesh.bakeTriangles(geometry.attributes.position.array, geometry.index.array, { radius: RADIUS, height: HEIGHT, climb: 0.3 });
const crowd = new Crowd(navmesh);
for (let at = 0; at < AGENTS; at++) crowd.add([-13 + (at % 4), 0, 2 + Math.floor(at / 4)], { radius: RADIUS, speed: 4 });
crowd.order(crowd.ids(), [11, 2, -5.5]);

/** The edges of the navmesh's polygons, a little above the ground. */
function outlines({ vertices, sizes }) {
  const points = [];
  let first = 0;
  for (const size of sizes) {
    const corner = (at) => new THREE.Vector3().fromArray(vertices, 3 * (first + (at % size)));
    for (let at = 0; at < size; at++) points.push(corner(at), corner(at + 1));
    first += size;
  }
  return new THREE.LineSegments(new THREE.BufferGeometry().setFromPoints(points).translate(0, 0.05, 0), new THREE.LineBasicMaterial({ color: "cyan" }));
}

const level = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color: "slategray" }));
const body = new THREE.CapsuleGeometry(RADIUS, HEIGHT - 2 * RADIUS).translate(0, HEIGHT / 2, 0);
const bodies = new THREE.InstancedMesh(body, new THREE.MeshLambertMaterial({ color: "orange" }), AGENTS);
// The bounds that three.js computes at the first frame do not follow the agents.
bodies.frustumCulled = false;
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(-1, 3, 2);
const scene = new THREE.Scene().add(level, outlines(navmesh.polygons()), bodies, sun, new THREE.AmbientLight("white", 0.6));

const camera = new THREE.PerspectiveCamera(45);
camera.position.set(0, 24, 22);
camera.lookAt(0, 0, 0);
const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);

function resize() {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

renderer.domElement.addEventListener("click", ({ clientX, clientY }) => {
  const ray = new THREE.Raycaster();
  ray.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const [hit] = ray.intersectObject(level);
  if (hit) crowd.order(crowd.ids(), navmesh.closest(hit.point.toArray()));
});

const placement = new THREE.Matrix4();
let before;
renderer.setAnimationLoop((now) => {
  // A tab that was hidden does not catch up.
  crowd.tick(Math.min((now - (before ?? now)) / 1000, 0.25));
  before = now;
  const positions = crowd.positions();
  for (let at = 0; at < AGENTS; at++) bodies.setMatrixAt(at, placement.makeTranslation(...positions.subarray(3 * at, 3 * at + 3)));
  bodies.instanceMatrix.needsUpdate = true;
  const arrived = crowd.ids().filter((id) => crowd.agent(id).state === "arrived");
  document.querySelector("output").value = `${arrived.length} of ${AGENTS} have arrived.`;
  renderer.render(scene, camera);
});
