## Agents and links, on tiles.
extends "tiles.gd"

const ROOMS := [".....#.....", "...........", ".....#....."]
const APART := [".....#.....", ".....#.....", ".....#....."]


## The signals of an agent, as they come.
func record(agent: Node) -> Array:
	var heard := []
	agent.state_changed.connect(func(state, reason): heard.append("%s %s" % [state, reason]))
	agent.target_reached.connect(heard.append.bind("reached"))
	agent.navigation_finished.connect(heard.append.bind("finished"))
	return heard


func test_an_agent_walks_at_its_speed_turns_and_says_when_it_arrives() -> void:
	make_region(ROOMS)
	var agent: WayfareAgent2D = make_agent(centre(10, 1), {"speed": 50, "turn_speed": 10})
	var heard := record(agent)
	check(agent.is_navigation_finished())
	agent.target_position = centre(0, 1)
	equal([agent.state, agent.is_navigation_finished()], [&"planning", false])
	await frames(60)
	near(agent.velocity, Vector2(-50, 0), 0.5)
	near(absf(agent.get_parent().rotation), PI, 0.01)
	near(agent.get_remaining_distance(), agent.get_parent().position.x - 8, 0.5)
	equal(agent.get_route()[-1], centre(0, 1))
	await agent.target_reached
	await frames(30)
	near(agent.get_parent().position, centre(0, 1), 1)
	equal(agent.velocity, Vector2.ZERO)
	equal(heard.slice(-3), ["arrived ", "reached", "finished"])
	equal(heard.count("finished"), 1)


func test_an_agent_says_why_it_cannot_arrive_and_goes_on_when_it_can() -> void:
	var region := make_region(APART)
	var agent: WayfareAgent2D = make_agent(centre(0, 0))
	for case: Array in [
		[centre(9, 0), &"unreachable"],
		[centre(5, 0), &"goal_blocked"],
		[centre(500, 0), &"out_of_bounds"],
		[centre(501, 0), &"out_of_bounds"],
		[centre(10, 2), &"unreachable"],
		[centre(10, 1), &"unreachable"],
	]:
		agent.target_position = case[0]
		await agent.navigation_finished
		equal([agent.state, agent.reason], [&"no_path", case[1]])
	put(region.get_child(0), Vector2i(5, 2), ".")
	await until(agent.is_target_reached)
	agent.nearest = true
	await walk(agent, centre(10, 1) + Vector2(0, 9), 4)
	agent.target_position = centre(500, 1)
	await agent.navigation_finished
	equal(agent.state, &"arrived")
	agent.get_parent().position = centre(-500, 0)
	await frames(2)
	equal([agent.state, agent.reason], [&"no_path", &"out_of_bounds"])


func test_a_script_can_move_a_physics_body() -> void:
	make_region(ROOMS)
	var body: CharacterBody2D = make(CharacterBody2D.new(), {"position": centre(0, 0)})
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	make(CollisionShape2D.new(), {"shape": CircleShape2D.new()}, body).shape.radius = 5
	var manual := {"movement": WayfareAgent2D.MOVEMENT_MANUAL, "target_position": centre(10, 2)}
	var agent: WayfareAgent2D = make(WayfareAgent2D.new(), manual, body)
	await frames(30)
	equal(body.position, centre(0, 0))
	var move := func(velocity: Vector2) -> void:
		body.velocity = velocity
		body.move_and_slide()
	agent.velocity_computed.connect(move)
	await walk(agent, centre(10, 2), 2)


func test_agents_chase_and_avoid_a_player() -> void:
	make_region([".".repeat(20), ".".repeat(20), ".".repeat(20), ".".repeat(20)])
	var kinematic := {"movement": WayfareAgent2D.MOVEMENT_KINEMATIC}
	var player: Node2D = make_agent(centre(6, 1), kinematic).get_parent()
	var flag: Node2D = make(Node2D.new(), {"position": centre(19, 3)})
	var dog: WayfareAgent2D = make_agent(centre(0, 1), {"target": player})
	var runner: WayfareAgent2D = make_agent(centre(2, 1), {"target": flag})
	for frame in 300:
		player.position.x += 0.5
		flag.position.y -= 0.1
		await frames(1)
		for agent: Node in [dog, runner]:
			check(agent.get_parent().position.distance_to(player.position) > 10)
	await until(func(): return dog.is_target_reached() and runner.is_target_reached())
	equal(player.position, centre(6, 1) + Vector2(150, 0))
	near(dog.get_parent().position, player.position, 24)
	near(runner.get_parent().position, flag.position, 2)
	player.free()
	await frames(2)
	equal([dog.target, dog.state], [null, &"idle"])


