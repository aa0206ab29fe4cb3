## Maps from tile map layers.
extends "tiles.gd"

const FOUR := {"moves": 4}


## The costs from a tile to all others, by Godot's own idea of which tiles share a side.
func oracle(layer: TileMapLayer, from: Vector2i) -> Dictionary:
	var costs := {from: 0.0}
	var open: Array[Vector2i] = [from]
	while open:
		var at: Vector2i = open.pop_front()
		for next in layer.get_surrounding_cells(at):
			var column := layer.get_cell_atlas_coords(next).x
			var cost: float = costs[at] + [1, INF, INF, 4, 1, INF][column]
			if cost < costs.get(next, INF):
				costs[next] = cost
				open.append(next)
	return costs


func layouts() -> Array[Dictionary]:
	var all: Array[Dictionary] = [{"tile_size": Vector2i(16, 24)}]
	for shape: int in [1, 2, 3]:
		for layout in 6:
			for axis in 2:
				var size := Vector2i(64, 32) if shape == 1 else Vector2i(28, 32)
				all.append(
					{
						"tile_shape": shape,
						"tile_layout": layout,
						"tile_offset_axis": axis,
						"tile_size": size
					}
				)
	return all


func scattered_layer(region: Node, layout: Dictionary) -> TileMapLayer:
	var properties := {"tile_set": make_tile_set(layout), "position": Vector2(-33, 5)}
	var layer: TileMapLayer = make(TileMapLayer.new(), properties, region)
	for y in range(-5, 4):
		for x in range(-3, 6):
			put(layer, Vector2i(x, y), ".......#s4w "[random.randi() % 12])
	put(layer, Vector2i.ZERO, ".")
	return layer


func test_every_shape_and_layout_of_tiles_has_godots_neighbours_through_edits() -> void:
	for layout in layouts():
		var region: WayfareRegion2D = make(WayfareRegion2D.new(), {"rotation": 0.3})
		var layer := scattered_layer(region, layout)
		var options := FOUR if layout.get("tile_shape", 0) < 2 else {}
		for edits in 3:
			var costs := oracle(layer, Vector2i.ZERO)
			var in_range := region.tile_range(Vector2i.ZERO, INF, options)
			equal(in_range.points.size(), costs.size(), layout)
			for cell in layer.get_used_cells():
				var answer := region.tile_path(Vector2i.ZERO, cell, options)
				equal(answer.cost, costs.get(cell, INF), [layout, cell])
			for edit in 9:
				var cell := Vector2i(random.randi_range(-4, 6), random.randi_range(1, 5))
				put(layer, cell, "...#4 "[random.randi() % 6])
			equal(region.sync(), OK)
		for sample in 50:
			var at := Vector2(random.randf_range(-60, 60), random.randf_range(-60, 60))
			var middle := layer.to_global(
				layer.map_to_local(layer.local_to_map(layer.to_local(at)))
			)
			near(region.map_to_global(region.global_to_map(at)), middle, 1e-2, [layout, at])
		region.free()


func test_agents_walk_on_every_shape_of_tiles_and_keep_out_of_walls() -> void:
	for layout: Dictionary in [0, 1, 12, 13, 14, 25, 26, 36].map(func(at): return layouts()[at]):
		var region: WayfareRegion2D = make(WayfareRegion2D.new())
		var layer := scattered_layer(region, layout)
		var place := func(cell: Vector2i) -> Vector2:
			return layer.to_global(layer.map_to_local(cell))
		var agent: WayfareAgent2D = make_agent(place.call(Vector2i.ZERO), {"radius": 5}, region)
		var reachable := oracle(layer, Vector2i.ZERO).keys()
		check(reachable.size() > 20, layout)
		agent.target_position = place.call(reachable[-1])
		var is_done := func() -> bool:
			check(
				layer.local_to_map(layer.to_local(agent.get_parent().position)) in reachable, layout
			)
			return agent.is_navigation_finished()
		await until(is_done)
		equal(agent.state, &"arrived", layout)
		near(agent.get_parent().position, agent.target_position, 1, layout)
		region.free()


