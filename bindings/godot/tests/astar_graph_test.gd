## Holds WayfareAStar2D and WayfareAStar3D to what Godot's classes do.
extends "case.gd"


class TheirTolls:
	extends AStar2D

	func _compute_cost(from_id: int, to_id: int) -> float:
		return 1 + get_point_connections(from_id).size() + to_id % 3

	func _estimate_cost(_from_id: int, _end_id: int) -> float:
		return 0

	func _filter_neighbor(from_id: int, neighbor_id: int) -> bool:
		return (from_id + neighbor_id) % 4 == 0


class OurTolls:
	extends WayfareAStar2D

	# With no return type, the cost stays an integer.
	func _compute_cost(from_id: int, to_id: int):
		return 1 + get_point_connections(from_id).size() + to_id % 3

	func _estimate_cost(_from_id: int, _end_id: int) -> float:
		return 0

	func _filter_neighbor(from_id: int, neighbor_id: int):
		if (from_id + neighbor_id) % 4 == 0:
			return true


func any_position(graph: Object) -> Variant:
	var at := Vector3(random.randf(), random.randf(), random.randf()) * 50
	return at if graph is AStar3D else Vector2(at.x, at.y)


func any_two(graph: Object) -> Array:
	var ids: PackedInt64Array = graph.get_point_ids()
	var first := random.randi() % ids.size()
	return [ids[first], ids[(first + random.randi_range(1, ids.size() - 1)) % ids.size()]]


func any_edit(graph: Object) -> Array:
	var add := ["add_point", graph.get_available_point_id(), any_position(graph), 1.5]
	if graph.get_point_count() < 20:
		return add
	var ids := any_two(graph)
	var edits := [
		add,
		["remove_point", ids[0]],
		["set_point_disabled", ids[0], random.randf() < 0.3],
		["set_point_position", ids[0], any_position(graph)],
		["set_point_weight_scale", ids[0], random.randf_range(1, 3)],
		["disconnect_points", ids[0], ids[1], random.randf() < 0.5],
	]
	for repeat in 4:
		edits.append(["connect_points", ids[0], ids[1], random.randf() < 0.6])
	return edits[random.randi() % edits.size()]


func cost_of(path: PackedInt64Array, graph: Object) -> float:
	var total := 0.0
	for leg in path.size() - 1:
		var from := path[leg]
		var to := path[leg + 1]
		check(graph.are_points_connected(from, to, false) and not graph.is_point_disabled(to))
		var length: float = graph.get_point_position(from).distance_to(graph.get_point_position(to))
		if graph is TheirTolls:
			check(not (graph.neighbor_filter_enabled and graph._filter_neighbor(from, to)))
			length = graph._compute_cost(from, to)
		total += length * graph.get_point_weight_scale(to)
	return total


func compare(theirs: Object, ours: Object) -> void:
	for step in 700:
		var edit := any_edit(theirs)
		equal(ours.get_available_point_id(), theirs.get_available_point_id())
		for graph: Object in [theirs, ours]:
			graph.callv(edit[0], edit.slice(1))
		if step < 20:
			continue
		var ids := any_two(theirs)
		var at: Variant = any_position(theirs)
		for question: Array in [
			["get_point_ids"],
			["get_point_connections", ids[0]],
			["get_closest_point", at, step % 2 == 0],
			["are_points_connected", ids[0], ids[1], step % 2 == 0],
		]:
			var arguments := question.slice(1)
			equal(
				ours.callv(question[0], arguments), theirs.callv(question[0], arguments), question
			)
		var closest: Variant = theirs.get_closest_position_in_segment(at)
		near(ours.get_closest_position_in_segment(at), closest, 1e-3)
		var expected: PackedInt64Array = theirs.get_id_path(ids[0], ids[1], step % 2 == 0)
		var path: PackedInt64Array = ours.get_id_path(ids[0], ids[1], step % 2 == 0)
		equal([path.slice(0, 1), path.slice(-1)], [expected.slice(0, 1), expected.slice(-1)])
		near(cost_of(path, theirs), cost_of(expected, theirs), 1e-3, [path, expected])
		var positions := Array(path).map(theirs.get_point_position)
		equal(Array(ours.get_point_path(ids[0], ids[1], step % 2 == 0)), positions)


func test_graphs_answer_as_godots_do_through_edits() -> void:
	compare(AStar2D.new(), WayfareAStar2D.new())
	compare(AStar3D.new(), WayfareAStar3D.new())


func test_a_script_can_override_costs_and_filter_moves() -> void:
	for filters: bool in [false, true]:
		var graphs := [TheirTolls.new(), OurTolls.new()]
		for graph: Object in graphs:
			graph.neighbor_filter_enabled = filters
		compare(graphs[0], graphs[1])


func test_a_weight_below_one_is_not_missed() -> void:
	var graph := WayfareAStar2D.new()
	for id in 4:
		graph.add_point(id, [Vector2.ZERO, Vector2(-9, 1), Vector2(9, 1), Vector2(9, 0)][id])
		graph.set_point_weight_scale(id, 1.0 if id == 3 else 0.1)
	for id in 4:
		graph.connect_points(id, (id + 1) % 4)
	equal(graph.get_id_path(0, 3), PackedInt64Array([0, 1, 2, 3]))
	equal(graph.get_id_path(0, 7), PackedInt64Array())
	expect_error("there is no point 7")


func test_each_class_has_every_member_of_godots() -> void:
	var describe := func(method: Dictionary) -> Array:
		var types: Array = method.args.map(func(argument: Dictionary) -> int: return argument.type)
		return [method.name, types, method.default_args, method.return.type]
	for theirs: String in ["AStarGrid2D", "AStar2D", "AStar3D"]:
		var ours := "Wayfare" + theirs
		var methods := ClassDB.class_get_method_list(ours, true).map(describe)
		for method: Array in ClassDB.class_get_method_list(theirs, true).map(describe):
			check(method in methods, [ours, method])
		var instances := [ClassDB.instantiate(ours), ClassDB.instantiate(theirs)]
		for property in ClassDB.class_get_property_list(theirs, true):
			equal(instances[0].get(property.name), instances[1].get(property.name), property.name)
		for constant in ClassDB.class_get_integer_constant_list(theirs, true):
			for getter: String in ["class_get_integer_constant", "class_get_integer_constant_enum"]:
				equal(ClassDB.call(getter, ours, constant), ClassDB.call(getter, theirs, constant))
