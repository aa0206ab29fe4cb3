## Maps from 3D levels, and from Godot's navigation resources.
extends "case.gd"

const WEST := Vector3(-8, 0, 0)
const EAST := Vector3(8, 0, 0)


func make_box(parent: Node, at: Vector3, size: Vector3) -> StaticBody3D:
	var body: StaticBody3D = make(StaticBody3D.new(), {"position": at}, parent)
	make(CollisionShape3D.new(), {"shape": BoxShape3D.new()}, body).shape.size = size
	return body


## A floor of 20 by 10 metres.
func make_region(properties: Dictionary = {}) -> WayfareRegion3D:
	var region: WayfareRegion3D = make(WayfareRegion3D.new(), properties)
	make_box(region, Vector3(0, -0.5, 0), Vector3(20, 1, 10))
	return region


func is_open(region: WayfareRegion3D) -> bool:
	return region.reachable(WEST, EAST)


## Each kind of node that can make a wall across the floor.
func walls() -> Array[Node3D]:
	var size := Vector3(1, 6, 12)
	var mesh := BoxMesh.new()
	mesh.size = size
	var all: Array[Node3D] = [MeshInstance3D.new(), CSGBox3D.new(), MeshInstance3D.new()]
	all[0].mesh = mesh
	all[1].size = size
	all[2].mesh = mesh
	all[2].scale.x = -1
	var capsule := CapsuleShape3D.new()
	capsule.radius = 6
	for shape: Shape3D in [mesh.create_convex_shape(), mesh.create_trimesh_shape(), capsule]:
		all.append(StaticBody3D.new())
		make(CollisionShape3D.new(), {"shape": shape}, all[-1])
	return all


func test_each_kind_of_geometry_is_baked_and_followed() -> void:
	var region := make_region()
	near(region.path(WEST, EAST).cost, 16.0, 1e-6)
	for wall in walls():
		region.add_child(wall)
		region.sync()
		check(not is_open(region), wall)
		wall.position.z = 30
		region.sync()
		check(is_open(region), wall)
		wall.position.z = 0
		wall.add_to_group("wayfare_ignore")
		region.sync()
		check(is_open(region), wall)
		wall.free()


func test_edits_are_rebaked_on_a_thread_while_an_agent_walks() -> void:
	var region := make_region()
	var wall := make_box(region, Vector3.ZERO, Vector3(1, 6, 12))
	var agent: WayfareAgent3D = make_agent(WEST + Vector3.UP, {"body_offset": Vector3.UP}, region)
	make(MeshInstance3D.new(), {"mesh": CapsuleMesh.new()}, agent.get_parent())
	agent.target_position = EAST
	agent.turn_speed = 10
	await agent.navigation_finished
	equal(agent.reason, &"unreachable")
	wall.get_child(0).shape.size.z = 4
	await region.map_changed
	await until(agent.is_target_reached)
	near(agent.get_parent().position, EAST + Vector3.UP, 0.1)
	check(-agent.get_parent().basis.z.x > 0.8)
	wall.queue_free()
	await region.map_changed
	near(region.path(WEST, EAST).cost, 16.0, 1e-6)


func test_an_agent_walks_up_a_ramp_and_jumps_down() -> void:
	var region := make_region({"bake_jump_down": 2.5, "position": Vector3(100, 5, 0)})
	make_box(region, Vector3(7, 1, 0), Vector3(6, 2, 10))
	var ramp := make_box(region, Vector3(1.05, 0.9, 3), Vector3(6.35, 0.2, 3))
	ramp.rotation.z = atan2(2, 6)
	var agent: WayfareAgent3D = make_agent(WEST, {}, region)
	var jumps := []
	agent.link_reached.connect(func(details): jumps.append(details["class"]))
	await walk(agent, region.to_global(Vector3(8, 2, -3)), 0.1)
	equal(jumps, [])
	await walk(agent, region.to_global(Vector3(0, 0, -3)), 0.1)
	equal(jumps, ["j"])


func test_a_grid_map_is_baked_and_followed() -> void:
	for geometry: int in [1, 2]:
		var region: WayfareRegion3D = make(WayfareRegion3D.new(), {"bake_geometry": geometry})
		var library := MeshLibrary.new()
		var cube := BoxMesh.new()
		cube.size = Vector3(2, 2, 2)
		library.create_item(3)
		library.set_item_mesh(3, cube)
		library.set_item_shapes(3, [cube.create_convex_shape(), Transform3D()])
		var grid: GridMap = make(GridMap.new(), {"mesh_library": library}, region)
		for x in range(-5, 5):
			grid.set_cell_item(Vector3i(x, -1, 0), 3)
			grid.set_cell_item(Vector3i(x, -1, -1), 3)
		near(region.path(WEST, EAST).cost, 16.0, 1e-6)
		grid.set_cell_item(Vector3i(0, 0, 0), 3)
		grid.set_cell_item(Vector3i(0, -1, -1), GridMap.INVALID_CELL_ITEM)
		await frames(1)
		await region.map_changed
		while is_open(region):
			await region.map_changed
		grid.set_cell_item(Vector3i(0, -1, -1), 3)
		region.sync()
		check(region.path(WEST, EAST).cost > 16 and is_open(region))
		await frames(1)
		region.free()


