// Tests vehicles, through the C++ header and so through the C functions.

#include <algorithm>
#include <wayfare.hpp>

#include "expect.h"

using namespace wayfare;

namespace {

constexpr const char* street =
    "#####..#####\n#####..#####\n#####..#####\n............\n............\n............\n............";
constexpr VehiclePose kerb{2, 5, 0}, bay{6, 1.5, 90};

Vehicle car() { return {2, {2, 1}, true}; }

Map yard() {
    std::string rows;
    for (int row = 0; row < 30; row++) rows += std::string(30, '.') + '\n';
    return Map::read(rows).value();
}

bool is_near(double a, double b) { return std::abs(a - b) < 1e-6; }

bool is_same(VehiclePose a, VehiclePose b) { return a.x == b.x && a.y == b.y && a.heading == b.heading; }

bool says(const Error& error, const char* words) { return error.message.find(words) != std::string::npos; }

void a_u_turn_is_half_a_circle() {
    const VehicleRoute route = yard().drive({5}, {10, 10, 0}, {10, 20, 180}).value();
    EXPECT(route.found() && route.quality == Quality::Exact && route.reversals.empty() && !route.starts_in_reverse);
    EXPECT(is_near(route.length, 5 * std::acos(-1.0)) && is_same(route.path.back(), {10, 20, 180}));
    for (const VehiclePose& pose : route.path) EXPECT(is_near(std::hypot(pose.x - 10, pose.y - 15), 5));
}

void penalties_and_tolerances_count() {
    Vehicle van{5, {}, true, 1.5};
    const VehicleRoute back = yard().drive(van, {10, 10, 0}, {8, 10, 0}).value();
    EXPECT(back.starts_in_reverse && is_near(back.length, 2) && is_near(back.cost, 3));
    van.within_degrees = 30;
    EXPECT(yard().drive(van, {10, 10, 0}, {10, 11, 20}, Options().within(2))->length == 0);
}

void a_car_backs_into_a_bay_in_any_slices() {
    Vehicle fined = car();
    fined.reversal_penalty = 10;
    const VehicleRoute whole = Map::read(street)->drive(fined, kerb, bay).value();
    EXPECT(!whole.reversals.empty() && is_same(whole.path.back(), bay));
    EXPECT(is_near(whole.cost, whole.length + 10 * static_cast<double>(whole.reversals.size())));

    VehicleSearch search = Map::read(street)->vehicle_search(fined, kerb, bay).value();
    EXPECT(!search.step(1).value() && search.route()->status == Status::Incomplete);
    while (!search.step(100).value()) continue;
    const VehicleRoute sliced = search.route().value();
    EXPECT(std::equal(whole.path.begin(), whole.path.end(), sliced.path.begin(), sliced.path.end(), is_same));
}

void a_wide_vehicle_has_no_path() {
    const VehicleRoute route = Map::read(street)->drive({2, {1, 1.5, -1, 1.5, -1, -1.5, 1, -1.5}}, kerb, bay).value();
    EXPECT(route.status == Status::NoPath && route.reason == Reason::GoalBlocked);
    EXPECT(route.path.empty() && std::isnan(route.length) && route.verdict.find("does not fit") != std::string::npos);
}

void bad_input_is_refused() {
    const Map map = Map::read(street).value();
    EXPECT(says(map.drive({2, {2, 1, 3}}, kerb, bay).error(), "give a length and a width"));
    EXPECT(says(map.vehicle_search({-1}, kerb, bay).error(), "turning_radius cannot be -1"));
    EXPECT(map.drive(car(), kerb, {20, 5, 0}).error().code == Code::OutOfBounds);

    const wayfare_vehicle no_footprint{2, nullptr, 2, false, 0, 0, 0};
    wayfare_vehicle_route* route = nullptr;
    EXPECT(wayfare_drive(map.get(), nullptr, kerb, bay, nullptr, &route) == WAYFARE_CODE_BAD_INPUT);
    EXPECT(wayfare_drive(map.get(), &no_footprint, kerb, bay, nullptr, &route) == WAYFARE_CODE_BAD_INPUT);
    EXPECT(wayfare_vehicle_search_route(nullptr, &route) == WAYFARE_CODE_BAD_INPUT && route == nullptr);
}

}  // namespace

int main() {
    a_u_turn_is_half_a_circle();
    penalties_and_tolerances_count();
    a_car_backs_into_a_bay_in_any_slices();
    a_wide_vehicle_has_no_path();
    bad_input_is_refused();
}
