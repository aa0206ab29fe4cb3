## Vehicles: routes, their verdicts, and the search in slices.
extends "case.gd"

const KERB := Vector3(2, 5, 0)
const BAY := Vector3(6, 1.5, 90)
const CAR := {"footprint": Vector2(2, 1), "reverse": true, "reversal_penalty": 10}


func street() -> WayfareMap:
	return WayfareMap.from_text(
		("#####..#####\n".repeat(3) + "............\n".repeat(4)).split("\n", false)
	)


func yard() -> WayfareMap:
	return WayfareMap.from_text((".".repeat(30) + "\n").repeat(30).split("\n", false))


func test_a_u_turn_is_half_a_circle() -> void:
	var route := yard().drive(Vector3(10, 10, 0), Vector3(10, 20, 180), 5)
	equal([route.is_found(), route.quality, route.path[-1]], [true, &"exact", Vector3(10, 20, 180)])
	near(route.length, 5 * PI, 1e-6)
	for pose in route.path:
		near(Vector2(pose.x, pose.y).distance_to(Vector2(10, 15)), 5.0, 1e-4)


func test_penalties_and_tolerances_count() -> void:
	var from := Vector3(10, 10, 0)
	var back := yard().drive(from, Vector3(8, 10, 0), 5, {"reverse": true, "reverse_penalty": 1.5})
	check(back.starts_in_reverse)
	near(back.cost, 3.0, 1e-6)
	var loose := {"within": 2, "within_degrees": 30}
	equal(yard().drive(from, Vector3(10, 11, 20), 5, loose).length, 0.0)


func test_a_car_backs_into_a_bay_in_any_slices() -> void:
	var whole := street().drive(KERB, BAY, 2, CAR)
	equal([whole.reversals.is_empty(), whole.path[-1]], [false, BAY])
	near(whole.cost, whole.length + 10 * whole.reversals.size(), 1e-6)
	var search := street().vehicle_search(KERB, BAY, 2, CAR)
	equal([search.step(1), search.get_route().status], [false, &"incomplete"])
	while not search.step(100):
		pass
	equal(search.get_route().path, whole.path)


func test_a_wide_vehicle_has_no_path() -> void:
	var corners := [Vector2(1, 1.5), Vector2(-1, 1.5), Vector2(-1, -1.5), Vector2(1, -1.5)]
	for footprint: Variant in [corners, PackedVector2Array(corners), Vector2i(2, 3)]:
		var route := street().drive(KERB, BAY, 2, {"footprint": footprint})
		equal([route.status, route.reason, route.length], [&"no_path", &"goal_blocked", INF])
		check("does not fit" in str(route))


func test_bad_input_is_an_error_that_says_what_is_wrong() -> void:
	var refused := street().drive(KERB, BAY, 2, {"footprint": Vector2(2, 0)})
	expect_error("footprint has no area")
	equal([refused.status, refused.reason], [&"error", &"invalid_option"])
	equal(street().drive(KERB, BAY, 2, {"footprint": [2, 1]}).status, &"error")
	expect_error("a Vector2 of a length and a width")
	equal(street().drive(KERB, BAY, 2, {"reverse": "yes"}).status, &"error")
	expect_error("true or false")
	equal(street().vehicle_search(Vector2(2, 5), BAY, 2), null)
	expect_error("is not a pose")
