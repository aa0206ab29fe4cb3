## Costmaps, and grids as arrays.
extends "case.gd"


func test_a_costmap_is_in_metres_and_follows_edits() -> void:
	var settings := {
		"resolution": 0.1, "origin": Vector2(5, 0), "inflate": 0.1, "inflation_radius": 0.3
	}
	var keepout := PackedByteArray([0, 0, 0, 0, 0, 100])
	var speed_mask := PackedByteArray([0, 0, 0, 0, 50, 0])
	var map := WayfareMap.from_text(["......"]).with_costmap(settings, keepout, speed_mask)
	map.set_cells(Vector2(5.05, 0.05), 0)
	equal(map.get_costmap_values(), PackedByteArray([254, 253, 92, 34, 0, 254]))
	equal(map.get_cell_costs().slice(4), PackedFloat64Array([2, INF]))
	near(map.path(Vector2(5.35, 0.05), Vector2(5.45, 0.05)).cost, 0.2, 1e-9)
	equal(map.with_costmap({"inflation_radius": -1}), null)
	expect_error("inflation_radius cannot be -1")
