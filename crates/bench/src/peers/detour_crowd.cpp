// Times DetourCrowd on a square floor. `crowds.rs` compiles this and writes its standard input:
//
//   SIDE AGENTS TICKS SECONDS
//   X Y X Y RADIUS SPEED         for each agent: its start and its goal
//
// It prints the total time of the ticks in microseconds, then the distance that the agents have come.
// The settings are those of Recast's demo, but for a collision query range of 2.

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <vector>

namespace {

using Point = std::array<float, 3>;

void require(bool condition, const char* message) {
    if (!condition) {
        std::fprintf(stderr, "%s\n", message);
        std::exit(1);
    }
}

void build_floor(dtNavMesh& mesh, unsigned short side) {
    const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, 0xffff, 0xffff, 0xffff, 0xffff};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams params{};
    params.verts = corners;
    params.vertCount = params.nvp = 4;
    params.polys = polygon;
    params.polyCount = 1;
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.bmax[0] = params.bmax[2] = side;
    params.bmax[1] = params.cs = params.ch = params.walkableHeight = params.walkableClimb = 1;
    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size), "Detour refused the floor");
    require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "Detour refused the tile");
}

Point add_agent(dtCrowd& crowd) {
    Point from{}, to{}, goal{};
    dtCrowdAgentParams params{};
    std::cin >> from[0] >> from[2] >> to[0] >> to[2] >> params.radius >> params.maxSpeed;
    params.height = params.collisionQueryRange = params.separationWeight = 2;
    params.maxAcceleration = 8;
    params.pathOptimizationRange = 30 * params.radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                         DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    dtPolyRef polygon = 0;
    crowd.getNavMeshQuery()->findNearestPoly(to.data(), crowd.getQueryExtents(), crowd.getFilter(0),
                                             &polygon, goal.data());
    require(crowd.requestMoveTarget(crowd.addAgent(from.data(), &params), polygon, goal.data()),
            "DetourCrowd refused an agent");
    return from;
}

}  // namespace

int main() {
    unsigned short side = 0;
    int agents = 0, ticks = 0;
    float seconds = 0;
    std::cin >> side >> agents >> ticks >> seconds;
    dtNavMesh mesh;
    build_floor(mesh, side);
    dtCrowd crowd;
    require(crowd.init(agents, 0.5f, &mesh), "DetourCrowd refused the mesh");
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = avoidance.adaptiveDepth = 3;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
    std::vector<Point> starts;
    for (int agent = 0; agent < agents; ++agent) starts.push_back(add_agent(crowd));

    const auto began = std::chrono::steady_clock::now();
    for (int tick = 0; tick < ticks; ++tick) crowd.update(seconds, nullptr);
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - began;

    double distance = 0;
    for (int agent = 0; agent < agents; ++agent) {
        const float* at = crowd.getAgent(agent)->npos;
        distance += std::hypot(at[0] - starts[agent][0], at[2] - starts[agent][2]);
    }
    std::printf("%f\n%f\n", time.count(), distance);
}
