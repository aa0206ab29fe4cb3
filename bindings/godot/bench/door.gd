## Two blocks of 50 agents swap places through a door, with Godot's agents and with wayfare's.
extends "bench.gd"

const RADIUS := 0.5
const SECONDS := 180


func run() -> void:
	var theirs := NavigationRegion3D.new()
	add_child(theirs)
	add_box(theirs, Vector3(0, -0.5, 0), Vector3(60, 1, 60))
	for side: int in [-1, 1]:
		add_box(theirs, Vector3(0, 2, side * 15.5), Vector3(1, 4, 29))
	await bake(theirs)
	head(
		[
			"Agents",
			"Arrive",
			"Mean time over walking alone",
			"Worst overlap",
			"Furthest off the mesh"
		]
	)
	await _play("`NavigationAgent3D`", _add_their_agent)
	await _play("`WayfareAgent3D`", _add_our_agent)


## An agent that moves as in Godot's manual, with avoidance at its defaults.
func _add_their_agent(body: Node3D, speed: float) -> Node:
	var agent := NavigationAgent3D.new()
	agent.avoidance_enabled = true
	agent.max_speed = speed
	var steer := func() -> void:
		var next := agent.get_next_path_position()
		var is_done := agent.is_navigation_finished()
		agent.velocity = Vector3.ZERO if is_done else body.position.direction_to(next) * speed
	var move := func(velocity: Vector3) -> void:
		body.position += velocity * get_physics_process_delta_time()
	body.set_meta("steer", steer)
	agent.velocity_computed.connect(move)
	return agent


func _add_our_agent(_body: Node3D, speed: float) -> Node:
	var agent := WayfareAgent3D.new()
	agent.speed = speed
	return agent


func _add_bodies(add_agent: Callable) -> Array[Node3D]:
	random.seed = 1
	var bodies: Array[Node3D] = []
	var map := get_world_3d().navigation_map
	for index in 100:
		var side := -1 if index < 50 else 1
		var offset := Vector3(index % 5 - 2, 0, index % 50 / 5 - 4.5) * 2.5
		var body := Node3D.new()
		var speed := random.randf_range(2, 3.5)
		var agent: Node = add_agent.call(body, speed)
		body.position = NavigationServer3D.map_get_closest_point(
			map, offset + Vector3(15 * side, 0, 0)
		)
		agent.radius = RADIUS
		body.add_child(agent)
		add_child(body)
		agent.target_position = body.position - Vector3(30 * side, 0, 0)
		var path := NavigationServer3D.map_get_path(map, body.position, agent.target_position, true)
		body.set_meta("alone", length_of(path) / speed)
		bodies.append(body)
	return bodies


func _play(title: String, add_agent: Callable) -> void:
	var bodies := _add_bodies(add_agent)
	var map := get_world_3d().navigation_map
	var delays := {}
	var overlap := 0.0
	var stray := 0.0
	for frame in SECONDS * Engine.physics_ticks_per_second:
		await get_tree().physics_frame
		for body in bodies:
			if body.has_meta("steer"):
				body.get_meta("steer").call()
			if (
				body.position.distance_to(body.get_child(0).target_position) < 1.5
				and body not in delays
			):
				delays[body] = frame * get_physics_process_delta_time() / body.get_meta("alone")
			if frame % 10 == 0:
				var closest := NavigationServer3D.map_get_closest_point(map, body.position)
				stray = maxf(stray, closest.distance_to(body.position))
				overlap = maxf(overlap, _overlap(body, bodies))
	var total: float = delays.values().reduce(func(a: float, b: float) -> float: return a + b, 0.0)
	var figures := [delays.size(), total / delays.size(), 100 * overlap / RADIUS, stray]
	row([title, "%d%% | %.1f | %.0f%% | %.2f m" % figures])
	for body in bodies:
		body.free()


func _overlap(body: Node3D, bodies: Array[Node3D]) -> float:
	var closest := INF
	for other in bodies:
		if other != body:
			closest = minf(closest, other.position.distance_to(body.position))
	return 2 * RADIUS - closest
