## Holds WayfareAStarGrid2D to what Godot's AStarGrid2D does.
extends "case.gd"

const REGION := Rect2i(-7, 3, 19, 14)


class TheirHills:
	extends AStarGrid2D

	func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
		return 1 + maxi(0, to_id.x - from_id.x) * absi(to_id.y) + get_point_weight_scale(from_id)

	func _estimate_cost(from_id: Vector2i, end_id: Vector2i) -> float:
		return absi(from_id.x - end_id.x)


class OurHills:
	extends WayfareAStarGrid2D

	func _compute_cost(from_id: Vector2i, to_id: Vector2i) -> float:
		return 1 + maxi(0, to_id.x - from_id.x) * absi(to_id.y) + get_point_weight_scale(from_id)

	# With no return type, the estimate stays an integer.
	func _estimate_cost(from_id: Vector2i, end_id: Vector2i):
		return absi(from_id.x - end_id.x)


static func distance(heuristic: int, from: Vector2i, to: Vector2i) -> float:
	var move := (to - from).abs()
	var long := maxi(move.x, move.y)
	var short := mini(move.x, move.y)
	return [move.length(), long + short, long + (sqrt(2) - 1) * short, long][heuristic]


func any_cell() -> Vector2i:
	var size := REGION.size
	return REGION.position + Vector2i(random.randi() % size.x, random.randi() % size.y)


## The cost of a path on Godot's grid. Each of its moves must be one that Godot would make.
func cost_of(path: Array[Vector2i], grid: AStarGrid2D) -> float:
	var total := 0.0
	for leg in path.size() - 1:
		var at := path[leg]
		var step := (path[leg + 1] - at).sign()
		check(grid.jumping_enabled or at + step == path[leg + 1], path)
		while at != path[leg + 1]:
			var open_sides := int(not grid.is_point_solid(at + step * Vector2i.RIGHT))
			open_sides += int(not grid.is_point_solid(at + step * Vector2i.DOWN))
			check(step.x * step.y == 0 or open_sides >= [0, 3, 1, 2][grid.diagonal_mode], path)
			var length := distance(grid.default_compute_heuristic, at, at + step)
			if grid is TheirHills:
				length = grid._compute_cost(at, at + step)
			at += step
			check(not grid.is_point_solid(at), path)
			total += length * (1.0 if grid.jumping_enabled else grid.get_point_weight_scale(at))
	return total


func edit(grids: Array) -> void:
	var area := Rect2i(any_cell() - Vector2i.ONE, Vector2i(random.randi() % 5, random.randi() % 5))
	var calls := [
		["set_point_solid", any_cell()],
		["set_point_solid", any_cell()],
		["set_point_solid", any_cell(), false],
		["set_point_weight_scale", any_cell(), random.randf_range(1, 6)],
		["fill_solid_region", area, random.randf() < 0.45],
		["fill_weight_scale_region", area, random.randi_range(1, 3)],
	]
	var chosen: Array = calls[random.randi() % calls.size()]
	for grid: Object in grids:
		grid.callv(chosen[0], chosen.slice(1))


func compare(theirs: AStarGrid2D, ours: WayfareAStarGrid2D, settings: Dictionary) -> void:
	for grid: Object in [theirs, ours]:
		grid.region = REGION
		for property: String in settings:
			grid.set(property, settings[property])
		grid.update()
	for query in 120:
		edit([theirs, ours])
		var from := any_cell()
		var to := from if query % 30 == 0 else any_cell()
		var is_partial := query % 2 == 0 and not theirs.jumping_enabled
		var expected := theirs.get_id_path(from, to, is_partial)
		var path := ours.get_id_path(from, to, is_partial)
		var context := [settings, query, path, expected]
		equal(path.is_empty(), expected.is_empty(), context)
		if path and expected:
			equal(path[0], from)
			near(gap(theirs, path[-1], to), gap(theirs, expected[-1], to), 1e-5, context)
			check(path[-1] == to or expected[-1] != to, context)
			var saving := cost_of(expected, theirs) - cost_of(path, theirs)
			# Godot's jumps can miss the shortest path, and rounding can make it take the dearer of two
			# ends that are equally close.
			var may_save := theirs.jumping_enabled or path[-1] != expected[-1]
			check(saving > -1e-3 and (saving < 1e-3 or may_save), context)
		var positions := PackedVector2Array(path.map(theirs.get_point_position))
		equal(ours.get_point_path(from, to, is_partial), positions)
	equal(ours.get_point_data_in_region(REGION.grow(2)), theirs.get_point_data_in_region(REGION))


