## Tables of costs, arcs that are closed for one query, and the k cheapest paths.
extends "case.gd"


func roads() -> WayfareMap:
	return WayfareMap.from_edges([0, 1, 1, 3, 0, 2, 2, 3], [1, 1, 2, 2], true)


func test_a_table_has_a_row_for_each_start() -> void:
	var table := roads().cost_table([0, 2], [1, 2, 3])
	equal(table.costs[0], PackedFloat64Array([1, 2, 2]))
	equal(table.costs[1], PackedFloat64Array([INF, 0, 2]))
	equal(table.quality, "exact")


func test_an_arc_is_closed_or_dearer_for_one_query() -> void:
	var map := roads()
	equal(map.path(0, 3, {"arc_overlay": {[1, 3]: "blocked", [0, 2]: 0.5}}).cost, 4.5)
	equal(map.path(0, 3).cost, 2.0)
	equal(map.path(0, 3, {"arc_overlay": {1: 5}}).status, &"error")
	expect_error("use an array of two nodes")


func test_the_k_cheapest_paths_come_in_order() -> void:
	var ranked := roads().k_paths(0, 3, 3)
	equal([ranked.status, ranked.reason, ranked.lower_bound], [&"found", "unreachable", INF])
	equal([ranked.paths.size(), ranked.paths[1].cost], [2, 4.0])
	equal(ranked.paths[1].path, PackedInt32Array([0, 2, 3]))
	equal(roads().k_paths(0, 3, 0), {})
	expect_error("k cannot be 0")
