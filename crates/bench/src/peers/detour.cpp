// Times Detour on one flat mesh. `detour.rs` compiles this and writes its standard input:
//
//   VERTICES POLYGONS QUERIES
//   X Y                          for each vertex
//   N, then N VERTEX NEIGHBOUR   for each polygon, clockwise; -1 is no neighbour
//   X Y X Y                      for each query
//
// It prints the total time in microseconds, then each path's length, or -1 if it stops short.

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <vector>

namespace {

using Point = std::array<float, 3>;

constexpr int CORNERS = DT_VERTS_PER_POLYGON;
// The largest pool that Detour allows, and more than any path can need.
constexpr int MAX_NODES = 65535;
constexpr unsigned short NONE = 0xffff;

void require(bool condition, const char* message) {
    if (!condition) {
        std::fprintf(stderr, "%s\n", message);
        std::exit(1);
    }
}

std::vector<Point> read_points(int count) {
    std::vector<Point> points(count);
    for (Point& point : points) std::cin >> point[0] >> point[2];
    return points;
}

std::vector<unsigned short> read_polygons(int count) {
    std::vector<unsigned short> polygons(2 * CORNERS * count, NONE);
    for (int polygon = 0; polygon < count; ++polygon) {
        int corners = 0;
        std::cin >> corners;
        require(corners <= CORNERS, "a polygon has too many corners");
        for (int corner = 0; corner < corners; ++corner) {
            int vertex = 0, neighbour = 0;
            std::cin >> vertex >> neighbour;
            polygons[2 * CORNERS * polygon + corner] = vertex;
            polygons[2 * CORNERS * polygon + CORNERS + corner] = neighbour < 0 ? NONE : neighbour;
        }
    }
    return polygons;
}

// One tile with a bounding volume tree.
void build(dtNavMesh& mesh, const std::vector<Point>& vertices,
           const std::vector<unsigned short>& polygons) {
    dtNavMeshCreateParams params{};
    for (int axis = 0; axis < 3; ++axis) {
        auto [low, high] = std::minmax_element(
            vertices.begin(), vertices.end(),
            [axis](const Point& a, const Point& b) { return a[axis] < b[axis]; });
        params.bmin[axis] = (*low)[axis];
        params.bmax[axis] = (*high)[axis];
        params.cs = params.ch = std::max(params.cs, ((*high)[axis] - (*low)[axis]) / 60000);
    }
    std::vector<unsigned short> cells;
    for (const Point& vertex : vertices) {
        for (int axis = 0; axis < 3; ++axis) {
            cells.push_back(std::lround((vertex[axis] - params.bmin[axis]) / params.cs));
        }
    }
    params.vertCount = vertices.size();
    params.polyCount = polygons.size() / (2 * CORNERS);
    std::vector<unsigned short> flags(params.polyCount, 1);
    std::vector<unsigned char> areas(params.polyCount, 0);
    params.verts = cells.data();
    params.polys = polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.nvp = CORNERS;
    params.walkableHeight = params.walkableClimb = 1;
    params.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size), "Detour refused the mesh");
    require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "Detour refused the tile");
    // The builder takes 16-bit coordinates but the tile holds floats, so put the true ones back.
    float* stored = mesh.getTileAt(0, 0, 0)->verts;
    for (const Point& vertex : vertices) stored = std::copy(vertex.begin(), vertex.end(), stored);
}

class Finder {
public:
    explicit Finder(const dtNavMesh& mesh) {
        require(dtStatusSucceed(query.init(&mesh, MAX_NODES)), "Detour refused the node pool");
    }

    // The number of points in the path, or 0 if it stops short.
    int find(const Point& from, const Point& to) {
        const float reach[3] = {0.05f, 1, 0.05f};
        dtPolyRef first = 0, last = 0;
        Point start, goal;
        query.findNearestPoly(from.data(), reach, &filter, &first, start.data());
        query.findNearestPoly(to.data(), reach, &filter, &last, goal.data());
        int polygons = 0, count = 0;
        dtStatus status = query.findPath(first, last, start.data(), goal.data(), &filter,
                                         corridor.data(), &polygons, MAX_NODES);
        if (dtStatusFailed(status)) return 0;
        status |= query.findStraightPath(start.data(), goal.data(), corridor.data(), polygons,
                                         points.data(), nullptr, nullptr, &count, MAX_NODES);
        require(!dtStatusDetail(status, DT_OUT_OF_NODES | DT_BUFFER_TOO_SMALL), "out of room");
        return dtStatusFailed(status) || dtStatusDetail(status, DT_PARTIAL_RESULT) ? 0 : count;
    }

    double length(const Point& from, const Point& to) {
        const int count = find(from, to);
        double sum = count == 0 ? -1 : 0;
        for (int i = 3; i < 3 * count; i += 3) {
            sum += std::hypot(points[i] - points[i - 3], points[i + 2] - points[i - 1]);
        }
        return sum;
    }

private:
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(MAX_NODES);
    std::vector<float> points = std::vector<float>(3 * MAX_NODES);
};

}  // namespace

int main() {
    int vertex_count = 0, polygon_count = 0, query_count = 0;
    std::cin >> vertex_count >> polygon_count >> query_count;
    require(vertex_count < NONE && polygon_count < 0x8000, "the mesh is too large for one tile");
    const auto vertices = read_points(vertex_count);
    const auto polygons = read_polygons(polygon_count);
    const auto ends = read_points(2 * query_count);
    require(std::cin && vertex_count > 0, "the input ends early");

    dtNavMesh mesh;
    build(mesh, vertices, polygons);
    Finder finder(mesh);
    // Each query is asked once, as in `timing::ask_once`.
    std::vector<double> lengths(query_count);
    const auto began = std::chrono::steady_clock::now();
    for (int i = 0; i < query_count; ++i) lengths[i] = finder.length(ends[2 * i], ends[2 * i + 1]);
    const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - began;
    std::printf("%.3f\n", taken.count());
    for (const double length : lengths) std::printf("%.9g\n", length);
}
