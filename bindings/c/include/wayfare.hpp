// The wayfare pathfinder for C++17, without exceptions or RTTI. wayfare.h describes each call.
//
// A call that can fail returns a Result. Handles move, do not copy, and free themselves.

#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "wayfare.h"

namespace wayfare {

// These have the values of the C enums.
enum class Code { Ok, OutOfBounds, UnknownNode, InvalidCost, InvalidOption, Overflow, BadInput, Internal };
enum class Status { Found, Partial, NoPath, Incomplete };
enum class Quality { None, Exact, Bounded, Unproven };
enum class Reason {
    None,
    StartBlocked,
    GoalBlocked,
    Unreachable,
    OverMaxCost,
    MaxExpansions,
    MaxMemory,
    Cancelled,
    Inconclusive
};
enum class Algorithm { Auto, Dijkstra, AStar, Jps, HubLabels, DStarLite, Hpa, Polyanya, Corridor };

inline const char* name(Code code) { return wayfare_code_name(static_cast<int>(code)); }
inline const char* name(Status status) { return wayfare_status_name(static_cast<int>(status)); }
inline const char* name(Quality quality) { return wayfare_quality_name(static_cast<int>(quality)); }
inline const char* name(Reason reason) { return wayfare_reason_name(static_cast<int>(reason)); }
inline const char* name(Algorithm algorithm) { return wayfare_algorithm_name(static_cast<int>(algorithm)); }

// Why a call was refused, and what to do about it.
struct Error {
    Code code = Code::Ok;
    std::string message;
};

// A value or an Error. Taking the value of an error prints its message and aborts.
template <class T = void>
class Result;

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    bool ok() const { return error_.code == Code::Ok; }
    explicit operator bool() const { return ok(); }
    const Error& error() const { return error_; }

    void value() const {
        if (!*this) {
            std::fprintf(stderr, "wayfare: %s\n", error_.message.c_str());
            std::abort();
        }
    }

private:
    Error error_;
};

template <class T>
class [[nodiscard]] Result : public Result<void> {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : Result<void>(std::move(error)) {}

    explicit operator bool() const {
        static_assert(!std::is_same_v<T, bool>, "say which is meant: ok() or value()");
        return ok();
    }

    T& value() & { return Result<void>::value(), *value_; }
    const T& value() const& { return Result<void>::value(), *value_; }
    T value() && { return std::move(value()); }
    T* operator->() { return &value(); }
    const T* operator->() const { return &value(); }

private:
    std::optional<T> value_;
};

// A cell's column and row, a voxel, a position on a navmesh, or a node.
struct Point {
    double x = 0, y = 0, z = 0;

    constexpr Point() = default;
    constexpr Point(wayfare_point point) : x(point.x), y(point.y), z(point.z) {}
    template <class X, class Y, class Z = double,
              class = std::enable_if_t<std::is_arithmetic_v<X> && std::is_arithmetic_v<Y>>>
    constexpr Point(X at_x, Y at_y, Z at_z = 0)
        : x(static_cast<double>(at_x)), y(static_cast<double>(at_y)), z(static_cast<double>(at_z)) {}

    // The node that has this number, from 0.
    static constexpr Point node(std::uint32_t number) { return {number, 0}; }

    constexpr operator wayfare_point() const { return {x, y, z}; }
    friend constexpr bool operator==(Point a, Point b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
    friend constexpr bool operator!=(Point a, Point b) { return !(a == b); }
};

// An argument that borrows an array, a vector, a braced list, or a pointer and a length.
template <class T>
class Span {
public:
    constexpr Span() = default;
    // A template, so that {0, 0} is not taken for a null pointer.
    template <class Pointer, class = std::enable_if_t<std::is_convertible_v<Pointer, const T*>>>
    constexpr Span(Pointer first, std::size_t length) : first_(first), length_(length) {}
    constexpr Span(std::initializer_list<T> list) : Span(list.begin(), list.size()) {}
    template <class List, class = std::enable_if_t<
                              std::is_convertible_v<decltype(std::data(std::declval<const List&>())), const T*>>>
    constexpr Span(const List& list) : Span(std::data(list), std::size(list)) {}

