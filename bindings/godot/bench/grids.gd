## AStarGrid2D beside WayfareAStarGrid2D, with an edit before each query.
extends "bench.gd"

const SIDE := 256
const QUERIES := 300
const CITY := "grids/street/Berlin_0_256.map"


func run() -> void:
	head(["Map", "Always", "Never", "At least one walkable", "Only if no obstacles"])
	var maps := {
		"Rooms of 16x16": _is_wall_of_rooms,
		"10% random walls": func(_cell: Vector2i) -> bool: return random.randf() < 0.1,
		"30% random walls": func(_cell: Vector2i) -> bool: return random.randf() < 0.3,
	}
	var city := OS.get_environment("WAYFARE_DATA").path_join(CITY)
	if FileAccess.file_exists(city):
		var lines := FileAccess.get_file_as_string(city).split("\n").slice(4)
		maps["Berlin_0_256"] = func(cell: Vector2i) -> bool: return lines[cell.y][cell.x] != "."
	for title: String in maps:
		row([title] + range(4).map(_compare.bind(maps[title], false)))
	row(["Rooms, with weights"] + range(4).map(_compare.bind(_is_wall_of_rooms, true)))


func _is_wall_of_rooms(cell: Vector2i) -> bool:
	var is_door := cell.x % 16 in [7, 8] or cell.y % 16 in [7, 8]
	return (cell.x % 16 == 0 or cell.y % 16 == 0) and not is_door


func _any_cell() -> Vector2i:
	return Vector2i(random.randi() % SIDE, random.randi() % SIDE)


func _compare(mode: int, is_wall: Callable, has_weights: bool) -> String:
	var grids := [AStarGrid2D.new(), WayfareAStarGrid2D.new()]
	var hills := FastNoiseLite.new()
	for grid: Object in grids:
		random.seed = 1
		grid.region = Rect2i(0, 0, SIDE, SIDE)
		grid.diagonal_mode = mode
		grid.update()
		for index in SIDE * SIDE:
			var cell := Vector2i(index % SIDE, index / SIDE)
			grid.set_point_solid(cell, is_wall.call(cell))
			if has_weights and hills.get_noise_2dv(cell * 4) > 0.15:
				grid.set_point_weight_scale(cell, 3)
	# Each query is an edit and two ends. Ends with no path between them would flatter wayfare.
	var queries := []
	while queries.size() < QUERIES:
		var query := [_any_cell(), _any_cell(), _any_cell()]
		if grids[0].get_id_path(query[1], query[2]):
			queries.append(query)
	var paths := [[], []]
	var ask := func(index: int, side: int) -> void:
		var grid: Object = grids[side]
		var query: Array = queries[index]
		grid.set_point_solid(query[0], not grid.is_point_solid(query[0]))
		paths[side].append(grid.get_id_path(query[1], query[2]))
	var micros := race(QUERIES, ask.bind(0), ask.bind(1))
	for index in QUERIES:
		if absf(_cost(paths[0][index], grids[0]) - _cost(paths[1][index], grids[0])) > 1e-2:
			return "a different cost"
	return "%.1f (%.0f µs)" % [micros[0] / micros[1], micros[1]]


func _cost(path: Array, grid: AStarGrid2D) -> float:
	var cost := 0.0
	for leg in path.size() - 1:
		cost += path[leg].distance_to(path[leg + 1]) * grid.get_point_weight_scale(path[leg + 1])
	return cost
