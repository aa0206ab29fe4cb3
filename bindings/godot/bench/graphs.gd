## AStar2D beside WayfareAStar2D, with a point disabled before each query.
extends "bench.gd"

const QUERIES := 300


func run() -> void:
	head(["Points", "`AStar2D` µs", "Wayfare µs", "Times as fast"])
	for side: int in [20, 200]:
		var graphs := [AStar2D.new(), WayfareAStar2D.new()]
		for graph: Object in graphs:
			_fill(graph, side)
		var ids := range(QUERIES * 3).map(func(_at: int) -> int: return random.randi() % side ** 2)
		var paths := [[], []]
		var ask := func(index: int, which: int) -> void:
			var graph: Object = graphs[which]
			graph.set_point_disabled(ids[3 * index])
			paths[which].append(graph.get_point_path(ids[3 * index + 1], ids[3 * index + 2]))
			graph.set_point_disabled(ids[3 * index], false)
		var micros := race(QUERIES, ask.bind(0), ask.bind(1))
		var is_same := func(index: int) -> bool:
			return absf(length_of(paths[0][index]) - length_of(paths[1][index])) < 1e-2
		var ratio := "%.1f" % (micros[0] / micros[1])
		ratio = ratio if range(QUERIES).all(is_same) else "a different cost"
		row([side * side, "%.0f" % micros[0], "%.0f" % micros[1], ratio])


## Points near those of a lattice, each joined to some of its neighbours.
func _fill(graph: Object, side: int) -> void:
	random.seed = 1
	for id in side * side:
		var jitter := Vector2(random.randf(), random.randf()) * 0.6
		graph.add_point(id, Vector2(id % side, id / side) + jitter)
		for before: int in [id - 1, id - side, id - side - 1]:
			var is_beside := before >= 0 and before % side <= id % side
			if is_beside and random.randf() < 0.85:
				graph.connect_points(id, before)
