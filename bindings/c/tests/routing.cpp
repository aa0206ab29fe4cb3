// Tests tables of costs, closed arcs and the k cheapest paths, through the C++ header and so through the C functions.

#include <wayfare.hpp>

#include "expect.h"

using namespace wayfare;

int main() {
    GraphData data;
    data.directed = true;
    data.weights = {1, 1, 2, 2};
    const Map roads = Map::from_edges({0, 1, 1, 3, 0, 2, 2, 3}, data).value();
    const Point a = Point::node(0), b = Point::node(1), c = Point::node(2), d = Point::node(3);

    const CostTable table = roads.cost_table({a, c}, {b, c, d}, {}, 1).value();
    EXPECT(table.rows == 2 && table.columns == 3 && table.quality == Quality::Exact);
    EXPECT(table.at(0, 2) == 2 && table.at(1, 1) == 0 && std::isinf(table.at(1, 0)));
    EXPECT(roads.cost_table({a}, {Point::node(9)}).error().code == Code::UnknownNode);

    EXPECT(roads.path(a, d, Options().arc_overlay({b, a}, {d, c}, {HUGE_VAL, 0.5}))->cost == 4.5);
    EXPECT(roads.path(a, d)->cost == 2);
    EXPECT(!Options().arc_overlay({a, b}, {b}, {1, 1}).state() && !Options().arc_overlay({a}, {b}, {-1}).state());

    const KPaths ranked = roads.k_paths(a, d, 3).value();
    EXPECT(ranked.status == Status::Found && ranked.reason == Reason::Unreachable && std::isnan(ranked.lower_bound));
    EXPECT(ranked.paths.size() == 2 && ranked.paths[1].cost == 4);
    EXPECT((ranked.paths[1].path == std::vector<Point>{a, c, d}));
    EXPECT(roads.k_paths(a, d, 3, Options().max_expansions(1))->status == Status::Incomplete);
    EXPECT(roads.k_paths(a, d, 0).error().code == Code::InvalidOption);
}