func test_layers_combine_and_data_gives_costs_and_classes() -> void:
	var region := make_region(["4444", "wwww", "...."])
	make_layer([" .# ", "    ", "s  4"], region)
	equal(region.tile_path(Vector2i(0, 0), Vector2i(1, 0)).cost, 4.0)
	for wall: Vector2i in [Vector2i(2, 0), Vector2i(0, 2), Vector2i(4, 0)]:
		equal(region.tile_path(Vector2i(0, 0), wall).reason, &"goal_blocked")
	equal(region.tile_path(Vector2i(2, 2), Vector2i(3, 2)).cost, 4.0)
	equal(region.tile_path(Vector2i(0, 1), Vector2i(3, 1), {"cost": {"w": 0.5}}).cost, 1.5)
	check(not region.reachable(centre(0, 0), centre(1, 2), {"cost": {"w": "blocked"}}))
	var path: PackedVector2Array = region.path(centre(1, 2) + Vector2(7, -7), centre(2, 2)).path
	equal(path, PackedVector2Array([centre(1, 2), centre(2, 2)]))
	var detour := {"moves": 4, "overlay": {Vector2i(1, 1): "blocked"}}
	equal(region.tile_path(Vector2i(0, 1), Vector2i(2, 1), detour).reason, &"unreachable")
	region.collision_mask = 2
	check(region.tile_path(Vector2i(0, 0), Vector2i(2, 0)).is_found())


func test_edits_arrive_by_themselves() -> void:
	var region := make_region(["....."])
	var layer: TileMapLayer = region.get_child(0)
	var is_open := func() -> bool: return region.reachable(centre(0, 0), centre(4, 0))
	check(is_open.call())
	put(layer, Vector2i(2, 0), "#")
	await region.map_changed
	check(not is_open.call())
	tile_data(layer.tile_set, "#").remove_collision_polygon(0, 0)
	await until(is_open, 0.1)
	for x in range(-90, 0):
		put(layer, Vector2i(x, 0), ".")
	await frames(2)
	equal(region.tile_path(Vector2i(-90, 0), Vector2i(4, 0)).cost, 94.0)
	region.follow_edits = false
	put(layer, Vector2i(1, 0), " ")
	await frames(2)
	check(is_open.call())
	region.sync()
	check(not is_open.call())


func test_listed_layers_may_be_anywhere_and_have_only_walls() -> void:
	var walls := make_layer(["#   #", "  #  ", "#   #"], self, Vector2i(-3, -1))
	var region: WayfareRegion2D = make(WayfareRegion2D.new(), {"position": Vector2(7, 7)})
	equal(region.path(Vector2.ZERO, Vector2.ZERO).status, &"error")
	expect_error("make a TileMapLayer with a tile set its child")
	region.tile_layers = [region.get_path_to(walls)]
	equal(region.sync(), ERR_INVALID_PARAMETER)
	expect_error("turn off empty_is_solid")
	region.empty_is_solid = false
	equal(region.tile_path(Vector2i(-3, 0), Vector2i(1, 0), FOUR).cost, 6.0)
	walls.free()
	region.sync()
	expect_error("which is no TileMapLayer")


func test_bad_tile_data_names_the_tile() -> void:
	var region := make_region([".4"])
	tile_data(region.get_child(0).tile_set, "4").set_custom_data("cost", -1.0)
	region.sync()
	expect_error("tile (1, 0) of")
	tile_data(region.get_child(0).tile_set, "4").set_custom_data("cost", 2.5)
	equal(region.tile_path(Vector2i(0, 0), Vector2i(1, 0)).cost, 2.5)


