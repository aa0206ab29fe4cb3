// Times Recast on one level, in tiles and on one thread, and Detour on the mesh. `recast.rs` compiles
// this and writes its standard input:
//
//   RADIUS HEIGHT CLIMB SLOPE CELL_SIZE CELL_HEIGHT TILE_CELLS
//   TRIANGLES FIRST END   the triangles from FIRST up to END are the wall to remove
//   AREA, then 3 X Y Z    for each triangle; areas count from 1
//   AREAS, then each COST
//   QUERIES, then X Y Z X Y Z for each
//
// It prints the milliseconds of the bake, the count of polygons, the count of tiles that the wall
// touches, and the milliseconds to rebuild them. Then come the microseconds of all the queries, and
// what each path costs, or -1 if it stops short. The settings that are not given are RecastDemo's.

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <set>
#include <vector>

namespace {

// The bits of a polygon reference that Detour shares between the tile and the polygon.
constexpr int REFERENCE_BITS = 22;

void require(bool condition, const char* message) {
    if (!condition) {
        std::fprintf(stderr, "%s\n", message);
        std::exit(1);
    }
}

template <typename T>
std::unique_ptr<T, void (*)(T*)> owned(T* pointer, void (*release)(T*)) {
    require(pointer != nullptr, "out of memory");
    return {pointer, release};
}

// The best time of a job, repeated by the rule of `best_micros` in `timing.rs`.
template <typename Job>
double best_millis(Job job) {
    using Clock = std::chrono::steady_clock;
    const auto since = [](Clock::time_point start) {
        return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    };
    const auto began = Clock::now();
    double best = INFINITY;
    for (int runs = 0; since(began) < (runs < 3 ? 3000 : 300); ++runs) {
        const auto start = Clock::now();
        job();
        best = std::min(best, since(start));
    }
    return best;
}

struct Level {
    float radius, height, climb;
    // The settings of a tile, with the bounds of the whole level.
    rcConfig config{};
    std::vector<float> corners;
    std::vector<int> areas;
    int wall_first, wall_end;

    int triangles() const { return static_cast<int>(corners.size() / 9); }
};

Level read_level() {
    Level level;
    rcConfig& config = level.config;
    int triangles = 0;
    std::cin >> level.radius >> level.height >> level.climb >> config.walkableSlopeAngle;
    std::cin >> config.cs >> config.ch >> config.tileSize;
    std::cin >> triangles >> level.wall_first >> level.wall_end;
    level.corners.resize(9 * triangles);
    level.areas.resize(triangles);
    for (int triangle = 0; triangle < triangles; ++triangle) {
        std::cin >> level.areas[triangle];
        for (int number = 0; number < 9; ++number) std::cin >> level.corners[9 * triangle + number];
    }
    require(std::cin && triangles > 0, "the input is cut short");

    // A length that is a whole number of cells must not gain or lose one by rounding.
    constexpr float ROUNDING = 1e-4f;
    config.walkableHeight = static_cast<int>(std::ceil(level.height / config.ch - ROUNDING));
    config.walkableClimb = static_cast<int>(std::floor(level.climb / config.ch + ROUNDING));
    config.walkableRadius = static_cast<int>(std::ceil(level.radius / config.cs - ROUNDING));
    config.borderSize = config.walkableRadius + 3;
    config.width = config.height = config.tileSize + 2 * config.borderSize;
    config.maxEdgeLen = static_cast<int>(12 / config.cs);
    config.maxSimplificationError = 1.3f;
    config.minRegionArea = 8 * 8;
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    rcCalcBounds(level.corners.data(), 3 * triangles, config.bmin, config.bmax);
    return level;
}

class TiledMesh {
public:
    // Sorts the triangles into tiles, and builds every tile.
    explicit TiledMesh(const Level& level) : level(level) {
        const rcConfig& config = level.config;
        rcCalcGridSize(config.bmin, config.bmax, side(), &columns, &rows);
        ++columns, ++rows;
        tiles.resize(columns * rows);
        for (int triangle = 0; triangle < level.triangles(); ++triangle) {
            for_each_tile(triangle, [&](int tile) { tiles[tile].push_back(triangle); });
        }
        dtNavMeshParams params{};
        rcVcopy(params.orig, config.bmin);
        params.tileWidth = params.tileHeight = side();
        const int tile_bits = static_cast<int>(std::ceil(std::log2(tiles.size())));
        params.maxTiles = 1 << tile_bits;
        params.maxPolys = 1 << (REFERENCE_BITS - tile_bits);
        require(dtStatusSucceed(mesh->init(&params)), "too many tiles");
        for (int tile = 0; tile < columns * rows; ++tile) build(tile);
    }

