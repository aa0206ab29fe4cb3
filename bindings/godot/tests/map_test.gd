## WayfareMap and the classes that work on one, beyond what the conformance driver covers.
extends "case.gd"

const ROWS := ["..#.", "..#.", "...."]
const START := Vector2i(0, 0)
const GOAL := Vector2i(3, 0)


func test_an_answer_says_what_is_proven() -> void:
	var map := WayfareMap.from_text(ROWS)
	var answer := map.path(START, GOAL, {"moves": 4, "smooth": true})
	equal(
		[answer.status, answer.quality, answer.cost, answer.bound], [&"found", &"exact", 7.0, 1.0]
	)
	equal([answer.path[-1], answer.waypoints[-1], answer.lower_bound], [GOAL, GOAL, 7.0])
	equal(str(answer), "found: cost 7, exact")
	equal(map.path(START, [GOAL, Vector2i(1, 0)]).cost, 1.0)
	equal(map.path(START, GOAL, {"moves": "any"}).path[1], Vector2(1.5, 1.5))
	answer = map.path(START, GOAL, {"algorithm": "dijkstra", "max_expansions": 1})
	equal(
		[answer.status, answer.reason, answer.stats.expanded], [&"incomplete", &"max_expansions", 1]
	)
	map.set_cells(Vector2i(2, 2), 0)
	equal(str(map.path(START, GOAL)), "no_path: unreachable")
	check("wall" in map.explain(START, GOAL))
	equal([map.get_kind(), map.get_size(), map.get_version()], [&"grid", Vector3i(4, 3, 1), 1])


func test_bad_input_is_an_error_that_says_what_to_do() -> void:
	var map := WayfareMap.from_text(ROWS)
	equal(map.path(START, Vector3.ONE).reason, &"bad_input")
	expect_error("use a Vector2 or a Vector2i")
	check("max_cost" in map.path(START, GOAL, {"max_cots": 1}).message)
	expect_error("max_cots")
	equal(map.set_cells(Vector2i(9, 9), "#"), ERR_PARAMETER_RANGE_ERROR)
	expect_error("9,9")
	equal(WayfareMap.get_last_error().reason, "out_of_bounds")
	equal(WayfareMap.open("user://missing.tmx"), null)
	expect_error("missing.tmx")
	equal(WayfareMap.from_walls(Vector2i(-1, 2), []), null)
	expect_error("the size cannot be")
	equal(WayfareMap.new().path(START, GOAL).status, &"error")
	expect_error("the map is empty")
	equal(map.crowd().add(Vector2.ONE, {"sped": 3}), -1)
	expect_error("sped")


func test_maps_come_from_arrays() -> void:
	equal(WayfareMap.from_costs(Vector2i(3, 1), [1, 2.5, 1]).path(START, Vector2i(2, 0)).cost, 3.5)
	var voxels := WayfareMap.from_walls(Vector3i(1, 2, 2), [0, 1, 0, 0])
	var path: Array = voxels.path(Vector3i.ZERO, Vector3i(0, 1, 1)).path
	equal(path, [Vector3i.ZERO, Vector3i(0, 0, 1), Vector3i(0, 1, 1)])
	var graph := WayfareMap.from_edges([0, 1, 1, 2, 0, 2], [1, 1, 5], true)
	equal(graph.path(0, 2).path, PackedInt32Array([0, 1, 2]))
	check(not graph.reachable(2, 0))
	var roads := WayfareMap.read("a,b,2\nb,c,3".to_utf8_buffer(), "roads.csv")
	equal(roads.get_node_id(roads.path("a", "c").path[1]), "b")


func test_coordinates_snap_to_streets_and_a_path_is_written_as_geojson() -> void:
	var line: Array = [[10.0, 50.0], [10.0, 50.5], [10.5, 50.5]]
	var text: String = JSON.stringify({"type": "LineString", "coordinates": line})
	var streets: WayfareMap = WayfareMap.read(text.to_utf8_buffer(), "streets.geojson")
	var answer: WayfareAnswer = streets.path(Vector2(10, 49.9), PackedFloat64Array([10.6, 50.5]))
	var feature: Dictionary = JSON.parse_string(streets.to_geojson(answer.path))
	equal(feature.geometry.coordinates, line)
	equal(streets.get_node_at(10.1, 50.4), 1)