func test_obstacles_links_and_classes_change_a_mesh() -> void:
	var region := make_region()
	make_box(region, Vector3(-4, 0, 0), Vector3(2, 0.1, 12)).set_meta("terrain_class", "w")
	check(is_open(region) and not region.reachable(WEST, EAST, {"cost": {"w": "blocked"}}))
	var gate := {"vertices": [Vector3(0, 0, -6), Vector3(0, 0, 6)]}
	var obstacle: WayfareObstacle3D = make(WayfareObstacle3D.new(), gate)
	await frames(2)
	check(not is_open(region))
	near(region.closest(Vector3(0.1, 0, 0)), Vector3(0.5, 0, 0), 1e-3)
	check(region.random_point(EAST, 7).x > 0)
	var ends := {"start_position": Vector3(-1, 0, 3), "end_position": Vector3(1, 0, 3)}
	make(WayfareLink3D.new(), ends).bidirectional = false
	await walk(make_agent(WEST), EAST, 0.1)
	check(not region.reachable(EAST, WEST))
	var shy: WayfareAgent3D = make_agent(EAST, {"nearest": true, "target_position": EAST * 9})
	await until(shy.is_target_reached)
	obstacle.position.y = 3
	await frames(2)
	check(region.reachable(EAST, WEST))


func test_a_baked_map_is_saved_with_its_scene_or_as_a_file() -> void:
	var region := make_region()
	equal(region.bake(), OK)
	region.get_child(0).free()
	make(WayfareObstacle3D.new(), {"radius": 2})
	check(region.path(WEST, EAST).cost > 16.5)
	var scene := PackedScene.new()
	scene.pack(region)
	equal(ResourceSaver.save(scene, "user://baked.tscn"), OK)
	equal(ResourceSaver.save(region.map, "user://baked.wayfare"), OK)
	var copy: Node = ResourceLoader.load("user://baked.tscn").instantiate()
	equal(ResourceLoader.load_threaded_request("user://baked.wayfare"), OK)
	for map: WayfareMap in [copy.map, ResourceLoader.load_threaded_get("user://baked.wayfare")]:
		near(map.path(WEST, EAST).cost, 16.0, 1e-6)
	copy.free()


func test_an_empty_level_says_so_and_is_baked_when_it_fills() -> void:
	var region: WayfareRegion3D = make(WayfareRegion3D.new())
	await frames(3)
	var agent: WayfareAgent3D = make_agent(WEST, {"target_position": EAST})
	await frames(3)
	expect_error("there is nothing to bake")
	region.bake_root = make(Node3D.new())
	make_box(region.bake_root, Vector3(0, -0.5, 0), Vector3(20, 1, 10))
	await until(agent.is_target_reached)


func test_a_navigation_mesh_is_used_and_followed() -> void:
	var source: NavigationRegion3D = make(NavigationRegion3D.new())
	source.navigation_mesh = NavigationMesh.new()
	make_box(source, Vector3(0, -0.5, 0), Vector3(20, 1, 10))
	var wall := make_box(source, Vector3.ZERO, Vector3(1, 6, 4))
	source.bake_navigation_mesh(false)
	var properties := {"navigation_mesh": source.navigation_mesh}
	var region: WayfareRegion3D = make(WayfareRegion3D.new(), properties)
	near(region.path(WEST, EAST).cost, 16.9, 0.3)
	await walk(make_agent(WEST), EAST, 0.6)
	wall.free()
	source.bake_navigation_mesh(false)
	await frames(2)
	near(region.path(WEST, EAST).cost, 16.0, 1e-3)


func test_a_navigation_polygon_is_used_and_followed() -> void:
	var polygon := NavigationPolygon.new()
	var source := NavigationMeshSourceGeometryData2D.new()
	polygon.add_outline([Vector2(0, 0), Vector2(400, 0), Vector2(400, 200), Vector2(0, 200)])
	NavigationServer2D.bake_from_source_geometry_data(polygon, source)
	var region: WayfareRegion2D = make(WayfareRegion2D.new(), {"navigation_polygon": polygon})
	near(region.path(Vector2(2, 50), Vector2(390, 50)).cost, 380.0, 1e-3)
	source.add_obstruction_outline([Vector2(190, -9), Vector2(210, -9), Vector2(200, 150)])
	NavigationServer2D.bake_from_source_geometry_data(polygon, source)
	await frames(2)
	check(region.path(Vector2(10, 50), Vector2(390, 50)).cost > 430)
	await walk(make_agent(Vector2(20, 50)), Vector2(380, 50), 1)


func test_a_grid_resource_lies_on_the_ground() -> void:
	var map := WayfareMap.from_text(["..#..", "....."])
	var region: WayfareRegion3D = make(WayfareRegion3D.new(), {"map": map, "map_scale": 2})
	equal(region.path(Vector3(1, 0, 1), Vector3(9, 0, 1), {"moves": 4}).path[-1], Vector3(9, 0, 1))
	await walk(make_agent(Vector3(1, 0, 1)), Vector3(9, 0, 1), 0.1)
	map.set_cells(Vector2i(2, 1), "#")
	await frames(2)
	check(not region.reachable(Vector3(1, 0, 1), Vector3(9, 0, 1)))


func test_a_link_and_a_goal_may_come_with_their_floor() -> void:
	var region := make_region()
	var agent: WayfareAgent3D = make_agent(EAST)
	await frames(3)
	make_box(region, Vector3(40, -0.5, 0), Vector3(10, 1, 10))
	make(WayfareLink3D.new(), {"start_position": EAST, "end_position": Vector3(37, 0, 0)})
	agent.target_position = Vector3(42, 0, 0)
	await frames(1)
	region.sync()
	await until(agent.is_target_reached)
	make(WayfareLink3D.new(), {"start_position": EAST, "end_position": Vector3(137, 0, 0)})
	await frames(5)
	expect_error("outside the mesh")


func test_a_region_with_no_size_waits() -> void:
	var region: WayfareRegion3D = make(WayfareRegion3D.new(), {"scale": Vector3.ZERO})
	make(MeshInstance3D.new(), {"mesh": PlaneMesh.new()}, region).mesh.size = Vector2(20, 10)
	await frames(3)
	region.scale = Vector3.ONE
	check(is_open(region))
