## Runs the script of bindings/conformance.
extends SceneTree

var work := int(OS.get_cmdline_user_args()[0])
var threads := int(OS.get_cmdline_user_args()[1])
var map: WayfareMap
## Why the map could not be opened.
var failure := ""
var obstacles: Array[int] = []
var options := {}


func _initialize() -> void:
	var input := PackedByteArray()
	var more := OS.read_buffer_from_stdin(1 << 16)
	while not more.is_empty():
		input += more
		more = OS.read_buffer_from_stdin(1 << 16)
	for line in input.get_string_from_utf8().split("\n", false):
		_obey(line.split("\t"))
	quit()


func _obey(words: PackedStringArray) -> void:
	match words[0]:
		"open":
			map = WayfareMap.open(words[1])
			failure = "" if map else _last_error()
			obstacles.clear()
		"prepare":
			map.prepare()
			map = WayfareMap.read(map.data)
		"option":
			options[words[1]] = words[2]
		"cost":
			options.cost = options.get("cost", []) + ["%s=%s" % [words[1], words[2]]]
		_:
			var points := Array(words.slice(2)).map(_point)
			print(failure if failure else _step(words[0], words[1], points))
			options = {}


func _point(word: String) -> Variant:
	if word.begins_with("@"):
		return word.substr(1)
	var numbers := PackedFloat64Array(Array(word.split(",")).map(_number))
	return int(numbers[0]) if map and map.get_kind() == &"graph" else numbers


## Godot can misread the last bits of a long decimal, but it prints them right. So this takes the
## nearby float whose first 18 digits are closest to the text's.
func _number(text: String) -> float:
	var digits := text.replace(".", "").lstrip("-0")
	if digits.length() < 15 or "e" in text:
		return float(text)
	var padding := 18 - digits.length()
	var format := "%%.%df" % (text.get_slice(".", 1).length() + padding)
	var error := func(number: float) -> int:
		return absi(
			int((format % number).replace(".", "").lstrip("-0")) - int(digits.rpad(18, "0"))
		)
	var best := float(text)
	var bits := PackedFloat64Array([best]).to_byte_array().decode_s64(0)
	for nearby in range(bits - 4, bits + 5):
		var number := PackedInt64Array([nearby]).to_byte_array().decode_double(0)
		if error.call(number) < error.call(best):
			best = number
	return best


func _last_error() -> String:
	return "error\t" + WayfareMap.get_last_error().reason


func _step(verb: String, value: String, points: Array) -> String:
	match verb:
		"path":
			return _line(_path(points[0], points.slice(1)))
		"paths":
			return "\n".join(_paths(points).map(_line))
		"reachable":
			# A path tells an error from a goal that cannot be reached.
			if map.path(points[0], points.slice(1), options).status == &"error":
				return _last_error()
			return "done\t%s" % map.reachable(points[0], points.slice(1), options)
		"crowd":
			return _crowd(value.split_floats(","), points)
	return "edited" if _edit(verb, value, points) == OK else _last_error()


func _edit(verb: String, value: String, points: Array) -> int:
	var code: int = FAILED
	match verb:
		"set":
			code = map.set_cells(points, value)
		"fill":
			code = map.fill(points[0], points[1], value)
		"link":
			var link := value.split(",")
			code = map.link(points[0], points[1], float(link[0]), link[1], link[2], link[3] == "2")
		"remove_link":
			code = map.remove_link(value)
		"unlink":
			code = map.unlink(points[0], points[1])
		"obstacle":
			obstacles.append(map.add_obstacle(points))
			code = OK if obstacles[-1] >= 0 else FAILED
		"remove":
			code = map.remove_obstacle(obstacles[int(value)])
	return code


## Null if the search was refused.
func _path(from: Variant, goals: Array) -> WayfareAnswer:
	if work == 0:
		return map.path(from, goals, options)
	var search := map.search(from, goals, options)
	while search and not search.step(work):
		pass
	return search.get_answer() if search else null


func _paths(ends: Array) -> Array:
	if work == 0:
		return map.paths(ends, options, threads)
	var answer := func(at: int) -> WayfareAnswer: return _path(ends[at], [ends[at + 1]])
	return range(0, ends.size(), 2).map(answer)


func _line(answer: WayfareAnswer) -> String:
	if not answer or answer.status == &"error":
		return _last_error()
	var words := [answer.status, answer.reason, answer.quality, String.num_scientific(answer.cost)]
	words += _points(answer.get_coordinates(), 3)
	for link in answer.links:
		words.append("link:%d:%s" % [link.index, link.id])
	return "\t".join(words)


func _points(numbers: PackedFloat64Array, dimensions: int) -> Array:
	var spelled := Array(numbers).map(func(at: float) -> String: return String.num_scientific(at))
	var point := func(at: int) -> String: return ",".join(spelled.slice(at, at + dimensions))
	return range(0, numbers.size(), dimensions).map(point)


func _crowd(settings: PackedFloat64Array, ends: Array) -> String:
	var crowd := map.crowd()
	for at in range(0, ends.size(), 2):
		crowd.set_goal(crowd.add(ends[at], {"radius": settings[1]}), ends[at + 1])
	for tick in int(settings[0]):
		if tick == settings[0] / 2:
			crowd = map.crowd(crowd.save())
		crowd.set_threads(threads)
		crowd.tick(1.0 / 32)
	var positions := _points(crowd.get_coordinates(), ends[0].size())
	return "\t".join(["ticked", "", "", crowd.get_time()] + positions)