    const dtNavMesh& view() const { return *mesh; }

    int polygons() const {
        int count = 0;
        for (int index = 0; index < view().getMaxTiles(); ++index) {
            if (const dtMeshHeader* header = view().getTile(index)->header) count += header->polyCount;
        }
        return count;
    }

    // Rebuilds the tiles that the wall touches without it, and returns their count.
    int remove_wall() {
        std::set<int> touched;
        for (int triangle = level.wall_first; triangle < level.wall_end; ++triangle) {
            for_each_tile(triangle, [&](int tile) { touched.insert(tile); });
        }
        const auto is_wall = [&](int it) { return level.wall_first <= it && it < level.wall_end; };
        for (int tile : touched) {
            std::vector<int>& own = tiles[tile];
            own.erase(std::remove_if(own.begin(), own.end(), is_wall), own.end());
            mesh->removeTile(mesh->getTileRefAt(tile % columns, tile / columns, 0), nullptr, nullptr);
            build(tile);
        }
        return static_cast<int>(touched.size());
    }

private:
    float side() const { return level.config.tileSize * level.config.cs; }
    float border() const { return level.config.borderSize * level.config.cs; }

    // Visits the tiles that the box of a triangle meets, counting their borders.
    template <typename Visit>
    void for_each_tile(int triangle, Visit visit) const {
        float low[3], high[3];
        rcCalcBounds(&level.corners[9 * triangle], 3, low, high);
        const auto index = [&](float at, int axis, int count) {
            return std::clamp(static_cast<int>((at - level.config.bmin[axis]) / side()), 0, count - 1);
        };
        const int left = index(low[0] - border(), 0, columns), right = index(high[0] + border(), 0, columns);
        const int near = index(low[2] - border(), 2, rows), far = index(high[2] + border(), 2, rows);
        for (int z = near; z <= far; ++z) {
            for (int x = left; x <= right; ++x) visit(z * columns + x);
        }
    }

    void build(int tile) {
        if (tiles[tile].empty()) return;
        const int x = tile % columns, z = tile / columns;
        rcConfig config = level.config;
        config.bmin[0] += x * side() - border();
        config.bmin[2] += z * side() - border();
        config.bmax[0] = config.bmin[0] + side() + 2 * border();
        config.bmax[2] = config.bmin[2] + side() + 2 * border();

        const auto cells = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        voxelise(tiles[tile], config, *cells);
        const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
        require(rcErodeWalkableArea(&context, config.walkableRadius, *cells) &&
                    rcBuildDistanceField(&context, *cells) &&
                    rcBuildRegions(&context, *cells, config.borderSize, config.minRegionArea,
                                   config.mergeRegionArea) &&
                    rcBuildContours(&context, *cells, config.maxSimplificationError,
                                    config.maxEdgeLen, *contours),
                "cannot trace a tile");
        if (contours->nconts == 0) return;
        const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
        const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        require(rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons) &&
                    rcBuildPolyMeshDetail(&context, *polygons, *cells, config.detailSampleDist,
                                          config.detailSampleMaxError, *detail),
                "cannot make the polygons of a tile");
        if (polygons->npolys > 0) add(x, z, *polygons, *detail);
    }

