## A crowd in a level that changes.
extends Node3D

const WALKER := preload("walker.tscn")
const COLUMNS := 10
const ROWS := 15

var agents: Array[WayfareAgent3D] = []

@onready var region: WayfareRegion3D = $Region
@onready var camera: Camera3D = $Camera


func _ready() -> void:
	for index in COLUMNS * ROWS:
		var walker: Node3D = WALKER.instantiate()
		walker.position = Vector3(index % COLUMNS - 20, 0.9, index / COLUMNS - 7)
		add_child(walker)
		agents.append(walker.get_node("Agent"))
	region.order(agents, $Flag.position)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		_order_to_pixel(event.position)
	elif event.is_action_pressed("ui_accept"):
		region.debug_enabled = not region.debug_enabled
	elif event.is_action_pressed("ui_focus_next"):
		get_tree().change_scene_to_file("res://demo/tiles.tscn")
	elif event is InputEventKey and event.pressed and event.keycode == KEY_G:
		toggle_gate()
	elif event is InputEventKey and event.pressed and event.keycode == KEY_B:
		break_wall()


## The gate is an obstacle, so it needs no rebake.
func toggle_gate() -> void:
	$Gate.enabled = not $Gate.enabled
	$Gate.visible = $Gate.enabled


## The region notices that the wall is gone, and rebakes the tiles around it.
func break_wall() -> void:
	if region.has_node("WeakWall"):
		region.get_node("WeakWall").queue_free()


func _order_to_pixel(pixel: Vector2) -> void:
	var from := camera.project_ray_origin(pixel)
	var ray := PhysicsRayQueryParameters3D.create(
		from, from + camera.project_ray_normal(pixel) * 200
	)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	if hit:
		$Flag.position = hit.position
		region.order(agents, hit.position)
