// Tests the parts of the C++ header that the corpus does not reach.

#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <thread>
#include <wayfare.hpp>

#include "expect.h"
#include "platform.h"

using namespace wayfare;

namespace {

Map room() { return Map::read("..#.\n..#.\n....").value(); }

bool says(const std::string& text, const char* words) { return text.find(words) != std::string::npos; }

// Otherwise set({0, 0}, '#') would compile, and set no cell.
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
    data.positions = {0, 0, 1, 0, 1, 2};
    const Map streets = Map::from_edges({0, 1, 1, 2, 0, 2}, data).value();
    const auto route = streets.path(streets.node_at({-1, 0.1}).value(), streets.node_at({1, 3}).value());
    EXPECT(streets.geojson(route->path)->find("[[0.0,0.0],[1.0,0.0],[1.0,2.0]]") != std::string::npos);
    EXPECT(!graph.node_at({0, 0}) && streets.geojson({Point::node(3)}).error().code == Code::UnknownNode);

    Map mesh = Map::from_polygons(2, {0, 0, 9, 0, 9, 9, 0, 9}, {0, 1, 2, 0, 2, 3}).value();
    const auto crate = mesh.add_obstacle({{4, 0}, {5, 0}, {5, 4}, {4, 4}});
    EXPECT(mesh.path({0, 1}, {9, 1})->cost == 11 && mesh.remove_obstacle(crate.value()));
    const Field range = mesh.range({1, 1}, 6).value();
    EXPECT(range.cost({4, 5}).value() == 5 && range.path_to({4, 5})->size() == 2 && range.path_to({8, 8})->empty());
    EXPECT(range.outlines()->sizes.size() == 2 && !range.outlines(-1));
    const Flow flow = mesh.flow({9, 1}).value();
    EXPECT(flow.at({0, 1})->cost == 9 && !flow.takes_link({0, 1}).value() && !flow.field()->cost({0, 1}));
    EXPECT(mesh.path({0, 1}, {9, 1})->cost == 9);
}

