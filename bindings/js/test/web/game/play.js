// A game that uses each kind of map, and one part that it must import.

import { Graph, Grid, NavMesh } from "wayfare";
import "wayfare/hpa";

export function play() {
  const grid = Grid.fromText("..#.\n..#.\n....");
  const mesh = NavMesh.fromPolygons([[0, 0], [3, 0], [3, 4], [0, 4]], [[0, 1, 2, 3]]);
  const costs = [
    grid.path([0, 0], [3, 0], { moves: 4 }).cost,
    grid.path([0, 0], [3, 0], { moves: 4, algorithm: "hpa" }).cost,
    Graph.fromEdges([["a", "b", 2], ["b", "c", 4]]).path("a", "c").cost,
    mesh.path([0, 0], [3, 4]).cost,
  ];
  try {
    grid.explain([0, 0], [3, 0]);
  } catch (error) {
    costs.push(error.message.split("add: ")[1]);
  }
  return costs.join(" ");
}
