## What the tests of tile maps share.
extends "case.gd"

## The tiles, by their characters: floor, a collider, solid by data, a cost of 4, and water.
const TILES := ".#s4w"


func make_tile_set(properties: Dictionary = {}) -> TileSet:
	var tile_set := TileSet.new()
	for property: String in properties:
		tile_set.set(property, properties[property])
	tile_set.add_physics_layer()
	for data: Array in [["solid", TYPE_BOOL], ["cost", TYPE_FLOAT], ["terrain_class", TYPE_STRING]]:
		var index := tile_set.get_custom_data_layers_count()
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(index, data[0])
		tile_set.set_custom_data_layer_type(index, data[1])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(80, 16, false, Image.FORMAT_L8))
	tile_set.add_source(atlas, 0)
	for column in TILES.length():
		atlas.create_tile(Vector2i(column, 0))
	var wall := tile_data(tile_set, "#")
	wall.add_collision_polygon(0)
	var square := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	wall.set_collision_polygon_points(0, 0, square)
	tile_data(tile_set, "s").set_custom_data("solid", true)
	tile_data(tile_set, "4").set_custom_data("cost", 4.0)
	tile_data(tile_set, "w").set_custom_data("terrain_class", "w")
	return tile_set


func tile_data(tile_set: TileSet, tile: String) -> TileData:
	return tile_set.get_source(0).get_tile_data(Vector2i(TILES.find(tile), 0), 0)


## A space erases the tile.
func put(layer: TileMapLayer, cell: Vector2i, tile: String) -> void:
	layer.set_cell(cell, -1 if tile == " " else 0, Vector2i(TILES.find(tile), 0))


func make_layer(rows: Array, parent: Node, first: Vector2i = Vector2i.ZERO) -> TileMapLayer:
	var layer: TileMapLayer = make(TileMapLayer.new(), {"tile_set": make_tile_set()}, parent)
	for y in rows.size():
		for x: int in rows[y].length():
			put(layer, first + Vector2i(x, y), rows[y][x])
	return layer


func make_region(rows: Array, properties: Dictionary = {}) -> WayfareRegion2D:
	var region: WayfareRegion2D = make(WayfareRegion2D.new(), properties)
	make_layer(rows, region)
	return region


## The centre of a tile of 16 pixels.
func centre(x: float, y: float) -> Vector2:
	return Vector2(x + 0.5, y + 0.5) * 16