void options_keep_their_first_error() {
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

void a_watcher_says_which_paths_broke() {
    Map map = room();
    PathWatcher watcher = map.watcher().value();
    for (std::uint64_t key = 1; key <= 3; key++) EXPECT(watcher.watch(key, {{0, 2}, {3, 2}, {3, 0}}).ok());
    EXPECT(watcher.forget(1) && watcher.reached(2, 1) && watcher.poll()->empty() && map.set({{2, 2}}, '#'));
    const auto broken = watcher.poll().value();
    EXPECT(broken.size() == 1 && broken[0].key == 3 && broken[0].index == 1 && watcher.is_watched(2).value());
}

void flow_is_built_and_repaired_in_ticks() {
    Map map = room();
    Flow flow = map.start_flow({3, 0}, Options().moves(4)).value();
    EXPECT(!flow.is_finished().value() && std::isnan(flow.at({0, 0})->cost));
    EXPECT(flow.tick_until([] { return false; }).value() > 0 && flow.at({0, 0})->cost == 7);
    const Point step = flow.at({0, 0})->next;
    EXPECT(map.set({{2, 0}}, '.') && flow.tick(0) && flow.next_so_far({0, 0}).value() == step);
    EXPECT(flow.tick(10000) && flow.is_finished().value() && flow.at({0, 0})->cost == 3);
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

void a_raised_flag_stops_searches_and_prepare() {
    Map map = room();
    const Cancel flag;
    const Options options = Options().algorithm(Algorithm::Dijkstra).cancel(flag);
    EXPECT(map.path({0, 0}, {3, 0}, options)->found());
    flag.raise();
    EXPECT(map.path({0, 0}, {3, 0}, options)->reason == Reason::Cancelled);
    const Code code = map.prepare(options).error().code;
    EXPECT(code == Code::Cancelled && std::string(name(code)) == "cancelled");
}

void prepare_uses_every_core_and_lets_queries_go_on() {
    // Preparing this much varied terrain takes far longer than the queries do.
    const std::size_t side = 256;
    std::vector<double> costs(side * side);
    for (std::size_t at = 0; at < costs.size(); at++) costs[at] = double(1 + at * at % 7919 % 9);
    Map map = Map::from_costs(costs, side, side).value();
    const std::string unprepared = map.info().value();
    const Cancel flag;
    Result<> prepared;
    // The engine takes this to be the number of cores.
    set_variable("RAYON_NUM_THREADS", "3");
    const auto threads_before = thread_count();
    std::thread worker([&] { prepared = map.prepare(Options().cancel(flag)); });
    for (int waited = 0; thread_count() < threads_before + 1 + 3; waited++) {
        EXPECT(waited < 60000);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    for (int query = 0; query < 20; query++) EXPECT(map.path({0, 0}, {2, 2})->found());
    flag.raise();
    worker.join();
    // If the queries had waited for it, it would have finished before the flag was raised.
    EXPECT(prepared.error().code == Code::Cancelled && map.info().value() == unprepared);
}

template <class T, class = void>
constexpr bool is_a_cost = false;
template <class T>
constexpr bool is_a_cost<T, std::void_t<decltype(Map().set_cost({}, T()))>> = true;
static_assert(is_a_cost<int> && is_a_cost<float> && !is_a_cost<bool> && !is_a_cost<char>);

void warnings_reach_the_handler() {
    std::vector<std::string> seen;
    on_warning([](const char* text, void* list) { static_cast<decltype(seen)*>(list)->emplace_back(text); }, &seen);
    EXPECT(Map::read("source,target,lanes\na,b,5\n", "roads.csv"));
    EXPECT(seen.size() == 1 && says(seen[0], "roads.csv: every edge was given weight 1") && !says(seen[0], "--"));
    const Map map = room();
    for (int turn = 0; turn < 2; turn++) EXPECT(map.path({0, 0}, {3, 0}, Options().cost("q", 2))->found());
    EXPECT(seen.size() == 2);
    on_warning(nullptr);
}

void metres_and_inflation_last_through_edits_and_files(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    fs::remove_all(folder);
    fs::create_directory(folder);
    const auto named = [&](const char* file) { return (folder / file).string(); };
    std::ofstream(named("floor.pgm")) << "P2 6 1 255 254 254 254 254 254 254";
    std::ofstream(named("floor.yaml")) << "image: floor.pgm\nresolution: 0.1\norigin: [0, 0, 0]\n"
                                          "occupied_thresh: 0.65\nfree_thresh: 0.1\n";
    const Point start{0.05, 0.05}, box{0.55, 0.05}, beside{0.45, 0.05};
    Map floor = Map::open(named("floor.yaml").c_str(), "world\ninflate=0.2").value();
    EXPECT(floor.set({box}, '#'));
    if (has_symlinks) {
        fs::create_symlink("floor.wayfare", folder / "link");
        EXPECT(floor.save(named("link").c_str()) && fs::is_symlink(folder / "link"));
    } else {
        EXPECT(floor.save(named("floor.wayfare").c_str()));
    }
    EXPECT(says(floor.save(named("floor.pgm").c_str()).error().message, "another format"));

    Map saved = Map::open(named("floor.wayfare").c_str()).value();
    EXPECT(saved.path(start, beside)->reason == Reason::GoalBlocked && saved.set({box}, '.'));
    EXPECT(std::abs(saved.path(start, beside)->cost - 0.4) < 1e-9);
    fs::remove_all(folder);
}

void a_costmap_is_in_metres_and_follows_edits() {
    const std::vector<std::uint8_t> keepout{0, 0, 0, 0, 0, 100}, speed_mask{0, 0, 0, 0, 50, 0};
    const char* settings = "resolution=0.1\norigin=5,0\ninflate=0.1\ninflation_radius=0.3";
    const Map plain = Map::read("......").value();
    Map floor = plain.with_costmap(settings, keepout, speed_mask).value();
    const Point box{5.05, 0.05}, start{5.35, 0.05}, slow{5.45, 0.05};
    const std::vector<std::uint8_t> values{254, 253, 92, 34, 0, 254};
    EXPECT(floor.set({box}, '#') && floor.costmap_values().value() == values);
    const std::vector<double> costs = floor.cell_costs().value();
    EXPECT(costs.size() == 6 && costs[4] == 2 && std::isinf(costs[5]));
    EXPECT(std::abs(floor.path(start, slow)->cost - 0.2) < 1e-9);
    EXPECT(says(plain.with_costmap("origin=1,2").error().message, "add resolution"));
    double too_few = 0;
    EXPECT(wayfare_map_cell_costs(floor.get(), &too_few, 1) != WAYFARE_CODE_OK);
}

}  // namespace

int main(int /*count*/, char** arguments) {
    // This one counts threads, so it runs before any other has started some.
    prepare_uses_every_core_and_lets_queries_go_on();
    maps_come_from_arrays();
    options_keep_their_first_error();
    edits_reach_planners_and_fields_but_not_copies();
    flow_is_built_and_repaired_in_ticks();
    a_watcher_says_which_paths_broke();
    a_scheduler_answers_by_key();
    maps_are_explained_and_saved();
    a_raised_flag_stops_searches_and_prepare();
    warnings_reach_the_handler();
    a_costmap_is_in_metres_and_follows_edits();
    metres_and_inflation_last_through_edits_and_files(std::string(arguments[0]) + ".files");
}
