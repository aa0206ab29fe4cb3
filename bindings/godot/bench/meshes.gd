## NavigationServer3D beside WayfareRegion3D, on a mesh that Godot bakes.
extends "bench.gd"

const QUERIES := 500


func run() -> void:
	head(
		[
			"Level",
			"Polygons",
			"Godot µs",
			"Wayfare µs",
			"Times as fast",
			"Godot's length",
			"Ours over Godot's, at most"
		]
	)
	await _compare("A room with 12 crates", 24, 12, 0)
	await _compare("A town of 200 houses", 120, 200, 0)
	await _compare("The town, with 25 ramps", 120, 200, 25)


func _add_level(region: Node, side: float, houses: int, ramps: int) -> void:
	add_box(region, Vector3(0, -0.5, 0), Vector3(side, 1, side))
	for index in houses + ramps:
		var at := Vector3(random.randf() - 0.5, 0, random.randf() - 0.5) * side
		var size := Vector3(random.randf_range(1, 5), 8, random.randf_range(1, 5))
		var box := add_box(region, at, size if index < houses else Vector3(12, 1, 5))
		box.rotation = Vector3(0, random.randf() * TAU, 0.0 if index < houses else 0.3)


func _compare(title: String, side: float, houses: int, ramps: int) -> void:
	var theirs := NavigationRegion3D.new()
	add_child(theirs)
	_add_level(theirs, side, houses, ramps)
	var ours: WayfareRegion3D = await bake(theirs)
	var map := get_world_3d().navigation_map
	var start := ours.closest(Vector3(side, 0, side) / -2)
	var ends := range(2 * QUERIES).map(
		func(at: int) -> Vector3: return ours.random_point(start, at)
	)
	var paths := [[], []]
	var ask_theirs := func(at: int) -> void:
		paths[0].append(NavigationServer3D.map_get_path(map, ends[2 * at], ends[2 * at + 1], true))
	var ask_ours := func(at: int) -> void:
		paths[1].append(ours.path(ends[2 * at], ends[2 * at + 1]).path)
	var micros := race(QUERIES, ask_theirs, ask_ours)
	var totals: Array[float] = [0, 0]
	var worst := 0.0
	for at in QUERIES:
		if paths[1][at].is_empty():
			worst = INF
		elif paths[0][at][-1].distance_to(ends[2 * at + 1]) < 0.01:
			var lengths := [_walked(ours, paths[0][at]), length_of(paths[1][at])]
			totals = [totals[0] + lengths[0], totals[1] + lengths[1]]
			worst = maxf(worst, lengths[1] / lengths[0])
	var times := ["%.0f" % micros[0], "%.1f" % micros[1], "%.1f" % (micros[0] / micros[1])]
	var shares := ["%.3f" % (totals[0] / totals[1]), "%.4f" % worst]
	row([title, theirs.navigation_mesh.get_polygon_count()] + times + shares)
	ours.free()
	theirs.free()


## Godot's legs cut through slopes, so this measures them along the surface, as wayfare's are.
func _walked(region: WayfareRegion3D, path: PackedVector3Array) -> float:
	var map := region.get_active_map()
	var points: Array[Vector3] = [path[0]]
	for leg in path.size() - 1:
		var steps := ceili(path[leg].distance_to(path[leg + 1]) / 0.1)
		for step in range(1, steps + 1):
			var at := path[leg].lerp(path[leg + 1], float(step) / steps)
			var height: Variant = map.height(Vector3(at.x, points[-1].y, at.z))
			points.append(Vector3(at.x, at.y if height == null else height, at.z))
	return length_of(points)