func gap(grid: AStarGrid2D, from: Vector2i, to: Vector2i) -> float:
	if grid is TheirHills:
		return grid._estimate_cost(from, to)
	return distance(grid.default_estimate_heuristic, from, to)


func test_paths_cost_what_godots_do_through_edits() -> void:
	for mode in AStarGrid2D.DIAGONAL_MODE_MAX:
		for heuristic in AStarGrid2D.HEURISTIC_MAX:
			var settings := {
				"diagonal_mode": mode,
				"default_compute_heuristic": heuristic,
				"default_estimate_heuristic": heuristic,
				"cell_shape": heuristic % AStarGrid2D.CELL_SHAPE_MAX,
				"cell_size": Vector2(16, 9),
				"offset": Vector2(0.5, -3),
			}
			compare(AStarGrid2D.new(), WayfareAStarGrid2D.new(), settings)


func test_jumping_ignores_weights_and_lists_corners() -> void:
	for mode in AStarGrid2D.DIAGONAL_MODE_MAX:
		var settings := {"diagonal_mode": mode, "jumping_enabled": true}
		compare(AStarGrid2D.new(), WayfareAStarGrid2D.new(), settings)
	var grid := WayfareAStarGrid2D.new()
	grid.size = Vector2i(9, 1)
	grid.update()
	grid.jumping_enabled = true
	equal(grid.get_id_path(Vector2i.ZERO, Vector2i(8, 0)), [Vector2i.ZERO, Vector2i(8, 0)])


func test_a_script_can_override_costs_and_estimates() -> void:
	for mode in AStarGrid2D.DIAGONAL_MODE_MAX:
		compare(TheirHills.new(), OurHills.new(), {"diagonal_mode": mode})


func test_weights_of_zero_and_infinity_are_not_walls() -> void:
	var grid := WayfareAStarGrid2D.new()
	grid.size = Vector2i(9, 3)
	grid.diagonal_mode = WayfareAStarGrid2D.DIAGONAL_MODE_NEVER
	grid.update()
	grid.fill_weight_scale_region(Rect2i(0, 2, 9, 1), 0)
	check(Vector2i(4, 2) in grid.get_id_path(Vector2i.ZERO, Vector2i(8, 0)))
	grid.fill_weight_scale_region(Rect2i(4, 0, 1, 3), INF)
	equal(grid.get_id_path(Vector2i.ZERO, Vector2i(8, 0)).back(), Vector2i(8, 0))


func test_update_clears_the_cells_only_after_a_change_of_layout() -> void:
	for grid: Object in [AStarGrid2D.new(), WayfareAStarGrid2D.new()]:
		check(not grid.is_dirty())
		grid.region = REGION
		grid.update()
		grid.set_point_solid(REGION.position)
		grid.region = REGION
		grid.update()
		check(grid.is_point_solid(REGION.position))
		grid.offset = Vector2.ONE
		check(grid.is_dirty())
		grid.update()
		check(not grid.is_point_solid(REGION.position))
		check(grid.is_in_bounds(11, 16) and not grid.is_in_boundsv(REGION.end))
		grid.clear()
		equal([grid.region, grid.is_dirty(), grid.is_in_bounds(0, 5)], [Rect2i(), false, false])


func test_bad_calls_print_what_to_do_and_change_nothing() -> void:
	var grid := WayfareAStarGrid2D.new()
	grid.region = REGION
	equal(grid.get_id_path(REGION.position, REGION.position), [])
	expect_error("call update()")
	grid.update()
	grid.set_point_solid(REGION.end)
	expect_error("outside the grid")
	grid.set_point_weight_scale(REGION.position, NAN)
	expect_error("use 0 or more")
	grid.diagonal_mode = WayfareAStarGrid2D.DIAGONAL_MODE_MAX
	expect_error("use 0 to 3")
	grid.region = Rect2i(0, 0, -1, 4)
	expect_error("a size of 0 or more")
	equal([grid.region, grid.diagonal_mode, grid.is_dirty()], [REGION, 0, false])
	grid.region = Rect2i(0, 0, 1 << 30, 1 << 30)
	grid.update()
	expect_error("cells")
	check(grid.is_dirty())
