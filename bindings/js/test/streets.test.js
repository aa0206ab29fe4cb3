// Tests coordinates that snap to a street network, and paths as GeoJSON.

import assert from "node:assert/strict";
import { test } from "node:test";

import { read } from "wayfare";

const LINE = { type: "LineString", coordinates: [[10, 50], [10, 50.001], [10.001, 50.001]] };

test("coordinates snap to nodes, and a path follows the streets", () => {
  const streets = read(JSON.stringify(LINE), { name: "streets.geojson" });
  const answer = streets.path(streets.nodeAt(10, 49.9999), streets.nodeAt(10.0011, 50.001));
  const { geometry, properties } = streets.toGeoJson(answer.path);
  assert.deepEqual([geometry, properties.path, Math.round(properties.length)], [LINE, [0, 1, 2], 183]);
  assert.equal(streets.toGeoJson([]).geometry, null);
  assert.throws(() => streets.nodeAt(50, 10), { reason: "out_of_bounds" });
});
