// Tests fleets, through the C++ header and so through the C functions.

#include <algorithm>
#include <wayfare.hpp>

#include "expect.h"

using namespace wayfare;

namespace {

using Places = std::vector<Point>;

constexpr const char* aisle = ".....\n##.##";
constexpr Point west{0, 0}, east{4, 0}, bay{2, 1};

bool says(const Error& error, const char* words) { return error.message.find(words) != std::string::npos; }

bool visits(const FleetPlan& plan, Point place) {
    const auto has_place = [=](const Places& path) { return std::find(path.begin(), path.end(), place) != path.end(); };
    return std::any_of(plan.paths.begin(), plan.paths.end(), has_place);
}

Places places(const Fleet& fleet) {
    const auto agents = fleet.agents().value();
    return {agents.at(0).position, agents.at(1).position};
}

// Takes a step, checks that the two agents neither meet nor swap places, and returns the number that arrive.
std::size_t step_safely(Fleet& fleet) {
    const Places before = places(fleet);
    const std::size_t arrived = fleet.step()->size();
    const Places after = places(fleet);
    EXPECT(after[0] != after[1] && (after[0] != before[1] || after[1] != before[0]));
    return arrived;
}

void two_agents_use_the_passing_bay() {
    const Map map = Map::read(aisle).value();
    const FleetPlan plan = map.plan_fleet({west, east}, {east, west}).value();
    EXPECT(plan.found() && plan.quality == Quality::Exact && plan.cost == 11 && plan.makespan == 6);
    EXPECT(plan.lower_bound == 11 && plan.bound == 1 && plan.work > 0 && plan.verdict.find("cost 11") != std::string::npos);
    EXPECT(plan.paths[0].front() == west && plan.paths[1].back() == west && visits(plan, bay));
    EXPECT(map.plan_fleet({west}, {bay}, Options().moves(8).corners("always"))->cost == 2);

    const Map star = Map::from_edges({0, 3, 1, 3, 2, 3}).value();
    const FleetPlan swap = star.plan_fleet({Point::node(0), Point::node(1)}, {Point::node(1), Point::node(0)}).value();
    EXPECT(swap.cost == 7 && visits(swap, Point::node(2)));
}

void plans_and_errors_name_the_agents() {
    const Map map = Map::read(".....\n#####\n.....").value();
    const FleetPlan plan = map.plan_fleet({{0, 2}, west, east}, {{4, 2}, east, west}).value();
    EXPECT(plan.status == Status::NoPath && std::isnan(plan.cost) && plan.paths.empty());
    EXPECT(plan.blocked_agents == std::vector<std::uint32_t>({1, 2}));
    EXPECT(says(map.fleet()->follow(plan.paths).error(), "no paths to follow"));
    EXPECT(says(map.plan_fleet({west, east}, {west, west}).error(), "agents 0 and 1 have the same goal"));
    EXPECT(says(map.plan_fleet({west, bay}, {west, east}).error(), "start of agent 1"));
    EXPECT(says(map.plan_fleet({west, east}, {west}).error(), "2 starts and 1 goals"));
    EXPECT(says(map.plan_fleet({west}, {east}, Options().weight(-1)).error(), "weight"));
}

void budgets_end_the_planning() {
    // So many agents that no plan is soon proven to be the cheapest.
    const Map map = Map::from_chars(std::string(36, '.'), 6, 6).value();
    Places starts, goals;
    for (int nth = 0; nth < 24; nth++) {
        starts.emplace_back(nth % 6, nth / 6);
        goals.emplace_back(5 - nth % 6, 5 - nth / 6);
    }
    FleetPlanner planner = map.fleet_planner(starts, goals).value();
    EXPECT(!planner.cost().value() && planner.run(0) && planner.plan()->status == Status::Incomplete);
    EXPECT(says(planner.set_effort(-1).error(), "effort") && says(planner.set_threads(0).error(), "threads"));
    EXPECT(planner.set_effort(0.002) && !planner.step(100).value() && planner.run());

    FleetBudget budget;
    budget.effort = 0.002;
    budget.threads = 2;
    const FleetPlan plan = map.plan_fleet(starts, goals, {}, budget).value();
    EXPECT(plan.quality == Quality::Bounded && planner.cost().value() == plan.cost && planner.plan()->paths == plan.paths);
    budget.seconds = 0;
    EXPECT(map.plan_fleet(starts, goals, {}, budget)->status == Status::Incomplete);
}

void a_lifelong_fleet_goes_round_a_new_wall() {
    Map map = Map::read(".....\n.....\n.....").value();
    Fleet fleet = map.fleet().value();
    const std::uint32_t late = fleet.add(west).value();
    const std::uint32_t other = fleet.add(east).value();
    EXPECT(fleet.set_budget(10000) && fleet.set_goal(late, east) && fleet.set_goal(other, west) && fleet.delay(late));
    std::size_t arrived = step_safely(fleet);
    EXPECT(places(fleet)[0] == west && places(fleet)[1] != east && fleet.agent(late)->state == FleetState::Moving);
    EXPECT(map.fill({2, 0}, {1, 2}, '#'));
    Fleet copy = fleet.copy().value();
    while (fleet.time().value() < 30) {
        arrived += step_safely(fleet);
        EXPECT(copy.step() && places(copy) == places(fleet));
        for (const Point place : places(fleet)) EXPECT(place.x != 2 || place.y == 2);
    }
    EXPECT(arrived == 2 && places(fleet) == Places({east, west}) && fleet.agent(other)->goal == west);
    EXPECT(fleet.stop(other) && !fleet.agent(other)->goal && name(fleet.agent(other)->state) == std::string("idle"));
    EXPECT(fleet.remove(late) && fleet.count().value() == 1 && says(fleet.delay(late).error(), "no agent 0"));
}

void a_fleet_follows_a_plan_after_its_map_is_freed() {
    Map map = Map::read(aisle).value();
    Fleet fleet = map.fleet().value();
    FleetPlanner planner = map.fleet_planner({west, east}, {east, west}).value();
    map = Map();
    EXPECT(planner.run());
    const std::uint32_t late = fleet.follow(planner.plan()->paths)->at(0);
    for (int time = 0; time < 11; time++) {
        if (time < 5) EXPECT(fleet.delay(late));
        step_safely(fleet);
        EXPECT(time >= 5 || fleet.agent(late)->position == west);
    }
    EXPECT(places(fleet) == Places({east, west}) && fleet.agent(late)->state == FleetState::Arrived);
}

void one_agent_waits_for_a_reserved_path() {
    Reservations reservations = Map::read("#.#\n...\n#.#")->reservations().value();
    const auto cross = [&] { return reservations.path({0, 1}, {2, 1}, 10).value(); };
    const std::uint32_t guard = reservations.reserve({{1, 0}, {1, 1}, {1, 1}}, 10, AtEnd::Leave).value();
    EXPECT(cross().paths.at(0) == Places({{0, 1}, {0, 1}, {0, 1}, {1, 1}, {2, 1}}));
    EXPECT(reservations.release(guard) && cross().paths.at(0).size() == 3);
    EXPECT(reservations.reserve({{1, 1}}) && cross().status == Status::NoPath);
    EXPECT(says(reservations.release(guard).error(), "no reservation") && name(AtEnd::Leave) == std::string("leave"));
}

}  // namespace

int main() {
    two_agents_use_the_passing_bay();
    plans_and_errors_name_the_agents();
    budgets_end_the_planning();
    a_lifelong_fleet_goes_round_a_new_wall();
    a_fleet_follows_a_plan_after_its_map_is_freed();
    one_agent_waits_for_a_reserved_path();
}