func test_a_group_spreads_around_its_goal() -> void:
	var region := make_region(Array(range(12)).map(func(_row): return ".".repeat(24)))
	var agents := range(20).map(func(at): return make_agent(centre(at % 4, at / 4)))
	region.order(agents, centre(18, 6))
	await until(func(): return agents.all(func(agent): return agent.is_target_reached()))
	for agent: Node in agents:
		near(agent.get_parent().position, centre(18, 6), 60)
		for other: Node in agents:
			var gap: float = agent.get_parent().position.distance_to(other.get_parent().position)
			check(other == agent or gap > 11)


func test_links_are_crossed_priced_and_waited_on() -> void:
	var region := make_region(APART)
	var ends := {"position": centre(4, 1), "end_position": Vector2(32, 0), "terrain_class": "l"}
	var link: WayfareLink2D = make(WayfareLink2D.new(), ends)
	link.enter_cost = 48
	var answer := region.path(centre(4, 1), centre(6, 1))
	equal([answer.cost, get_node(answer.links[0].id)], [5.0, link])
	var agent: WayfareAgent2D = make_agent(centre(0, 0))
	await walk(agent, centre(10, 2), 1)
	agent.manual_links = true
	agent.target_position = centre(0, 0)
	var details: Dictionary = await agent.link_reached
	equal([get_node(details.id), details["class"], details.to], [link, "l", centre(4, 1)])
	await frames(200)
	equal(agent.state, &"on_link")
	equal(agent.finish_link(), OK)
	await until(agent.is_target_reached)
	agent.cost = {"l": "blocked"}
	agent.target_position = centre(10, 2)
	await agent.navigation_finished
	equal(agent.reason, &"unreachable")


func test_agents_ride_a_region_that_moves() -> void:
	var region := make_region(ROOMS, {"scale": Vector2(2, 2)})
	var agent: WayfareAgent2D = make_agent(centre(0, 0), {}, region)
	agent.target_position = region.to_global(centre(10, 2))
	await frames(2)
	var sail := func() -> bool:
		region.position += Vector2(3, 1)
		region.rotation += 0.01
		return agent.is_target_reached()
	await until(sail)
	near(agent.get_parent().position, centre(10, 2), 1)


func test_each_member_joins_the_closest_region_or_the_chosen_one() -> void:
	var levels := [make(Node2D.new()), make(Node2D.new())]
	var regions := [make_region(APART), make_region(ROOMS)]
	for index in 2:
		regions[index].reparent(levels[index])
	var agent: WayfareAgent2D = make_agent(centre(0, 0), {}, levels[1])
	await walk(agent, centre(10, 0), 1)
	agent.region = regions[0]
	agent.target_position = centre(0, 0)
	await agent.navigation_finished
	equal(agent.reason, &"unreachable")
	levels[0].free()
	await until(agent.is_target_reached)


func test_handlers_may_call_anything_and_free_nodes() -> void:
	var region := make_region(ROOMS, {"debug_enabled": true})
	var agents := range(3).map(func(y): return make_agent(centre(0, y)))
	var meddle := func(_state: StringName, _reason: StringName) -> void:
		check(region.path(centre(0, 0), centre(9, 0)).is_found())
		agents[0].target_position = centre(9, 0)
		agents[0].get_route()
		region.sync()
		if is_instance_valid(agents[2]):
			agents[2].get_parent().free()
			make(WayfareObstacle2D.new(), {"position": centre(8, 2)})
	agents[0].state_changed.connect(meddle)
	region.order(agents, centre(3, 1))
	await until(agents[0].is_target_reached)
	near(agents[0].get_parent().position, centre(9, 0), 1)
	agents[1].get_parent().process_mode = Node.PROCESS_MODE_DISABLED
	var paused_at: Vector2 = agents[1].get_parent().position
	agents[1].target_position = centre(0, 0)
	await frames(30)
	equal(agents[1].get_parent().position, paused_at)
	remove_child(region)
	await frames(2)
	add_child(region)
	agents[1].get_parent().process_mode = Node.PROCESS_MODE_INHERIT
	await walk(agents[1], centre(0, 0), 1)


func test_a_bad_agent_is_reported_once() -> void:
	make_region(ROOMS)
	var agent: WayfareAgent2D = make_agent(centre(0, 0), {"radius": -3})
	await frames(5)
	expect_error("radius cannot be -3")
	agent.reparent(self)
	await frames(5)
	expect_error("make it the child of a Node2D")