    void voxelise(const std::vector<int>& triangles, const rcConfig& config, rcCompactHeightfield& cells) {
        std::vector<int> indexes;
        for (int it : triangles) indexes.insert(indexes.end(), {3 * it, 3 * it + 1, 3 * it + 2});
        const int count = static_cast<int>(triangles.size()), vertices = 3 * level.triangles();
        std::vector<unsigned char> areas(count);
        rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, level.corners.data(), vertices,
                                indexes.data(), count, areas.data());
        for (int it = 0; it < count; ++it) areas[it] = areas[it] ? level.areas[triangles[it]] : 0;
        const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
        require(rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin,
                                    config.bmax, config.cs, config.ch) &&
                    rcRasterizeTriangles(&context, level.corners.data(), vertices, indexes.data(),
                                         areas.data(), count, *solid, config.walkableClimb),
                "cannot rasterise a tile");
        rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
        rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
        rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
        require(rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid, cells),
                "cannot compact a tile");
    }

    void add(int x, int z, const rcPolyMesh& polygons, const rcPolyMeshDetail& detail) {
        std::fill_n(polygons.flags, polygons.npolys, 1);
        dtNavMeshCreateParams params{};
        params.verts = polygons.verts;
        params.vertCount = polygons.nverts;
        params.polys = polygons.polys;
        params.polyAreas = polygons.areas;
        params.polyFlags = polygons.flags;
        params.polyCount = polygons.npolys;
        params.nvp = polygons.nvp;
        params.detailMeshes = detail.meshes;
        params.detailVerts = detail.verts;
        params.detailVertsCount = detail.nverts;
        params.detailTris = detail.tris;
        params.detailTriCount = detail.ntris;
        params.walkableHeight = level.height;
        params.walkableRadius = level.radius;
        params.walkableClimb = level.climb;
        params.tileX = x;
        params.tileY = z;
        rcVcopy(params.bmin, polygons.bmin);
        rcVcopy(params.bmax, polygons.bmax);
        params.cs = polygons.cs;
        params.ch = polygons.ch;
        params.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        require(dtCreateNavMeshData(&params, &data, &size) &&
                    dtStatusSucceed(mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
                "Detour refuses a tile");
    }

    const Level& level;
    rcContext context{false};
    int columns = 0, rows = 0;
    // The triangles of each tile, row by row.
    std::vector<std::vector<int>> tiles;
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh = owned(dtAllocNavMesh(), dtFreeNavMesh);
};

// Reads the costs and the queries, and asks each once, as `timing::ask_once` does.
class Finder {
public:
    explicit Finder(const dtNavMesh& mesh) : mesh(mesh) {
        int count = 0;
        std::cin >> count;
        for (int area = 1; area <= count; ++area) {
            float cost = 0;
            std::cin >> cost;
            filter.setAreaCost(area, cost);
        }
        std::cin >> count;
        ends.resize(6 * count);
        for (float& number : ends) std::cin >> number;
        require(std::cin && dtStatusSucceed(query.init(&mesh, MAX_NODES)), "the queries are cut short");
    }

    void report() {
        const auto began = std::chrono::steady_clock::now();
        for (size_t at = 0; at < ends.size(); at += 6) find(&ends[at], 0);
        std::printf("%f\n", std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count());
        for (size_t at = 0; at < ends.size(); at += 6) std::printf("%f\n", cost(&ends[at]));
    }

private:
    static constexpr int MAX_NODES = 65535;

    // The number of points in the path, or 0 if it stops short.
    int find(const float* from_and_to, int options) {
        const float reach[3] = {1, 2, 1};
        dtPolyRef first = 0, last = 0;
        float start[3], goal[3];
        query.findNearestPoly(from_and_to, reach, &filter, &first, start);
        query.findNearestPoly(from_and_to + 3, reach, &filter, &last, goal);
        int polygons = 0, count = 0;
        dtStatus status = query.findPath(first, last, start, goal, &filter, corridor.data(), &polygons, MAX_NODES);
        if (dtStatusFailed(status) || dtStatusDetail(status, DT_PARTIAL_RESULT)) return 0;
        query.findStraightPath(start, goal, corridor.data(), polygons, points.data(), nullptr, entered.data(),
                               &count, MAX_NODES, options);
        return count;
    }

    // The path's length in 3D times the cost of each area, on Detour's own mesh.
    double cost(const float* from_and_to) {
        const int count = find(from_and_to, DT_STRAIGHTPATH_ALL_CROSSINGS);
        double sum = count == 0 ? -1 : 0;
        for (int at = 0; at + 1 < count; ++at) {
            unsigned char area = 0;
            mesh.getPolyArea(entered[at], &area);
            sum += filter.getAreaCost(area) * rcVdist(&points[3 * at], &points[3 * at + 3]);
        }
        return sum;
    }

    const dtNavMesh& mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<float> ends, points = std::vector<float>(3 * MAX_NODES);
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(MAX_NODES), entered = corridor;
};

}  // namespace

int main() {
    std::ios::sync_with_stdio(false);
    const Level level = read_level();
    std::unique_ptr<TiledMesh> mesh;
    const double bake = best_millis([&] { mesh = std::make_unique<TiledMesh>(level); });
    const int polygons = mesh->polygons();
    int tiles = 0;
    const double rebuild = best_millis([&] { tiles = mesh->remove_wall(); });
    std::printf("%f\n%d\n%d\n%f\n", bake, polygons, tiles, rebuild);
    Finder(mesh->view()).report();
}
