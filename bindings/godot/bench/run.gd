## Times wayfare beside Godot's own classes. Arguments after `--` pick some of the tables.
extends SceneTree

const TABLES := ["grids", "graphs", "meshes", "door", "nodes"]


func _initialize() -> void:
	var wanted := Array(OS.get_cmdline_user_args())
	await physics_frame
	for table: String in wanted if wanted else TABLES:
		var bench: Node = load("res://bench/%s.gd" % table).new()
		root.add_child(bench)
		print("\n", table, "\n")
		await bench.run()
		bench.free()
	quit()
