## What every test can use. Its nodes are children of the test.
@tool
extends Node

var errors: Errors
var random := RandomNumberGenerator.new()


## Keeps every error and warning that Godot prints.
class Errors:
	extends Logger

	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + " " + rationale)


func _init() -> void:
	random.seed = 1


func check(holds: bool, context: Variant = "") -> void:
	if not holds:
		push_error("check failed: %s" % [context])


func equal(got: Variant, expected: Variant, context: Variant = "") -> void:
	if got != expected:
		push_error("%s is not %s; %s" % [got, expected, context])


func near(got: Variant, expected: Variant, tolerance: float, context: Variant = "") -> void:
	var gap: float = absf(got - expected) if got is float else got.distance_to(expected)
	if not gap <= tolerance:
		push_error("%s is not near %s; %s" % [got, expected, context])


## Claims the last error, which must have these words. The expected errors stay in the output.
func expect_error(words: String) -> void:
	var last: String = errors.messages.pop_back() if errors.messages else ""
	check(words in last, "expected an error with '%s', not '%s'" % [words, last])


func frames(count: int) -> void:
	for frame in count:
		await get_tree().physics_frame


## Waits until a condition holds, for at most some seconds of the game.
func until(condition: Callable, seconds: float = 30.0) -> void:
	for frame in seconds * Engine.physics_ticks_per_second:
		if condition.call():
			return
		await get_tree().physics_frame
	push_error("a condition did not come to hold in %s s" % seconds)


## Makes a node with some properties, as the child of another.
func make(node: Node, properties: Dictionary = {}, parent: Node = self) -> Variant:
	for property: String in properties:
		check(property in node, property)
		node.set(property, properties[property])
	parent.add_child(node)
	return node


## The agent of a new body at a position.
func make_agent(at: Variant, properties: Dictionary = {}, parent: Node = self) -> Variant:
	var body: Node = make(Node2D.new() if at is Vector2 else Node3D.new(), {"position": at}, parent)
	return make(WayfareAgent2D.new() if at is Vector2 else WayfareAgent3D.new(), properties, body)


## Sends an agent to a position, and checks that it gets there.
func walk(agent: Node, to: Variant, tolerance: float) -> void:
	agent.target_position = to
	await until(agent.is_navigation_finished)
	equal(agent.state, &"arrived", agent.reason)
	near(agent.get_parent().global_position, to, tolerance)