    constexpr const T* data() const { return first_; }
    constexpr std::size_t size() const { return length_; }

private:
    const T* first_ = nullptr;
    std::size_t length_ = 0;
};

namespace detail {

struct Free {
    void operator()(const void* object) const { wayfare_free(object); }
};

template <class T>
using Owned = std::unique_ptr<T, Free>;

inline Error failure(wayfare_code code) { return {static_cast<Code>(code), wayfare_message()}; }

inline Result<> done(wayfare_code code) { return code == WAYFARE_CODE_OK ? Result<>() : failure(code); }

inline const wayfare_point* first(Span<Point> points) {
    static_assert(sizeof(Point) == sizeof(wayfare_point) && std::is_standard_layout_v<Point>);
    return reinterpret_cast<const wayfare_point*>(points.data());
}

inline std::vector<Point> copy(const wayfare_point* points, std::size_t length) {
    return std::vector<Point>(points, points + length);
}

// Calls a function whose last argument is its output, and makes a T of that.
template <class T, class Out, class Function, class... Arguments>
Result<T> get(Function function, Arguments... arguments) {
    Out out{};
    const wayfare_code code = function(arguments..., &out);
    if (code != WAYFARE_CODE_OK) return failure(code);
    if constexpr (std::is_same_v<Out, wayfare_bytes*>) {
        const Owned<wayfare_bytes> bytes(out);
        return T(bytes->data, bytes->length);
    } else if constexpr (std::is_same_v<Out, wayfare_points*>) {
        const Owned<wayfare_points> points(out);
        return copy(points->points, points->length);
    } else {
        return T(out);
    }
}

template <class Raw>
class Handle {
public:
    // One that is empty, as one that was moved from is. Calls on it are refused.
    Handle() = default;
    explicit Handle(Raw* raw) : raw_(raw) {}

    // For the functions of wayfare.h.
    Raw* get() const { return raw_.get(); }

protected:
    Owned<Raw> raw_;
};

}  // namespace detail

// An argument that is one point, or whichever of several is cheapest.
class Goal {
public:
    Goal(Point point) : one_(point) {}
    template <class X, class Y, class Z = double>
    Goal(X x, Y y, Z z = 0) : one_(Point(x, y, z)) {}

    static Goal any(Span<Point> points) {
        Goal goal = Point();
        goal.many_ = points;
        return goal;
    }

    Span<Point> points() const { return many_.value_or(Span<Point>(&one_, 1)); }

private:
    Point one_;
    std::optional<Span<Point>> many_;
};

// A chain that begins with a temporary ends in a value, which can be kept.
#define WAYFARE_OPTION(signature, call)  \
    Options& signature& { return call; } \
    Options signature&& { return std::move(call); }

// The options of queries. The first that is refused fails every query that is given them.
class Options : public detail::Handle<wayfare_options> {
public:
    WAYFARE_OPTION(set(const char* option, const char* value), apply(wayfare_options_set, option, value))
    WAYFARE_OPTION(set(const char* option, double value), apply(wayfare_options_set_number, option, value))

    WAYFARE_OPTION(algorithm(Algorithm value), set("algorithm", name(value)))
    WAYFARE_OPTION(moves(int count), set("moves", count))
    WAYFARE_OPTION(moves(const char* value), set("moves", value))
    WAYFARE_OPTION(corners(const char* rule), set("corners", rule))
    WAYFARE_OPTION(diagonal_cost(double value), set("diagonal_cost", value))
    WAYFARE_OPTION(heuristic(const char* names), set("heuristic", names))
    WAYFARE_OPTION(weight(double value), set("weight", value))
    WAYFARE_OPTION(max_expansions(std::uint64_t count), set("max_expansions", double(count)))
    WAYFARE_OPTION(max_memory(std::size_t bytes), set("max_memory", double(bytes)))
    WAYFARE_OPTION(max_cost(double value), set("max_cost", value))
    WAYFARE_OPTION(slice(std::uint64_t work), set("slice", double(work)))
    WAYFARE_OPTION(size(int cells), set("size", cells))
    WAYFARE_OPTION(within(double distance), set("within", distance))
    WAYFARE_OPTION(nearest(bool on = true), set("nearest", on))
    WAYFARE_OPTION(snap(double distance), set("snap", distance))
    WAYFARE_OPTION(smooth(bool on = true), set("smooth", on))
    WAYFARE_OPTION(points(const char* which), set("points", which))
    WAYFARE_OPTION(trace(const char* file), set("trace", file))
    WAYFARE_OPTION(max_index_memory(std::size_t bytes), set("max_index_memory", double(bytes)))
    WAYFARE_OPTION(overlay(Span<Point> cells, Span<double> costs), set_overlay(cells, costs))
    // INFINITY blocks the terrain.
    WAYFARE_OPTION(cost(const char* terrain, double value), apply(wayfare_options_set_cost, terrain, value))

