## A tower defence game. Build walls so that the raiders stay longer near the tower.
extends Node2D

const RAIDER := preload("raider.tscn")
const WALL := Vector2i(2, 0)
const TOWER_RANGE := 170.0
const SECONDS_TO_DEFEAT := 5.0

var defeated := 0
var lost := 0

@onready var region: WayfareRegion2D = $Region
@onready var walls: TileMapLayer = $Region/Walls


func _ready() -> void:
	$Timer.timeout.connect(_spawn)


func _physics_process(delta: float) -> void:
	for raider: Node2D in $Raiders.get_children():
		if raider.position.distance_to($Tower.position) < TOWER_RANGE:
			raider.modulate.a -= delta / SECONDS_TO_DEFEAT
		if raider.modulate.a <= 0:
			defeated += 1
			raider.queue_free()
	$Score.text = "Defeated %d, let through %d" % [defeated, lost]


func _draw() -> void:
	draw_circle($Tower.position, TOWER_RANGE, Color(1, 1, 0.6, 0.15))
	draw_circle($Tower.position, 14, Color.GOLD)
	draw_rect(Rect2($Keep.position - Vector2(14, 14), Vector2(28, 28)), Color.ROYAL_BLUE)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		toggle_wall(walls.local_to_map(walls.make_input_local(event).position))
	elif event.is_action_pressed("ui_accept"):
		region.debug_enabled = not region.debug_enabled
	elif event.is_action_pressed("ui_focus_next"):
		get_tree().change_scene_to_file("res://demo/crowd.tscn")


## A wall that would shut the raiders out is taken away again.
func toggle_wall(cell: Vector2i) -> void:
	if walls.get_cell_source_id(cell) >= 0:
		walls.erase_cell(cell)
		return
	walls.set_cell(cell, 0, WALL)
	region.sync()
	if not region.reachable($Gate.position, $Keep.position):
		walls.erase_cell(cell)


func _spawn() -> void:
	var raider: Node2D = RAIDER.instantiate()
	raider.position = $Gate.position
	$Raiders.add_child(raider)
	var agent: WayfareAgent2D = raider.get_node("Agent")
	agent.target = $Keep
	agent.target_reached.connect(_let_through.bind(raider))


func _let_through(raider: Node2D) -> void:
	lost += 1
	raider.queue_free()
