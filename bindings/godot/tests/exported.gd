## Runs from an exported pack, which must have the map that the editor's test saved.
extends SceneTree


func _initialize() -> void:
	var map: WayfareMap = load("res://baked.wayfare")
	var has_passed := map != null and map.reachable(Vector3(-9, 0, 0), Vector3(17, 3, 0))
	print("the exported game ", "passed" if has_passed else "failed")
	quit(0 if has_passed else 1)