    // The first refusal, if there was one.
    const Result<>& state() const { return state_; }

private:
    Options& set_overlay(Span<Point> cells, Span<double> costs) {
        if (cells.size() != costs.size() && state_) {
            state_ = Error{Code::InvalidOption, "the overlay does not fit; give one cost for each of its cells"};
        }
        return apply(wayfare_options_set_overlay, detail::first(cells), costs.data(), cells.size());
    }

    template <class Function, class... Arguments>
    Options& apply(Function function, Arguments... arguments) {
        wayfare_options* made = nullptr;
        if (!raw_ && wayfare_options_new(&made) == WAYFARE_CODE_OK) raw_.reset(made);
        if (state_) state_ = detail::done(function(get(), arguments...));
        return *this;
    }

    Result<> state_;
};

#undef WAYFARE_OPTION

// An answer, which owns its points. A number that does not apply is NaN.
struct Answer {
    Status status;
    Quality quality;
    Reason reason;
    Algorithm algorithm;
    double cost, lower_bound, bound;
    std::uint64_t version;
    wayfare_stats stats;
    std::vector<Point> path, waypoints;
    std::string trace;

    explicit Answer(const wayfare_answer* lent)
        : status(static_cast<Status>(lent->status)),
          quality(static_cast<Quality>(lent->quality)),
          reason(static_cast<Reason>(lent->reason)),
          algorithm(static_cast<Algorithm>(lent->algorithm)),
          cost(lent->cost),
          lower_bound(lent->lower_bound),
          bound(lent->bound),
          version(lent->version),
          stats(lent->stats),
          path(detail::copy(lent->path, lent->path_length)),
          waypoints(detail::copy(lent->waypoints, lent->waypoints_length)),
          trace(lent->trace != nullptr ? lent->trace : "") {}

    bool found() const { return status == Status::Found; }
};

// Why a query has its answer.
struct Explanation {
    std::string text, json;
    std::vector<Point> walls_to_remove;
    double via_cost;

    explicit Explanation(wayfare_explanation* made)
        : text(made->text),
          json(made->json),
          walls_to_remove(detail::copy(made->walls_to_remove, made->walls_to_remove_length)),
          via_cost(made->via_cost) {
        wayfare_free(made);
    }
};

// The points that are reached from an origin, each with its cost and its neighbour on the way there.
struct Field {
    std::vector<Point> points, toward;
    std::vector<double> costs;

    explicit Field(wayfare_field* made)
        : points(detail::copy(made->points, made->length)),
          toward(detail::copy(made->toward, made->length)),
          costs(made->costs, made->costs + made->length) {
        wayfare_free(made);
    }
};

// The cost and the next step to the nearest goal, from everywhere.
class Flow : public detail::Handle<wayfare_flow> {
public:
    using Handle::Handle;

    Result<wayfare_move> at(Point point) const {
        return detail::get<wayfare_move, wayfare_move>(wayfare_flow_at, get(), point);
    }
    Result<Field> field() const { return detail::get<Field, wayfare_field*>(wayfare_flow_field, get()); }
    Result<> update() { return detail::done(wayfare_flow_update(get())); }
};

// A query that runs in steps.
class Search : public detail::Handle<wayfare_search> {
public:
    using Handle::Handle;

    // Whether it has ended.
    Result<bool> step(std::uint64_t work) { return detail::get<bool, bool>(wayfare_search_step, get(), work); }
    Result<Answer> answer() { return detail::get<Answer, const wayfare_answer*>(wayfare_search_answer, get()); }
    Result<std::vector<Point>> path_so_far() {
        return detail::get<std::vector<Point>, wayfare_points*>(wayfare_search_path_so_far, get());
    }
};

// Many queries, a little in each frame.
class Scheduler : public detail::Handle<wayfare_scheduler> {
public:
    using Handle::Handle;

    struct Finished {
        std::uint64_t key;
        Result<Answer> answer;
    };

