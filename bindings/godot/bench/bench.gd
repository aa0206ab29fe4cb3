## What every benchmark can use.
extends Node3D

var random := RandomNumberGenerator.new()


func _init() -> void:
	random.seed = 1


func head(titles: Array[String]) -> void:
	row(titles)
	print("|---|", "--:|".repeat(titles.size() - 1))


func row(cells: Array) -> void:
	print("| ", " | ".join(cells), " |")


## The mean microseconds of each of two functions over the same numbers. They take turns in runs of
## ten, so that a busy moment slows both.
func race(count: int, first: Callable, second: Callable) -> Array[float]:
	var micros: Array[float] = [0, 0]
	for run_start in range(0, count, 10):
		for side in 2:
			var work := second if side else first
			var began := Time.get_ticks_usec()
			for index in range(run_start, run_start + 10):
				work.call(index)
			micros[side] += float(Time.get_ticks_usec() - began) / count
	return micros


func length_of(path: Variant) -> float:
	var length := 0.0
	for leg: int in path.size() - 1:
		length += path[leg].distance_to(path[leg + 1])
	return length


func add_box(parent: Node, at: Vector3, size: Vector3) -> StaticBody3D:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	body.position = at
	body.add_child(collider)
	parent.add_child(body)
	return body


## Bakes the colliders below a region with Godot's baker, and gives wayfare the same mesh.
func bake(theirs: NavigationRegion3D) -> WayfareRegion3D:
	var map := get_world_3d().navigation_map
	var iteration := NavigationServer3D.map_get_iteration_id(map)
	theirs.navigation_mesh = NavigationMesh.new()
	theirs.bake_navigation_mesh(false)
	var vertex := theirs.navigation_mesh.get_vertices()[0]
	while (
		NavigationServer3D.map_get_iteration_id(map) == iteration
		or NavigationServer3D.map_get_closest_point(map, vertex).distance_to(vertex) > 1e-3
	):
		await get_tree().physics_frame
	var ours := WayfareRegion3D.new()
	ours.navigation_mesh = theirs.navigation_mesh
	add_child(ours)
	ours.sync()
	return ours
