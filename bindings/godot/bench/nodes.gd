## What a physics frame costs with a large tile map, and with many agent nodes.
extends "bench.gd"

const FRAMES := 300


func run() -> void:
	head(["Scene", "Mean µs a frame", "Longest frame µs"])
	var tiles: Node = load("res://tests/tiles.gd").new()
	add_child(tiles)
	var rows := []
	rows.resize(256)
	rows.fill(".".repeat(256))
	tiles.make_region(rows)
	await _time("256x256 tiles")
	for index in 1000:
		var at := Vector2(index % 40, index / 40) * 24 + Vector2(50, 50)
		tiles.make_agent(at, {"target_position": at + Vector2(3000, 2000)})
	await _time("And 1,000 walking agents")


func _time(title: String) -> void:
	for frame in 10:
		await get_tree().physics_frame
	var micros: Array[int] = []
	for frame in FRAMES:
		var began := Time.get_ticks_usec()
		await get_tree().physics_frame
		micros.append(Time.get_ticks_usec() - began)
	var total: int = micros.reduce(func(a: int, b: int) -> int: return a + b)
	row([title, total / FRAMES, micros.max()])
