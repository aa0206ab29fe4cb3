## Runs the methods `test_*` of each script `*_test.gd`. An argument after `--` picks some by name.
extends SceneTree

const Case := preload("case.gd")
## No test takes this many frames, unless it waits for a signal that never comes.
const MAX_FRAMES := 20000

var frames := 0


func _physics_process(_delta: float) -> bool:
	frames += 1
	if frames > MAX_FRAMES:
		push_error("the test after the last one listed does not end")
		quit(1)
	return false


func _initialize() -> void:
	var errors := Case.Errors.new()
	OS.add_logger(errors)
	var wanted := "".join(OS.get_cmdline_user_args())
	var counts := {true: 0, false: 0}
	await physics_frame
	for file in DirAccess.get_files_at("res://tests"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		if not script.can_instantiate():
			counts[false] += 1
		for method in script.get_script_method_list():
			var title: String = "%s %s" % [file, method.name]
			if method.name.begins_with("test_") and (wanted.is_empty() or wanted in title):
				var has_passed := await _run(script, method.name, errors)
				counts[has_passed] += 1
				print("ok   " if has_passed else "FAIL ", title)
	print("%d passed, %d failed" % [counts[true], counts[false]])
	OS.remove_logger(errors)
	quit(0 if counts[true] > 0 and counts[false] == 0 else 1)


## A test fails if it prints any error or warning that it has not claimed.
func _run(script: GDScript, method: String, errors: Case.Errors) -> bool:
	var case: Case = script.new()
	case.errors = errors
	errors.messages.clear()
	frames = 0
	root.add_child(case)
	await case.call(method)
	await physics_frame
	case.free()
	return errors.messages.is_empty()
