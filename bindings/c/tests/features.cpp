// What the C++ header offers beyond the queries of the corpus.

#include <cmath>
#include <wayfare.hpp>

#include "expect.h"

using namespace wayfare;

namespace {

Map room() { return Map::read("..#.\n..#.\n....").value(); }

bool says(const std::string& text, const char* words) { return text.find(words) != std::string::npos; }

// Or else set({0, 0}, '#') would compile, and set no cell.
static_assert(!std::is_constructible_v<Span<Point>, int, int> && std::is_constructible_v<Span<Point>, Point*, int>);

void maps_come_from_arrays() {
    const std::vector<std::uint8_t> walls = {0, 1, 0, 0, 0, 0};
    EXPECT(Map::from_walls(walls, 3, 2)->path({0, 0}, {2, 0})->cost == 4);
    EXPECT(Map::from_walls(walls, 3, 1, 2)->path({0, 0, 0}, {2, 0, 0})->path[1] == Point(0, 0, 1));
    EXPECT(Map::from_costs({1, 2.5, 1}, 3, 1)->path({0, 0}, {2, 0})->cost == 3.5);
    EXPECT(Map::from_chars(".9.", 3, 1)->shape()->width == 3);

    GraphData data;
    data.weights = {1, 2, 5};
    data.ids = R"(["a", "b", "c"])";
    const Map graph = Map::from_edges({0, 1, 1, 2, 0, 2}, data).value();
    EXPECT(graph.path(Point::node(0), graph.node("c").value())->cost == 3 && graph.id(Point::node(1)).value() == "b");
    EXPECT(graph.node("d").error().code == Code::UnknownNode);

    Map mesh = Map::from_polygons(2, {0, 0, 9, 0, 9, 9, 0, 9}, {0, 1, 2, 0, 2, 3}).value();
    const auto crate = mesh.add_obstacle({{4, 0}, {5, 0}, {5, 4}, {4, 4}});
    EXPECT(mesh.path({0, 1}, {9, 1})->cost == 11 && mesh.remove_obstacle(crate.value()));
    EXPECT(mesh.path({0, 1}, {9, 1})->cost == 9);
}

void options_hold_their_first_refusal() {
    const Map map = room();
    const auto refused = map.path({0, 0}, {3, 0}, Options().moves(5).weight(2));
    EXPECT(!refused && refused.error().code == Code::InvalidOption && says(refused.error().message, "moves"));
    EXPECT(!Options().overlay({{0, 0}}, {}).state() && !Map().path({0, 0}, {0, 0}));
    EXPECT(map.path({0, 0}, {3, 0}, Options().moves(4).overlay({{2, 2}}, {10}))->cost == 17);
    EXPECT(map.path({0, 0}, {3, 0}, Options().max_expansions(1))->reason == Reason::MaxExpansions);
    EXPECT(map.path({0, 0}, {2, 0}, Options().nearest())->status == Status::Partial);
    EXPECT(!map.path({0, 0}, {3, 0}, Options().smooth())->waypoints.empty());
    EXPECT(says(map.path({0, 0}, {3, 0}, Options().trace("-"))->trace, "\"goal\""));
    EXPECT(map.path({0, 0}, Goal::any({{3, 0}, {0, 2}}))->cost == 2);
}

void edits_reach_planners_and_fields_but_not_copies() {
    Map map = room();
    const Map before = map.copy().value();
    Searcher unit;
    const auto& options = Options().moves(4).algorithm(Algorithm::DStarLite);
    Flow flow = map.flow({3, 0}, Options().moves(4)).value();
    EXPECT(unit.path(map, {0, 0}, {3, 0}, options)->cost == 7 && flow.at({0, 0})->cost == 7);
    EXPECT(map.set({{2, 0}}, '.') && map.set_cost({{1, 0}}, 1.5) && flow.update());
    const Answer answer = unit.path(map, {0, 0}, {3, 0}, options).value();
    EXPECT(answer.cost == 3.5 && answer.algorithm == Algorithm::DStarLite && answer.version == map.version().value());
    EXPECT(flow.at({0, 0})->next == Point(1, 0) && flow.field()->points.size() == 11);
    EXPECT(before.path({0, 0}, {3, 0}, options)->cost == 7);
    EXPECT(map.set_passage({1, 0}, {2, 0}, "closed") && map.fill_cost({0, 2}, {4, 1}, 2));
    EXPECT(map.path({0, 0}, {3, 0}, options)->cost == 10);
    EXPECT(before.range({0, 0}, 1)->costs == std::vector<double>({0, 1, 1}));
}

void a_scheduler_answers_by_key() {
    const Map map = room();
    Scheduler scheduler = map.scheduler().value();
    EXPECT(scheduler.submit(7, {0, 0}, {3, 0}) && scheduler.submit(8, {0, 0}, {0, 1}) && scheduler.cancel(8));
    EXPECT(scheduler.is_pending(7).value() && scheduler.path_so_far(7)->empty() && !scheduler.poll());
    while (scheduler.pending().value() > 0) EXPECT(scheduler.tick(2));
    const auto finished = scheduler.poll();
    EXPECT(finished && finished->key == 7 && finished->answer->found() && !scheduler.poll());

    Search search = map.search({0, 0}, {3, 0}, Options().algorithm(Algorithm::Dijkstra)).value();
    EXPECT(!search.step(3).value() && search.answer()->status == Status::Incomplete);
    EXPECT(search.path_so_far()->front() == Point(0, 0));
}

void maps_are_explained_and_saved() {
    Map map = room();
    EXPECT(map.explain({0, 0}, {0, 1}, {}, Point(0, 2))->via_cost == 3);
    EXPECT(map.prepare());
    EXPECT(says(Map::read(map.save().value())->info().value(), "indexes"));
    EXPECT(map.fill({2, 2}, {1, 1}, '#'));
    const Explanation why = map.explain({0, 0}, {3, 0}).value();
    EXPECT(why.walls_to_remove.size() == 1 && says(why.text, "no path") && std::isnan(why.via_cost));
}

}  // namespace

int main() {
    maps_come_from_arrays();
    options_hold_their_first_refusal();
    edits_reach_planners_and_fields_but_not_copies();
    a_scheduler_answers_by_key();
    maps_are_explained_and_saved();
}
