## When an agent says that its goal is over. A script may wait for that, or count it.
extends "tiles.gd"

const OPEN := ["..........", "..........", ".........."]


## A list that gets the agent's state at each of these signals.
func listen(agent: Node, signal_name: String = "navigation_finished") -> Array:
	var states := []
	agent.connect(signal_name, func(): states.append(agent.state))
	return states


func test_the_same_goal_is_announced_each_time_that_it_is_set() -> void:
	make_region(OPEN)
	var agent: WayfareAgent2D = make_agent(centre(0, 0))
	var finished := listen(agent)
	for goal: Vector2 in [centre(3, 0), centre(3, 0), centre(300, 0), centre(300, 0)]:
		agent.target_position = goal
		await frames(90)
	equal(finished, [&"arrived", &"arrived", &"no_path", &"no_path"])


func test_a_goal_that_is_lost_on_the_way_is_finished() -> void:
	make_region(OPEN)
	var flag: Node2D = make(Node2D.new(), {"position": centre(9, 0)})
	var agent: WayfareAgent2D = make_agent(centre(0, 0), {"target": flag})
	var finished := listen(agent)
	for lose: Callable in [flag.queue_free, agent.stop]:
		await frames(10)
		lose.call()
		await frames(3)
		agent.target_position = centre(9, 0)
	equal(finished, [&"idle", &"idle"])


func test_with_no_region_there_is_no_path() -> void:
	var agent: WayfareAgent2D = make_agent(centre(0, 0), {"target_position": centre(9, 0)})
	await agent.navigation_finished
	equal(agent.reason, &"no_map")
	var region := make_region(OPEN)
	await frames(20)
	equal(agent.state, &"moving")
	region.free()
	await frames(3)
	equal([agent.reason, agent.velocity], [&"no_map", Vector2.ZERO])


func test_a_viewport_that_shares_the_world_shares_its_region() -> void:
	make_region(OPEN)
	var viewport: SubViewport = make(SubViewport.new(), {"world_2d": get_viewport().world_2d})
	await walk(make_agent(centre(0, 0), {}, viewport), centre(5, 0), 1)


func test_an_arrival_is_announced_once() -> void:
	var region := make_region(OPEN)
	var flag: Node2D = make(Node2D.new(), {"position": centre(8, 2)})
	var chaser: WayfareAgent2D = make_agent(centre(0, 2), {"target": flag, "within": 20})
	var agent: WayfareAgent2D = make_agent(centre(0, 0), {"target_position": centre(3, 0)})
	var arrivals := [listen(agent, "target_reached"), listen(chaser, "target_reached")]
	await frames(150)
	for frame in 30:
		flag.position.x -= 0.01
		await frames(1)
	put(region.get_child(0), Vector2i(60, 0), ".")
	await frames(30)
	agent.get_parent().reparent(make(Node2D.new(), {"position": Vector2(40, 40)}))
	await frames(30)
	equal(arrivals, [[&"arrived"], [&"arrived"]])


func test_an_agent_from_a_pool_sets_out_again() -> void:
	make_region(OPEN)
	var agent: WayfareAgent2D = make_agent(centre(0, 0))
	var body: Node2D = agent.get_parent()
	await walk(agent, centre(3, 0), 1)
	remove_child(body)
	body.position = centre(9, 2)
	add_child(body)
	check(not agent.is_target_reached())
	await agent.target_reached
	near(body.position, centre(3, 0), 1)


func test_a_paused_agent_keeps_its_state() -> void:
	make_region(OPEN)
	var agent: WayfareAgent2D = make_agent(centre(0, 0), {"target_position": centre(9, 0)})
	await frames(10)
	agent.get_parent().process_mode = Node.PROCESS_MODE_DISABLED
	await frames(10)
	equal([agent.state, agent.velocity], [&"moving", Vector2.ZERO])


func test_a_body_off_the_map_still_gets_its_velocity() -> void:
	make_region(OPEN)
	var manual := {"movement": WayfareAgent2D.MOVEMENT_MANUAL}
	equal(await make_agent(centre(300, 0), manual).velocity_computed, Vector2.ZERO)