func test_searches_are_scheduled_and_paths_are_watched() -> void:
	var map := WayfareMap.from_text(ROWS)
	var scheduler := map.scheduler()
	scheduler.submit(-4, START, GOAL, {"moves": 4})
	scheduler.submit(9, GOAL, START)
	scheduler.cancel(9)
	var ready := {}
	while scheduler.get_pending() > 0:
		ready.merge(scheduler.tick(3))
	equal([ready.keys(), ready[-4].cost], [[-4], 7.0])
	var watcher := map.watcher()
	watcher.watch(1, ready[-4].path, {"moves": 4})
	var before := map.copy()
	equal(watcher.poll(), {})
	map.set_passage(Vector2i(2, 2), Vector2i(3, 2), "closed")
	equal(watcher.poll(), {1: 5})
	check(before.reachable(START, GOAL))


func test_ranges_and_flow_fields() -> void:
	var map := WayfareMap.from_text(ROWS)
	equal(map.range(START, 1).points.size(), 3)
	var flow := map.start_flow(GOAL, {"moves": 4})
	while not flow.tick(5):
		pass
	equal([flow.get_cost(START), flow.get_next(Vector2i(2, 2))], [7.0, Vector2i(3, 2)])
	map.fill(Vector2i(2, 0), Vector2i(1, 2), ".")
	flow.update()
	equal(flow.get_cost(START), 3.0)


func test_a_live_navmesh_is_edited_and_questioned() -> void:
	var plane := PlaneMesh.new()
	plane.size = Vector2(20, 10)
	var map := WayfareMap.bake_faces(plane.get_faces(), {"radius": 0.5, "live": true})
	var west := Vector3(-8, 0, 0)
	var east := Vector3(8, 0, 0)
	map.set_box("wall", AABB(Vector3(0, 0, -6), Vector3(1, 3, 12)))
	equal(map.rebake(), 0)
	var ray := map.raycast(west, east)
	check(not ray.arrives and ray.wall.size() == 2)
	near(map.slide(west, east), ray.point, 1e-3)
	map.remove_geometry("wall")
	map.rebake()
	var fire := map.paint([Vector3.ZERO], "f", 7)
	check(not map.reachable(west, east, {"cost": {"f": INF}}))
	equal(map.remove_paint(fire), OK)
	equal([map.height(Vector3.UP), map.closest(Vector3.UP)], [0.0, Vector3.ZERO])
	check(map.range(west, 3).outlines.size() > 0 and map.get_polygons()[0].size() >= 3)
	var half := map.get_tile(map.get_tiles()[0])
	check(half.get_polygons().size() < map.get_polygons().size())


func test_a_crowd_with_no_nodes() -> void:
	var crowd := WayfareMap.from_text(ROWS).crowd()
	var agent := crowd.add(Vector2(0.5, 0.5), {"radius": 0.3, "speed": 0})
	crowd.set_options(agent, {"speed": 4})
	crowd.order([agent], Vector2(3.5, 0.5))
	crowd.tick(0.5)
	equal(crowd.get_route(agent)[-1], crowd.get_agent(agent).goal)
	equal(crowd.tick(9)[-1], {"agent": agent, "state": "arrived", "reason": ""})
	near(crowd.get_positions()[0], Vector2(3.5, 0.5), 0.05)


func test_threads_share_a_map_and_a_grid() -> void:
	var map := WayfareMap.from_text(ROWS)
	var grid := WayfareAStarGrid2D.new()
	grid.size = Vector2i(50, 50)
	grid.update()
	var lengths := PackedInt32Array()
	lengths.resize(200)
	var query := func(index: int) -> void:
		var cells := grid.get_id_path(START, Vector2i(index % 50, 49))
		lengths[index] = map.path(START, GOAL, {"moves": 4}).path.size() + cells.size()
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(query, 200))
	equal(lengths.count(58), 200)