func test_obstacles_cover_cells_and_give_them_back() -> void:
	var region := make_region([".....", "..4..", "....."])
	var cost := func() -> float:
		region.sync()
		return region.tile_path(Vector2i(2, 0), Vector2i(2, 1), {"cost": {"f": 7}}).cost
	var fire := {"position": centre(2, 1), "terrain_class": "f"}
	var crate: WayfareObstacle2D = make(WayfareObstacle2D.new(), {"position": centre(2, 1)})
	var paint: WayfareObstacle2D = make(WayfareObstacle2D.new(), fire)
	equal(cost.call(), INF)
	expect_error("the map has no such terrain")
	equal(region.tile_range(Vector2i.ZERO, INF).points.size(), 14)
	put(region.get_child(0), Vector2i(2, 1), ".")
	equal(cost.call(), INF)
	crate.position = centre(4, 2)
	equal(cost.call(), 7.0)
	paint.free()
	crate.vertices = [Vector2(-40, -40), Vector2(-24, -40), Vector2(-24, 8), Vector2(-40, 8)]
	region.sync()
	equal(region.tile_range(Vector2i.ZERO, INF).points.size(), 6)
	crate.enabled = false
	region.sync()
	equal(region.tile_path(Vector2i(2, 0), Vector2i(2, 1)).cost, 1.0)


func test_a_large_layer_is_polled_in_slices() -> void:
	var region := make_region(range(80).map(func(_row): return ".".repeat(80)))
	var layer: TileMapLayer = region.get_child(0)
	var is_open := func(cell: Vector2i) -> bool:
		return region.tile_path(Vector2i.ZERO, cell).is_found()
	check(is_open.call(Vector2i(79, 79)))
	put(layer, Vector2i(79, 79), " ")
	put(layer, Vector2i(40, 40), "#")
	put(layer, Vector2i(-1, 0), ".")
	await frames(20)
	equal([Vector2i(79, 79), Vector2i(40, 40), Vector2i(-1, 0)].map(is_open), [false, false, true])
	put(layer, Vector2i(79, 79), ".")
	put(layer, Vector2i(40, 40), ".")
	put(layer, Vector2i(-1, 0), " ")
	region.sync()
	equal([Vector2i(79, 79), Vector2i(40, 40), Vector2i(-1, 0)].map(is_open), [true, true, false])


func test_layers_that_move_do_not_slow_an_agent() -> void:
	var region := make_region([".".repeat(20), ".".repeat(20), ".".repeat(20)])
	make_layer(["."], region)
	for layer: TileMapLayer in region.get_children():
		var agent: WayfareAgent2D = make_agent(centre(0, 1), {"target_position": centre(19, 1)})
		for frame in 120:
			layer.position.y = 2 * sin(frame * 0.1)
			await frames(1)
		near(agent.get_parent().position.x, 195.0, 5)
		agent.free()


func test_a_tile_with_no_navigation_polygon_is_no_ground() -> void:
	var region := make_region(["..."])
	var layer: TileMapLayer = region.get_child(0)
	layer.tile_set.add_navigation_layer()
	tile_data(layer.tile_set, ".").set_navigation_polygon(0, NavigationPolygon.new())
	tile_data(layer.tile_set, "s").set_custom_data("solid", false)
	put(layer, Vector2i(1, 0), "s")
	check(not region.reachable(centre(0, 0), centre(2, 0)))
	layer.navigation_enabled = false
	region.sync()
	check(region.reachable(centre(0, 0), centre(2, 0)))


func test_far_tiles_and_far_points_are_refused_in_the_users_terms() -> void:
	var region := make_region(["..."])
	region.tile_path(Vector2i(0, 0), Vector2i(100, -7))
	expect_error("(100, -7) is outside the map")
	for case: Array in [[Vector2i(30000, -30000), "stray tile"], [Vector2i(65538, 0), "32767"]]:
		put(region.get_child(0), case[0], ".")
		check(region.sync() != OK)
		expect_error(case[1])


func test_properties_take_what_godots_own_take() -> void:
	var region := make_region([".w.", "..."], {"collision_mask": ~2})
	region.tile_layers = [region.get_path_to(region.get_child(0))]
	var cost: Dictionary[String, float] = {"w": 50.0}
	var agent: WayfareAgent2D = make_agent(centre(0, 0), {"cost": cost})
	agent.target_position = centre(2, 0)
	await frames(5)
	check(Array(agent.get_route()).any(func(corner): return corner.y > 16))