    Result<> submit(std::uint64_t key, Point from, const Goal& to, const Options& options = {}, int priority = 0) {
        if (!options.state()) return options.state();
        const Span<Point> goals = to.points();
        return detail::done(
            wayfare_scheduler_submit(get(), key, from, detail::first(goals), goals.size(), options.get(), priority));
    }
    Result<> cancel(std::uint64_t key) { return detail::done(wayfare_scheduler_cancel(get(), key)); }
    Result<> tick(std::uint64_t work) { return detail::done(wayfare_scheduler_tick(get(), work)); }
    Result<std::size_t> pending() { return detail::get<std::size_t, std::size_t>(wayfare_scheduler_pending, get()); }
    Result<bool> is_pending(std::uint64_t key) {
        return detail::get<bool, bool>(wayfare_scheduler_is_pending, get(), key);
    }
    Result<std::vector<Point>> path_so_far(std::uint64_t key) {
        return detail::get<std::vector<Point>, wayfare_points*>(wayfare_scheduler_path_so_far, get(), key);
    }

    // Takes an answer that is ready, if any is.
    std::optional<Finished> poll() {
        if (!raw_) return std::nullopt;
        std::uint64_t key = 0;
        const wayfare_answer* answer = nullptr;
        const wayfare_code code = wayfare_scheduler_poll(get(), &key, &answer);
        if (code != WAYFARE_CODE_OK) return Finished{key, detail::failure(code)};
        if (answer == nullptr) return std::nullopt;
        return Finished{key, Answer(answer)};
    }
};

// The optional parts of a graph.
struct GraphData {
    std::size_t nodes = 0;
    bool directed = false;
    std::vector<double> weights, positions, h;
    // A JSON array.
    std::string ids;
};

// The optional parts of a navmesh.
struct MeshData {
    std::vector<std::uint32_t> sizes;
    std::string areas;
    double tolerance = 0;
};

// A grid, voxels, a graph or a navmesh.
class Map : public detail::Handle<wayfare_map> {
public:
    using Handle::Handle;

    static Result<Map> open(const char* file, const char* reading = nullptr) {
        return make(wayfare_map_open, file, reading);
    }
    // The text of a grid, or the contents of any file.
    static Result<Map> read(std::string_view contents, const char* file = nullptr, const char* reading = nullptr) {
        return make(wayfare_map_read, contents.data(), contents.size(), file, reading);
    }
    static Result<Map> from_chars(std::string_view cells, std::size_t width, std::size_t height) {
        return make(wayfare_map_from_chars, cells.data(), cells.size(), width, height);
    }
    static Result<Map> from_walls(Span<std::uint8_t> walls, std::size_t width, std::size_t height,
                                  std::size_t depth = 0) {
        return make(wayfare_map_from_walls, walls.data(), walls.size(), width, height, depth);
    }
    static Result<Map> from_costs(Span<double> costs, std::size_t width, std::size_t height, std::size_t depth = 0) {
        return make(wayfare_map_from_costs, costs.data(), costs.size(), width, height, depth);
    }
    static Result<Map> from_edges(Span<std::uint32_t> edges, const GraphData& data = {}) {
        return make(wayfare_map_from_edges, data.nodes, data.directed, edges.data(), edges.size(),
                    data.weights.data(), data.weights.size(), data.positions.data(), data.positions.size(),
                    data.h.data(), data.h.size(), data.ids.c_str());
    }
    static Result<Map> from_polygons(std::size_t dimensions, Span<double> vertices, Span<std::uint32_t> indices,
                                     const MeshData& data = {}) {
        return make(wayfare_map_from_polygons, dimensions, vertices.data(), vertices.size(), indices.data(),
                    indices.size(), data.sizes.data(), data.sizes.size(), data.areas.c_str(), data.tolerance);
    }

    Result<Map> copy() const { return make(wayfare_map_copy, get()); }
    Result<wayfare_shape> shape() const { return detail::get<wayfare_shape, wayfare_shape>(wayfare_map_shape, get()); }
    Result<std::uint64_t> version() const {
        return detail::get<std::uint64_t, std::uint64_t>(wayfare_map_version, get());
    }
    Result<std::string> info() const { return detail::get<std::string, wayfare_bytes*>(wayfare_map_info, get()); }
    Result<std::string> save() const { return detail::get<std::string, wayfare_bytes*>(wayfare_map_save, get()); }
    Result<> prepare(const Options& options = {}) {
        return options.state() ? detail::done(wayfare_map_prepare(get(), options.get())) : options.state();
    }
    Result<Point> node(const char* id) const {
        const auto number = detail::get<std::uint32_t, std::uint32_t>(wayfare_map_node, get(), id);
        return number ? Result<Point>(Point::node(number.value())) : number.error();
    }
    Result<std::string> id(Point node) const {
        const auto number = node.x >= 0 && node.x < UINT32_MAX ? static_cast<std::uint32_t>(node.x) : UINT32_MAX;
        return detail::get<std::string, wayfare_bytes*>(wayfare_map_id, get(), number);
    }

