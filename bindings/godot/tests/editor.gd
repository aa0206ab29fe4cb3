## Uses the nodes in the editor, as a level designer does. Run it with `--editor`.
extends SceneTree

const Case := preload("case.gd")
const COPY := "res://edited.tscn"

var case := Case.new()


func _initialize() -> void:
	case.errors = Case.Errors.new()
	await process_frame
	root.add_child(case)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	await case.frames(30)
	OS.add_logger(case.errors)
	await _edit_the_tile_game()
	await _bake_the_level()
	OS.remove_logger(case.errors)
	print("the editor's test printed %d errors" % case.errors.messages.size())
	quit(case.errors.messages.size())


func _open(scene: String) -> Node:
	EditorInterface.open_scene_from_path(scene)
	await case.frames(5)
	return EditorInterface.get_edited_scene_root()


func _edit_the_tile_game() -> void:
	var game := await _open("res://demo/tiles.tscn")
	var region: WayfareRegion2D = game.get_node("Region")
	var ends: Array[Vector2] = [game.get_node("Gate").position, game.get_node("Keep").position]
	var agent: WayfareAgent2D = case.make(WayfareAgent2D.new(), {}, game.get_node("Gate"))
	agent.target = game.get_node("Keep")
	case.check(region.reachable(ends[0], ends[1]))
	game.get_node("Tower").position = ends[1]
	await case.frames(30)
	case.check(not region.reachable(ends[0], ends[1]), "the map follows an obstacle")
	case.equal(game.get_node("Gate").position, ends[0], "agents stand still in the editor")


func _bake_the_level() -> void:
	var level := await _open("res://demo/crowd.tscn")
	var region: WayfareRegion3D = level.get_node("Region")
	region.bake_button.call()
	var manager := EditorInterface.get_editor_undo_redo()
	var history := manager.get_history_undo_redo(manager.get_object_history_id(region))
	history.undo()
	case.equal(region.map, null)
	history.redo()
	var agent: WayfareAgent3D = case.make(WayfareAgent3D.new(), {}, level.get_node("Sun"))
	agent.owner = level
	agent.target = level.get_node("Flag")
	await case.frames(5)
	EditorInterface.save_scene_as(COPY, false)
	await case.frames(5)
	var saved: Node = ResourceLoader.load(COPY, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	case.check(saved.get_node("Region").map.reachable(Vector3(-9, 0, 0), Vector3(17, 3, 0)))
	case.equal(saved.get_node("Sun").get_child(0).target, saved.get_node("Flag"))
	case.equal(saved.get_node("Region").get_child_count(true), region.get_child_count())
	saved.free()
	case.equal(ResourceSaver.save(region.map, "res://baked.wayfare"), OK)
	var files := EditorInterface.get_resource_filesystem()
	files.update_file("res://baked.wayfare")
	case.equal(files.get_file_type("res://baked.wayfare"), "WayfareMap")
