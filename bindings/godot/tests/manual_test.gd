## Runs the scripts of the manual, which the script `test` copies here.
extends "tiles.gd"


## A node with the script of the manual that has these words.
func scripted(words: String) -> Node:
	var blocks := FileAccess.get_file_as_string("res://tests/manual.md").split("```gdscript\n")
	var script := GDScript.new()
	for block in blocks.slice(1):
		if words in block.get_slice("```", 0):
			script.source_code = block.get_slice("```", 0)
	equal(script.reload(), OK, words)
	return script.new()


func with_child(parent: Node, child: Node) -> Node:
	child.name = child.get_class()
	parent.add_child(child)
	return parent


func test_the_manual_has_no_script_that_is_not_run_here() -> void:
	equal(FileAccess.get_file_as_string("res://tests/manual.md").count("```gdscript"), 7)


func test_a_sprite_walks_to_a_click() -> void:
	make_region([".#.", "..."])
	var sprite: Node2D = make(with_child(scripted("Sprite2D"), WayfareAgent2D.new()))
	sprite.position = centre(0, 0)
	var click := InputEventMouseButton.new()
	click.pressed = true
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = centre(2, 0)
	get_viewport().push_input(click, true)
	await sprite.agent.target_reached
	near(sprite.position, centre(2, 0), 1)


func test_a_character_body_is_steered() -> void:
	var region: WayfareRegion3D = make(WayfareRegion3D.new())
	var ground := {
		"size": Vector3(20, 1, 20), "position": Vector3(0, -0.5, 0), "use_collision": true
	}
	make(CSGBox3D.new(), ground, region)
	var body := with_child(scripted("CharacterBody3D"), WayfareAgent3D.new())
	make(CollisionShape3D.new(), {"shape": CapsuleShape3D.new(), "position": Vector3.UP}, body)
	make(body, {"position": Vector3(0, 1, 0)})
	await walk(body.agent, Vector3(7, 0, 7), 0.2)


func test_a_region_is_asked() -> void:
	make_region(["..w.", "...."]).name = "WayfareRegion2D"
	var asker: Node = make(scripted("tile_path"))
	equal(asker.route.size(), 5)
	check(Vector2i(2, 0) not in asker.route)


func test_the_classes_with_no_nodes() -> void:
	equal(make(scripted("WayfareAStarGrid2D")).path.size(), 5)
	equal(make(scripted("WayfareAnswer")).answer.cost, 7.0)


func test_a_fleet_follows_its_plan() -> void:
	var depot: Node = make(scripted("plan_fleet"))
	for step in 6:
		depot.take_turn()
	equal(depot.fleet.get_positions(), [Vector2i(4, 0), Vector2i(0, 0)])


func test_a_car_parks() -> void:
	equal(make(scripted("WayfareVehicleRoute")).route.path[-1], Vector3(6, 1.5, 90))
