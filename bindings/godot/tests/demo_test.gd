## Plays the demos.
extends "case.gd"


func test_the_tile_game_refuses_the_last_wall_and_raiders_get_through() -> void:
	var game: Node2D = make(load("res://demo/tiles.tscn").instantiate())
	for y in range(1, 21):
		game.toggle_wall(Vector2i(3, y))
	equal(game.walls.get_cell_source_id(Vector2i(3, 19)), 0)
	equal(game.walls.get_cell_source_id(Vector2i(3, 20)), -1)
	await until(func(): return game.lost + game.defeated >= 5)


func test_the_crowd_waits_at_the_gate_until_the_wall_breaks() -> void:
	var level: Node3D = make(load("res://demo/crowd.tscn").instantiate())
	level.toggle_gate()
	await frames(60)
	level.break_wall()
	var is_up := func(agent: Node) -> bool:
		return agent.is_target_reached() and agent.get_parent().position.y > 3
	check(not level.region.reachable(Vector3(-9, 0, 0), Vector3(0, 0, 0)))
	await level.region.map_changed
	await until(func(): return level.agents.all(is_up), 90)
