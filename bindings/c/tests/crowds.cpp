// Tests crowds, through the C++ header and so through the C functions.

#include <wayfare.hpp>

#include "expect.h"

using namespace wayfare;

namespace {

constexpr const char* rooms = "....#....\n.........\n....#....";
constexpr Point west{0.5, 1.5}, east{8.5, 1.5};

bool says(const Error& error, const char* words) { return error.message.find(words) != std::string::npos; }

bool is_at(Point point, Point goal) { return std::hypot(point.x - goal.x, point.y - goal.y) < 0.2; }

void two_agents_pass_at_a_door() {
    Crowd crowd = Map::read(rooms).value().crowd().value();
    const std::uint32_t one = crowd.add(west).value();
    const std::uint32_t other = crowd.add(east).value();
    EXPECT(crowd.set_goal(one, east) && crowd.order({other}, west) && crowd.tick(0.2));
    EXPECT(crowd.route(one)->back() == east && crowd.agent(one)->remaining_distance > 7);

    std::vector<Point> positions;
    std::vector<AgentEvent> events;
    EXPECT(crowd.set_threads(2) && crowd.tick(12) && crowd.positions(positions) && crowd.events(events));
    EXPECT(positions.size() == 2 && is_at(positions[0], east) && is_at(positions[1], west));
    EXPECT(events.back().state == AgentState::Arrived && crowd.agent(one)->goal == east);
    EXPECT(crowd.remove(one) && says(crowd.stop(one).error(), "no agent") && crowd.count()->agents == 1);
}

void an_agent_says_why_it_cannot_arrive() {
    Map map = Map::read(rooms).value();
    Crowd crowd = map.crowd().value();
    AgentOptions options;
    options.radius = -1;
    EXPECT(says(crowd.add(west, options).error(), "radius"));
    const std::uint32_t agent = crowd.add(west, {}, Options().cost("w", INFINITY)).value();
    EXPECT(map.fill({4, 1}, {1, 1}, 'w') && crowd.set_goal(agent, east) && crowd.tick(1));
    EXPECT(crowd.agent(agent)->state == AgentState::NoPath && crowd.agent(agent)->reason == AgentReason::Unreachable);

    options = crowd.options(agent).value();
    options.manual_links = true;
    EXPECT(map.link({3, 0}, {5, 0}, 2, {"ladder"}) && crowd.set_options(agent, options) && crowd.tick(9));
    EXPECT(crowd.link(agent).value()->id == "ladder" && crowd.finish_link(agent) && crowd.tick(9));
    EXPECT(!crowd.link(agent).value() && is_at(crowd.agent(agent)->position, east));
}

void a_copy_and_a_restored_crowd_go_on_alike() {
    const Map map = Map::read(rooms).value();
    Crowd crowd = map.crowd().value();
    EXPECT(crowd.set_goal(crowd.add(west).value(), east) && crowd.tick(1));
    Crowd copy = crowd.copy().value();
    Crowd restored = map.crowd(crowd.save().value()).value();
    EXPECT(crowd.tick(1) && copy.tick(1) && restored.tick(1));
    EXPECT(copy.save().value() == crowd.save().value() && restored.agent(0)->position == crowd.agent(0)->position);
    EXPECT(says(map.crowd("rubbish").error(), "not a saved crowd"));
}

void a_short_array_is_refused() {
    Crowd crowd = Map::read(rooms).value().crowd().value();
    wayfare_point only{};
    EXPECT(crowd.add(west) && crowd.add(east) && !crowd.set_positions({west}));
    EXPECT(wayfare_crowd_positions(crowd.get(), &only, 1) != WAYFARE_CODE_OK);
    EXPECT(wayfare_crowd_tick(nullptr, 1) != WAYFARE_CODE_OK && !crowd.tick(NAN));
}

}  // namespace

int main() {
    two_agents_pass_at_a_door();
    an_agent_says_why_it_cannot_arrive();
    a_copy_and_a_restored_crowd_go_on_alike();
    a_short_array_is_refused();
}
