// Times OMPL's RRT* for a rectangular vehicle on a grid. `ompl.rs` compiles this and writes its standard input:
//
//   WIDTH HEIGHT RADIUS LENGTH BREADTH SECONDS TRIPS
//   a row of 0 and 1                     for each row; 1 is a wall
//   X Y DEGREES X Y DEGREES ENOUGH       for each trip; it ends once a path is no longer than ENOUGH
//
// For each trip it prints the seconds taken, and the length of the best path, or -1 if there is none.

#include <ompl/base/objectives/PathLengthOptimizationObjective.h>
#include <ompl/base/spaces/ReedsSheppStateSpace.h>
#include <ompl/geometric/SimpleSetup.h>
#include <ompl/geometric/planners/rrt/RRTstar.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <string>
#include <vector>

namespace ob = ompl::base;
namespace og = ompl::geometric;

namespace {

// The cells between the poses at which a motion is checked.
constexpr double kStep = 5;

struct Map {
    int width = 0, height = 0;
    // The king's moves from each cell to a wall or the edge, which is never more than the distance.
    std::vector<int> room;

    int at(int x, int y) const { return x < 0 || y < 0 || x >= width || y >= height ? 0 : room[y * width + x]; }

    void measure() {
        for (int step : {1, -1}) {
            for (int nth = 0; nth < width * height; nth++) {
                int cell = step > 0 ? nth : width * height - 1 - nth, x = cell % width, y = cell / width;
                int least = std::min({at(x - step, y), at(x - 1, y - step), at(x, y - step), at(x + 1, y - step)});
                room[cell] = std::min(room[cell], least + 1);
            }
        }
    }

    // Walks round the outline, in strides as long as the room allows.
    bool fits(double x, double y, double yaw, double length, double breadth) const {
        if (at(int(x), int(y)) > std::hypot(length, breadth) / 2 + 1) return true;
        double cos = std::cos(yaw), sin = std::sin(yaw);
        for (int side = 0; side < 4; side++, std::swap(length, breadth), std::swap(cos, sin), cos = -cos) {
            for (double along = -length / 2; along < length / 2;) {
                double px = x + along * cos - breadth / 2 * sin, py = y + along * sin + breadth / 2 * cos;
                int free = at(int(std::floor(px)), int(std::floor(py)));
                if (free == 0) return false;
                along += std::max(1, free - 1);
            }
        }
        return true;
    }
};

}  // namespace

int main() {
    ompl::msg::noOutputHandler();
    ompl::RNG::setSeed(1);
    Map map;
    double radius = 0, length = 0, breadth = 0, seconds = 0;
    int trips = 0;
    std::cin >> map.width >> map.height >> radius >> length >> breadth >> seconds >> trips;
    for (int y = 0; y < map.height; y++) {
        std::string row;
        std::cin >> row;
        for (char cell : row) map.room.push_back(cell == '1' ? 0 : map.width);
    }
    map.measure();

    for (int trip = 0; trip < trips; trip++) {
        auto space = std::make_shared<ob::ReedsSheppStateSpace>(radius);
        ob::RealVectorBounds bounds(2);
        bounds.setLow(0);
        bounds.high = {double(map.width), double(map.height)};
        space->setBounds(bounds);
        og::SimpleSetup setup(space);
        setup.setStateValidityChecker([&](const ob::State* state) {
            const auto* pose = state->as<ob::SE2StateSpace::StateType>();
            return map.fits(pose->getX(), pose->getY(), pose->getYaw(), length, breadth);
        });
        const auto& info = setup.getSpaceInformation();
        info->setStateValidityCheckingResolution(kStep / space->getMaximumExtent());
        info->setMotionValidator(std::make_shared<ob::ReedsSheppMotionValidator>(info));

        ob::ScopedState<> from(space), to(space);
        for (auto* end : {&from, &to}) {
            std::cin >> (*end)[0] >> (*end)[1] >> (*end)[2];
            (*end)[2] *= M_PI / 180;
            end->enforceBounds();
        }
        double enough = 0;
        std::cin >> enough;
        auto objective = std::make_shared<ob::PathLengthOptimizationObjective>(info);
        objective->setCostThreshold(ob::Cost(enough));
        setup.setStartAndGoalStates(from, to);
        setup.setOptimizationObjective(objective);
        setup.setPlanner(std::make_shared<og::RRTstar>(info));
        setup.setup();

        auto began = std::chrono::steady_clock::now();
        setup.solve(seconds);
        std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
        std::cout << took.count() << "\n" << (setup.haveExactSolutionPath() ? setup.getSolutionPath().length() : -1) << "\n";
    }
}
