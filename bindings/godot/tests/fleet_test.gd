## Fleets: plans, the planner, lifelong steps and reservations.
extends "tiles.gd"

const BAY := [".....", "##.##"]
const WEST := Vector2i(0, 0)
const EAST := Vector2i(4, 0)


## Steps a fleet until all arrive, and checks that no two meet or swap. One starts 3 steps late.
func drive(fleet: WayfareFleet, late: int) -> Array[Vector2i]:
	var visited: Array[Vector2i] = []
	var arrivals := PackedInt32Array()
	while fleet.get_states().count("arrived") < fleet.get_ids().size() and fleet.get_time() < 100:
		var before: Array[Vector2i] = fleet.get_positions()
		if fleet.get_time() < 3:
			fleet.delay(late)
		arrivals += fleet.step()
		var after: Array[Vector2i] = fleet.get_positions()
		check(fleet.get_time() > 3 or after[late] == before[late], "the late agent waits")
		for agent in after.size():
			var other := before.find(after[agent])
			check(other in [-1, agent] or after[other] != before[agent], "no swap")
			check(after.count(after[agent]) == 1, "no two in one cell")
			check(before[agent].distance_to(after[agent]) <= 1, "one move")
		visited += after
	for agent in fleet.get_ids():
		check(agent in arrivals, agent)
	return visited


func test_two_agents_pass_at_a_bay_and_follow_the_plan_with_a_delay() -> void:
	var map := WayfareMap.from_text(BAY)
	var plan := map.plan_fleet([WEST, EAST], [EAST, WEST])
	equal([plan.status, plan.quality, plan.is_found()], [&"found", &"exact", true])
	equal([plan.cost, plan.lower_bound, plan.bound, plan.makespan], [11.0, 11.0, 1.0, 6])
	equal([plan.paths[0][0], plan.paths[0][-1], plan.paths[1][-1]], [WEST, EAST, WEST])
	equal(str(plan), "found: cost 11, makespan 6, exact (no plan is cheaper)")
	var fleet := map.fleet()
	check(Vector2i(2, 1) in drive(fleet, fleet.follow(plan)[0]))
	equal(fleet.get_positions(), [EAST, WEST])


func test_no_plan_names_the_agents_that_block_each_other() -> void:
	var map := WayfareMap.from_text([".....", "##w##"])
	var plan := map.plan_fleet([WEST, EAST], [EAST, WEST], {"cost": {"w": "blocked"}})
	equal([plan.status, plan.reason, plan.cost, plan.paths], [&"no_path", &"unreachable", INF, []])
	equal(plan.blocked_agents, PackedInt32Array([0, 1]))
	equal(map.fleet().follow(plan), PackedInt32Array())
	expect_error("no paths to follow")


func test_a_planner_in_slices_gives_the_plan_of_its_effort() -> void:
	var map := WayfareMap.from_text([".....", ".....", ".....", "....."])
	var starts: Array[Vector2i] = []
	var goals: Array[Vector2i] = []
	for agent in 14:
		starts.append(Vector2i(agent % 5, floori(agent / 5.0)))
		goals.append(Vector2i(4, 3) - starts[-1])
	var whole := map.plan_fleet(starts, goals, {"effort": 0.01})
	check(whole.cost < map.plan_fleet(starts, goals, {"effort": 0}).cost)
	var planner := map.fleet_planner(starts, goals, {"effort": 0.01, "threads": 2})
	equal([planner.get_cost(), planner.get_plan().status], [INF, &"incomplete"])
	while not planner.step(20000):
		check(planner.get_cost() >= whole.cost)
	equal(planner.get_plan().paths, whole.paths)
	equal(map.plan_fleet(starts, goals, {"seconds": 0}).status, &"incomplete")


func test_a_graph_takes_the_ids_of_its_nodes() -> void:
	var map := WayfareMap.read("w,hub,1\nhub,e,1\nhub,bay,1".to_utf8_buffer(), "roads.csv")
	var plan := map.plan_fleet(["w", "e"], ["e", "w"])
	equal([plan.cost, plan.quality, map.get_node_id(plan.paths[0][-1])], [7.0, &"exact", "e"])
	var fleet := map.fleet()
	fleet.set_goal(fleet.add("w"), "hub")
	equal(fleet.step(), fleet.get_ids())
	equal(map.get_node_id(fleet.get_positions()[0]), "hub")