    Result<> set(Span<Point> cells, char terrain) {
        return detail::done(wayfare_map_set(get(), detail::first(cells), cells.size(), terrain));
    }
    Result<> set_cost(Span<Point> cells, double cost) {
        return detail::done(wayfare_map_set_cost(get(), detail::first(cells), cells.size(), cost));
    }
    Result<> fill(Point first, Point size, char terrain) {
        return detail::done(wayfare_map_fill(get(), first, size, terrain));
    }
    Result<> fill_cost(Point first, Point size, double cost) {
        return detail::done(wayfare_map_fill_cost(get(), first, size, cost));
    }
    Result<> link(Point from, Point to, double cost) { return detail::done(wayfare_map_link(get(), from, to, cost)); }
    Result<> unlink(Point from, Point to) { return detail::done(wayfare_map_unlink(get(), from, to)); }
    Result<> set_passage(Point from, Point to, const char* state) {
        return detail::done(wayfare_map_set_passage(get(), from, to, state));
    }
    Result<std::uint64_t> add_obstacle(Span<Point> outline, double margin = 0) {
        return detail::get<std::uint64_t, std::uint64_t>(wayfare_map_add_obstacle, get(), detail::first(outline),
                                                         outline.size(), margin);
    }
    Result<> remove_obstacle(std::uint64_t obstacle) {
        return detail::done(wayfare_map_remove_obstacle(get(), obstacle));
    }

    Result<Answer> path(Point from, const Goal& to, const Options& options = {}) const {
        return path_with(nullptr, from, to, options);
    }
    Result<Search> search(Point from, const Goal& to, const Options& options = {}) const {
        const Span<Point> goals = to.points();
        return ask<Search, wayfare_search*>(options, wayfare_search_new, get(), from, detail::first(goals),
                                            goals.size());
    }
    Result<Scheduler> scheduler() const {
        return detail::get<Scheduler, wayfare_scheduler*>(wayfare_scheduler_new, get());
    }
    Result<Field> range(Point from, double max_cost, const Options& options = {}) const {
        return ask<Field, wayfare_field*>(options, wayfare_range, get(), from, max_cost);
    }
    Result<Flow> flow(const Goal& to, const Options& options = {}) const {
        const Span<Point> goals = to.points();
        return ask<Flow, wayfare_flow*>(options, wayfare_flow_new, get(), detail::first(goals), goals.size());
    }
    Result<Explanation> explain(Point from, const Goal& to, const Options& options = {},
                                std::optional<Point> via = std::nullopt) const {
        const Span<Point> goals = to.points();
        const wayfare_point through = via.value_or(Point());
        return ask<Explanation, wayfare_explanation*>(options, wayfare_explain, get(), from, detail::first(goals),
                                                      goals.size(), via ? &through : nullptr);
    }

private:
    friend class Searcher;

    template <class Function, class... Arguments>
    static Result<Map> make(Function function, Arguments... arguments) {
        return detail::get<Map, wayfare_map*>(function, arguments...);
    }

    template <class T, class Out, class Function, class... Arguments>
    static Result<T> ask(const Options& options, Function function, Arguments... arguments) {
        if (!options.state()) return options.state().error();
        return detail::get<T, Out>(function, arguments..., options.get());
    }

    Result<Answer> path_with(wayfare_searcher* searcher, Point from, const Goal& to, const Options& options) const {
        const Span<Point> goals = to.points();
        return ask<Answer, const wayfare_answer*>(options, wayfare_searcher_path, searcher, get(), from,
                                                  detail::first(goals), goals.size());
    }
};

// Keeps the planner of Algorithm::DStarLite between the queries of one unit.
class Searcher : public detail::Handle<wayfare_searcher> {
public:
    Searcher() {
        wayfare_searcher* made = nullptr;
        wayfare_searcher_new(&made);
        raw_.reset(made);
    }

    Result<Answer> path(const Map& map, Point from, const Goal& to, const Options& options = {}) {
        return map.path_with(get(), from, to, options);
    }
};

}  // namespace wayfare
