// Tests baking, and the edits and questions of a navmesh, through the C++ header and so through the C functions.

#include <array>
#include <cstdio>
#include <fstream>
#include <wayfare.hpp>

#include "expect.h"

using namespace wayfare;

namespace {

// A yard of 12 by 4, in three tiles.
constexpr std::array<double, 12> corners{0, 0, 0, 0, 0, 4, 12, 0, 4, 12, 0, 0};
constexpr std::array<std::uint32_t, 6> halves{0, 1, 2, 0, 2, 3};
constexpr const char* settings = "radius=0.5\ncell_size=0.25\ntile_size=4\nlive";
constexpr Point west{1, 0, 2}, east{11, 0, 2};

Map yard() { return Map::bake_triangles({corners, halves}, settings).value(); }

bool says(const Error& error, const char* words) { return error.message.find(words) != std::string::npos; }

std::vector<Point> strip(double y) { return {{5, y, -1}, {6, y, -1}, {6, y, 5}, {5, y, 5}}; }

void files_are_baked(const std::string& file) {
    const char* model = "v 0 0 3\nv 9 0 3\nv 9 9 3\nv 0 9 3\no pond\nusemtl Water\nf 1 2 3 4\n";
    std::ofstream(file) << model;
    Map pond = Map::bake(file.c_str(), "up=z\narea=Water=w\nlive").value();
    EXPECT(std::remove(file.c_str()) == 0 && pond.height({4, 4, 4}).value() == 3 && pond.polygons()->areas[0] == 'w');
    EXPECT(pond.remove_geometry("pond") && pond.rebake() && !pond.closest({4, 4, 4}).value());
    EXPECT(says(Map::bake_bytes(model, "pond.obj").error(), "up z"));
    EXPECT(says(Map::bake_bytes(model, "pond.obj", "up=z").value().rebake().error(), "live"));
    EXPECT(says(Map::bake_triangles({corners, {0, 1, 4}}).error(), "no vertex 4"));
    const Cancel flag;
    flag.raise();
    EXPECT(Map::bake_triangles({corners, halves}, nullptr, flag).error().code == Code::Cancelled);
}

void a_rebake_changes_the_mesh_with_its_last_slice() {
    Map map = yard();
    const Map before = map.copy().value();
    EXPECT(map.set_box("wall", {3.5, 0, -1}, {4.5, 3, 5}) && map.rebake(1).value() > 0);
    EXPECT(map.path(west, east)->cost == 10);
    while (map.rebake(1).value() > 0) EXPECT(map.version().value() == 0);
    EXPECT(!map.path(west, east)->found() && map.changed().value() > 0 && before.path(west, east)->found());

    Map saved = Map::read(map.save().value()).value();
    EXPECT(saved.remove_geometry("wall") && saved.set_geometry("level", {corners, halves, "2"}));
    EXPECT(saved.rebake().value() == 0 && saved.path(west, east)->cost == 20);
}

void obstacles_have_a_height() {
    Map map = yard();
    EXPECT(map.add_obstacle(strip(-3), 0, 1) && map.changed().value() == 0);
    EXPECT(map.add_obstacle(strip(-3), 0, 4) && !map.path(west, east)->found());
}

void tiles_come_and_go() {
    Map map = yard();
    const Map middle = map.tile({1, 0}).value();
    EXPECT(map.remove_tile({1, 0}) && !map.path(west, east)->found());
    const std::vector<Tile> left = map.tiles().value();
    EXPECT(left.size() == 2 && left[1].column == 2 && left[1].row == 0);
    EXPECT(map.add_tiles(middle) && map.add_tiles(map) && map.path(west, east)->cost == 10);
    const Polygons polygons = middle.polygons().value();
    EXPECT(polygons.sizes == std::vector<std::uint32_t>{4} && polygons.vertices.size() == 4);
    EXPECT(polygons.neighbours == std::vector<std::int32_t>(4, -1));
}

void questions_honour_blocked_paint() {
    Map map = yard();
    const std::uint64_t fire = map.paint(strip(0), "f").value();
    const Options wary = Options().cost("f", INFINITY);
    EXPECT(map.raycast(west, east)->arrives && !map.raycast(west, east)->wall);
    const Ray ray = map.raycast(west, east, wary).value();
    EXPECT(!ray.arrives && ray.point == Point(5, 0, 2) && ray.wall && ray.wall->second.x == 5);
    EXPECT(map.slide(west, {11, 0, 3}, wary).value() == Point(5, 0, 3));
    EXPECT(map.closest({5.25, 1, 2}, wary).value() == Point(5, 0, 2));
    EXPECT(map.height({5.5, 1, 2}).value() == 0 && !map.height({5.5, 1, 2}, wary).value());
    for (std::uint64_t seed = 0; seed < 20; seed++) EXPECT(map.random_point(west, seed, wary)->x <= 5);
    EXPECT(map.random_point(west, 1).value() != map.random_point(west, 2).value());
    EXPECT(map.remove_paint(fire) && map.raycast(west, east, wary)->arrives);
    EXPECT(says(Map::read("..").value().slide({0, 0}, {1, 0}).error(), "needs a navmesh"));
}

}  // namespace

int main(int /*count*/, char** arguments) {
    files_are_baked(std::string(arguments[0]) + ".obj");
    a_rebake_changes_the_mesh_with_its_last_slice();
    obstacles_have_a_height();
    tiles_come_and_go();
    questions_honour_blocked_paint();
}