func test_agents_on_hex_tiles_use_godots_neighbours() -> void:
	var region: WayfareRegion2D = make(WayfareRegion2D.new())
	var hexes := make_tile_set({"tile_shape": TileSet.TILE_SHAPE_HEXAGON})
	var layer: TileMapLayer = make(TileMapLayer.new(), {"tile_set": hexes}, region)
	var ends := []
	# Three hexes that touch each other, so that three agents can rotate in one step.
	for tile: Vector2i in [Vector2i(0, 0), Vector2i(1, 0), Vector2i(0, 1)]:
		put(layer, tile, ".")
	for tile in layer.get_used_cells():
		ends.append(region.global_to_map(layer.map_to_local(tile)))
	var plan := region.get_active_map().plan_fleet(ends, [ends[1], ends[2], ends[0]])
	equal([plan.cost, plan.makespan], [3.0, 1])
	equal(layer.local_to_map(region.map_to_global(plan.paths[0][1])), layer.get_used_cells()[1])


func test_a_lifelong_fleet_goes_round_an_edit_and_waits_for_a_delay() -> void:
	var map := WayfareMap.from_text([".....", ".#.#.", "....."])
	var fleet := map.fleet()
	var first := fleet.add(WEST)
	equal(fleet.get_agent(first), {"position": WEST, "state": "idle"})
	fleet.set_goal(first, EAST)
	fleet.set_goal(fleet.add(EAST), WEST)
	map.set_cells(Vector2i(2, 0), "#")
	check(Vector2i(2, 0) not in drive(fleet, first))
	equal(fleet.get_agent(first), {"position": EAST, "state": "arrived", "goal": EAST})
	fleet.stop(first)
	fleet.remove(fleet.get_ids()[1])
	equal(fleet.get_states(), PackedStringArray(["idle"]))
	fleet.set_budget(0)
	fleet.set_goal(first, Vector2i(2, 1))
	fleet.step()
	equal(fleet.get_agent(first).state, "planning")


func test_one_agent_waits_for_a_reserved_path() -> void:
	var reservations := WayfareMap.from_text(["#.#", "...", "#.#"]).reservations()
	var from := Vector2i(0, 1)
	var middle := Vector2i(1, 1)
	var to := Vector2i(2, 1)
	var guard := reservations.reserve([Vector2i(1, 0), middle, middle], 10, true)
	equal(reservations.path(from, to, 10).paths, [[from, from, from, middle, to]])
	equal(reservations.path(from, middle).cost, 13.0)
	equal(reservations.path(from, middle, 0, true).cost, 1.0)
	equal(reservations.release(guard), OK)
	equal(reservations.path(from, to, 10).cost, 2.0)
	reservations.reserve([middle])
	equal(reservations.path(from, to).status, &"no_path")


func test_bad_input_is_an_error_that_names_the_agents() -> void:
	var map := WayfareMap.from_text(BAY)
	var refused := map.plan_fleet([WEST, EAST], [EAST, EAST])
	expect_error("agents 0 and 1 have the same goal")
	equal([refused.status, refused.reason, refused.is_found()], [&"error", &"bad_input", false])
	check("the start of agent 1" in map.plan_fleet([WEST, Vector2i(0, 1)], [EAST, WEST]).message)
	expect_error("is a wall")
	equal(map.plan_fleet([WEST], [EAST], {"effort": "high"}).reason, &"invalid_option")
	expect_error("effort cannot be high")
	equal(map.plan_fleet([WEST], [EAST], {"threads": -1}).reason, &"invalid_option")
	expect_error("threads cannot be -1")
	equal(map.fleet_planner([WEST], [EAST], {"seconds": 1}), null)
	expect_error("use plan_fleet")
	equal(WayfareMap.new().plan_fleet([], []).status, &"error")
	expect_error("the map is empty")
	var fleet := map.fleet()
	equal(fleet.follow(refused), PackedInt32Array())
	expect_error("check its status")
	equal(fleet.follow(null), PackedInt32Array())
	expect_error("the plan is null")
	equal([fleet.add(WEST), fleet.add(WEST)], [0, -1])
	expect_error("agent 0 is at that place")
	equal(fleet.delay(7), ERR_INVALID_PARAMETER)
	expect_error("no agent 7")
	equal(map.reservations().reserve([WEST], -1), -1)
	expect_error("time cannot be -1")
