// The wayfare pathfinder for C++17, without exceptions or RTTI. wayfare.h describes each call.
//
// A call that can fail returns a Result. A handle can be moved but not copied, and frees itself.

#pragma once

#include <cmath>
#include <cstddef>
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

// BEGIN GENERATED enums, with the values of those in wayfare.h: run `cargo run -p wayfare-generate`
// Whether a call worked, or else the kind of its error.
enum class Code {
    Ok, OutOfBounds, UnknownNode, InvalidCost, InvalidOption, Overflow, BadInput, Internal, Cancelled
};
inline const char* name(Code value) { return wayfare_code_name(static_cast<int>(value)); }

// What an agent is doing.
enum class AgentState {
    Idle, Planning, Moving, Waiting, OnLink, Arrived, NoPath, Stuck
};
inline const char* name(AgentState value) { return wayfare_agent_state_name(static_cast<int>(value)); }

// Why an agent has no path, or is stuck.
enum class AgentReason {
    None, StartBlocked, GoalBlocked, Unreachable, BlockedByAgents, BlockedByWalls, NoSpeed
};
inline const char* name(AgentReason value) { return wayfare_agent_reason_name(static_cast<int>(value)); }

// What an agent of a fleet is doing.
enum class FleetState {
    Idle, Planning, Moving, Arrived, NoPath, Stuck
};
inline const char* name(FleetState value) { return wayfare_fleet_state_name(static_cast<int>(value)); }

// How a query ended.
enum class Status {
    Found, Partial, NoPath, Incomplete
};
inline const char* name(Status value) { return wayfare_status_name(static_cast<int>(value)); }

// What is proven about the cost of a path.
enum class Quality {
    None, Exact, Bounded, Unproven
};
inline const char* name(Quality value) { return wayfare_quality_name(static_cast<int>(value)); }

// Why no path to the goal was found.
enum class Reason {
    None, StartBlocked, GoalBlocked, Unreachable, OverMaxCost, MaxExpansions, MaxMemory, Cancelled, Inconclusive
};
inline const char* name(Reason value) { return wayfare_reason_name(static_cast<int>(value)); }

// A search algorithm. If the one that is asked for cannot answer a query, another runs.
enum class Algorithm {
    Auto, Dijkstra, AStar, Jps, HubLabels, DStarLite, Hpa, Polyanya, Corridor, BlockAstar
};
inline const char* name(Algorithm value) { return wayfare_algorithm_name(static_cast<int>(value)); }

// What an agent or an obstacle does at the end of its path.
enum class AtEnd {
    Stay, Leave
};
inline const char* name(AtEnd value) { return wayfare_at_end_name(static_cast<int>(value)); }
// END GENERATED enums

// Why a call failed, and what to do about it.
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

// Sends every later warning to a function, in place of standard error. It must not call this library.
inline void on_warning(void (*handler)(const char* message, void* context), void* context = nullptr) {
    wayfare_on_warning(handler, context);
}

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

namespace detail {

template <class T>
constexpr bool is_byte = sizeof(T) == 1 && (std::is_integral_v<T> || std::is_same_v<T, std::byte>);
template <>
inline constexpr bool is_byte<void> = false;

// Whether an array of another type can be read as one of To: both are bytes, or they differ only in sign.
template <class From, class To>
constexpr bool reads_as() {
    if constexpr (std::is_unsigned_v<To> && !is_byte<To>) {
        return std::is_same_v<From, std::make_signed_t<To>>;
    } else {
        return is_byte<From> && is_byte<To>;
    }
}

// The type of the items of an array or a vector.
template <class List>
using Item = std::remove_cv_t<std::remove_pointer_t<decltype(std::data(std::declval<const List&>()))>>;

}  // namespace detail

// An argument that borrows an array, a vector, a braced list, or a pointer and a length.
// Integers may have either sign, so the int32 indices of a game engine need no copy.
template <class T>
class Span {
    template <class Pointer>
    static constexpr bool takes =
        std::is_convertible_v<Pointer, const T*> ||
        (std::is_pointer_v<Pointer> && detail::reads_as<std::remove_cv_t<std::remove_pointer_t<Pointer>>, T>());

public:
    constexpr Span() = default;
    // A template, so that {0, 0} is not taken for a null pointer.
    template <class Pointer, class Length,
              class = std::enable_if_t<takes<Pointer> && std::is_convertible_v<Length, std::size_t>>>
    constexpr Span(Pointer first, Length length) : first_(as_items(first)), length_(static_cast<std::size_t>(length)) {}
    constexpr Span(std::initializer_list<T> list) : Span(list.begin(), list.size()) {}
    template <class List, class = std::enable_if_t<takes<const detail::Item<List>*>>>
    constexpr Span(const List& list) : Span(std::data(list), std::size(list)) {}

    constexpr const T* data() const { return first_; }
    constexpr std::size_t size() const { return length_; }

private:
    template <class Pointer>
    static constexpr const T* as_items(Pointer first) {
        if constexpr (std::is_convertible_v<Pointer, const T*>) {
            return first;
        } else {
            return reinterpret_cast<const T*>(first);
        }
    }

    const T* first_ = nullptr;
    std::size_t length_ = 0;
};

// An argument that borrows text, or bytes of any type: a vector of them, or a pointer and a length.
class Bytes : public std::string_view {
public:
    using std::string_view::basic_string_view;
    constexpr Bytes() = default;
    template <class Text, std::enable_if_t<std::is_convertible_v<const Text&, std::string_view>, int> = 0>
    constexpr Bytes(const Text& text) : std::string_view(as_text(text)) {}
    template <class Byte, class Length, class = std::enable_if_t<detail::is_byte<Byte> && std::is_integral_v<Length>>>
    Bytes(const Byte* first, Length length)
        : std::string_view(reinterpret_cast<const char*>(first), static_cast<std::size_t>(length)) {}
    template <class List, std::enable_if_t<detail::is_byte<detail::Item<List>> &&
                                           !std::is_convertible_v<const List&, std::string_view>, int> = 0>
    Bytes(const List& list) : Bytes(std::data(list), std::size(list)) {}

private:
    static constexpr std::string_view as_text(std::string_view text) { return text; }
};

namespace detail {

struct Free {
    void operator()(const void* object) const { wayfare_free(object); }
};

// Matches the types that would silently convert to a cost: true to 1, and '#' to 35.
template <class T>
using NotACost = std::enable_if_t<std::is_same_v<T, bool> || std::is_same_v<T, char>>;

template <class T>
using Owned = std::unique_ptr<T, Free>;

// The error of the call that this thread has just made.
inline Error last_error(wayfare_code code) {
    const Owned<wayfare_bytes> message(wayfare_copy_message(WAYFARE_SPELLING_SNAKE));
    return {static_cast<Code>(code), message->data};
}

inline Result<> result(wayfare_code code) { return code == WAYFARE_CODE_OK ? Result<>() : last_error(code); }

// Calls a function such as wayfare_searcher_new(), which fails only if its argument is null.
// Calls a function that writes one item for each cell of a grid.
template <class T>
Result<std::vector<T>> each_cell(wayfare_code (*write)(const wayfare_map*, T*, std::size_t), const wayfare_map* map) {
    wayfare_shape shape{};
    wayfare_code code = wayfare_map_shape(map, &shape);
    std::vector<T> items(static_cast<std::size_t>(shape.width) * shape.height);
    if (code == WAYFARE_CODE_OK) code = write(map, items.data(), items.size());
    if (code != WAYFARE_CODE_OK) return last_error(code);
    return items;
}

template <class Raw>
Raw* create(wayfare_code (*function)(Raw**)) {
    Raw* made = nullptr;
    function(&made);
    return made;
}

inline Owned<wayfare_answer_buffer> new_buffer() {
    return Owned<wayfare_answer_buffer>(create(wayfare_answer_buffer_new));
}

inline const wayfare_point* first(Span<Point> points) {
    static_assert(sizeof(Point) == sizeof(wayfare_point) && std::is_standard_layout_v<Point>);
    return reinterpret_cast<const wayfare_point*>(points.data());
}

inline std::vector<Point> copy(const wayfare_point* points, std::size_t length) {
    return std::vector<Point>(points, points + length);
}

inline const double* or_null(const std::optional<double>& number) { return number ? &*number : nullptr; }

// Calls a function whose last argument is its output, and converts that output to a T.
template <class T, class Out, class Function, class... Arguments>
Result<T> get(Function function, Arguments... arguments) {
    Out out{};
    const wayfare_code code = function(arguments..., &out);
    if (code != WAYFARE_CODE_OK) return last_error(code);
    if constexpr (std::is_same_v<Out, wayfare_bytes*>) {
        const Owned<wayfare_bytes> bytes(out);
        return T(bytes->data, bytes->length);
    } else if constexpr (std::is_same_v<Out, wayfare_points*>) {
        const Owned<wayfare_points> points(out);
        return copy(points->points, points->length);
    } else if constexpr (std::is_same_v<Out, wayfare_tiles*>) {
        const Owned<wayfare_tiles> tiles(out);
        return T(tiles->tiles, tiles->tiles + tiles->length);
    } else if constexpr (std::is_same_v<Out, wayfare_fleet_ids*>) {
        const Owned<wayfare_fleet_ids> list(out);
        return T(list->ids, list->ids + list->length);
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
        return std::isnan(out) ? T() : T(out);
    } else if constexpr (std::is_same_v<T, std::optional<Point>>) {
        return std::isnan(out.x) ? T() : T(out);
    } else {
        return T(out);
    }
}

template <class Raw>
class Handle {
public:
    // An empty handle, like one that was moved from. Calls on it fail.
    Handle() = default;
    explicit Handle(Raw* raw) : raw_(raw) {}

    // For the functions of wayfare.h.
    Raw* get() const { return raw_.get(); }

protected:
    Owned<Raw> raw_;
};

}  // namespace detail

// An argument that is one goal, or several of which the cheapest is wanted.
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

// A flag that stops searches, prepare() and bakes from another thread. Pass it to Options::cancel() or to a bake.
class Cancel : public detail::Handle<wayfare_cancel> {
public:
    Cancel() : Handle(detail::create(wayfare_cancel_new)) {}

    // A search then ends with Reason::Cancelled, and other work fails with Code::Cancelled. The flag stays raised.
    void raise() const { wayfare_cancel_raise(get()); }
};

// On a temporary, a method returns a value and not a reference, so that the result of a chain can be kept.
#define WAYFARE_OPTION(signature, call)  \
    Options& signature& { return call; } \
    Options signature&& { return std::move(call); }

// The options of queries. If a value is invalid, every query that is given these options fails with its error.
class Options : public detail::Handle<wayfare_options> {
public:
    WAYFARE_OPTION(set(const char* option, const char* value), apply(wayfare_options_set, option, value))
    WAYFARE_OPTION(set(const char* option, double value), apply(wayfare_options_set_number, option, value))
    // Lets a flag stop the work of every call that is given these options.
    WAYFARE_OPTION(cancel(const Cancel& flag), apply(wayfare_options_set_cancel, flag.get()))

    // BEGIN GENERATED options: run `cargo run -p wayfare-generate`
    // The neighbours of a cell: 8, 4, a hex layout or any angle; among voxels 26, 18 or 6, or 8 or 4 to keep to one
    // floor. Default: 8, 26 among voxels, or the map's own hexes. Names: 8, 4, hex-odd-r, hex-even-r, hex-odd-q,
    // hex-even-q, any, 26, 18, 6.
    WAYFARE_OPTION(moves(const char* value), set("moves", value))
    WAYFARE_OPTION(moves(int value), set("moves", value))
    // When a diagonal move may cut a corner: never, if one side cell is free, or always. Default: never. Names: never,
    // one-side, always.
    WAYFARE_OPTION(corners(const char* value), set("corners", value))
    // The length of a diagonal move. Default: sqrt(2).
    WAYFARE_OPTION(diagonal_cost(double value), set("diagonal_cost", value))
    // The unit covers this many cells along each axis, and its point is the top-left one. Default: 1.
    WAYFARE_OPTION(size(std::uint64_t value), set("size", double(value)))
    // On a navmesh, keep this far from walls, obstacles and blocked areas, less the radius that the mesh was baked for.
    // Default: 0.
    WAYFARE_OPTION(radius(double value), set("radius", value))
    // Arrive at any free point at most this far from a goal, which may itself be blocked. Default: 0.
    WAYFARE_OPTION(within(double value), set("within", value))
    // If no goal can be reached, go to the reachable point that is closest to one. Default: off.
    WAYFARE_OPTION(nearest(bool on = true), set("nearest", on))
    // On a navmesh, move each end to the closest point of the mesh within this distance. Default: 0.
    WAYFARE_OPTION(snap(double value), set("snap", value))
    // How to search. auto is the fastest exact method. If the one named cannot answer the query, another runs, and the
    // answer says which. Default: auto.
    WAYFARE_OPTION(algorithm(Algorithm value), set("algorithm", name(value)))
    // The estimate of the cost to the goal. auto never overestimates. Several names mean their maximum. Default: auto.
    // Names: auto, zero, manhattan, octile, chebyshev, euclidean, given, landmarks.
    WAYFARE_OPTION(heuristic(const char* value), set("heuristic", value))
    // Accept a path of up to this many times the cheapest, to find it sooner. Default: 1.
    WAYFARE_OPTION(weight(double value), set("weight", value))
    // Which points of the path to list: all its cells, only its corners, or none. Default: cells. Names: cells,
    // corners, none.
    WAYFARE_OPTION(points(const char* value), set("points", value))
    // Add waypoints, joined by straight lines that cross no wall and no ground that costs more than the path's.
    // Default: off.
    WAYFARE_OPTION(smooth(bool on = true), set("smooth", on))
    // Accept only a path that costs at most this. Default: none.
    WAYFARE_OPTION(max_cost(double value), set("max_cost", value))
    // Stop, incomplete, rather than expand more nodes than this. Default: none.
    WAYFARE_OPTION(max_expansions(std::uint64_t value), set("max_expansions", double(value)))
    // Stop, incomplete, rather than let the search take more bytes than this. Default: none.
    WAYFARE_OPTION(max_memory(std::uint64_t value), set("max_memory", double(value)))
    // What each terrain class costs this unit: a number above 0, or blocked. Default: none. INFINITY is blocked.
    WAYFARE_OPTION(cost(const char* terrain, double value), apply(wayfare_options_set_cost, terrain, value))
    // An extra cost for each of some cells, for this query alone: 0 or more, or blocked. Default: none. INFINITY is
    // blocked.
    WAYFARE_OPTION(overlay(Span<Point> cells, Span<double> costs), apply_costs(wayfare_options_set_overlay, cells, costs))
    // An extra cost for each of some arcs of a graph, for this query alone: 0 or more, or blocked. Default: none.
    // INFINITY is blocked.
    WAYFARE_OPTION(arc_overlay(Span<Point> from, Span<Point> to, Span<double> costs), apply_costs(wayfare_options_set_arc_overlay, from, to, costs))
    // Run in steps of at most this many expansions. The answer is the same. Default: none.
    WAYFARE_OPTION(slice(std::uint64_t value), set("slice", double(value)))
    // Write the search's events to this file. Default: none. With "-", they are put in the answer.
    WAYFARE_OPTION(trace(const char* file), set("trace", file))
    // The most bytes that the indexes of prepare may take. Default: 256MB.
    WAYFARE_OPTION(max_index_memory(std::uint64_t value), set("max_index_memory", double(value)))
    // How much work prepare may do, as a multiple of the default for a map of this size. Default: 1.
    WAYFARE_OPTION(index_effort(double value), set("index_effort", value))
    // END GENERATED options

    template <class T, class = detail::NotACost<T>>
    void cost(const char*, T) && = delete;
    template <class T, class = detail::NotACost<T>>
    void cost(const char*, T) & = delete;

    // The error of the first invalid value, if there was one.
    const Result<>& state() const { return state_; }

private:
    template <class Function>
    Options& apply_costs(Function function, Span<Point> cells, Span<double> costs) {
        if (cells.size() != costs.size() && state_) {
            state_ = Error{Code::InvalidOption, "cells and costs differ in length; give one cost for each cell"};
        }
        return apply(function, detail::first(cells), costs.data(), cells.size());
    }

    template <class Function>
    Options& apply_costs(Function function, Span<Point> from, Span<Point> to, Span<double> costs) {
        if ((from.size() != costs.size() || to.size() != costs.size()) && state_) {
            state_ = Error{Code::InvalidOption, "from, to and costs differ in length; give one of each for each arc"};
        }
        return apply(function, detail::first(from), detail::first(to), costs.data(), costs.size());
    }

    template <class Function, class... Arguments>
    Options& apply(Function function, Arguments... arguments) {
        if (!raw_) raw_.reset(detail::create(wayfare_options_new));
        if (state_) state_ = detail::result(function(get(), arguments...));
        return *this;
    }

    Result<> state_;
};

#undef WAYFARE_OPTION

// A leg of a path that takes a link: from path[index] to path[index + 1].
struct LinkTaken {
    std::size_t index;
    // Empty if the link has no id.
    std::string id;

    explicit LinkTaken(wayfare_link_taken raw) : index(raw.index), id(raw.id != nullptr ? raw.id : "") {}
};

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
    std::vector<LinkTaken> links;
    std::string trace;

    explicit Answer(const wayfare_answer* raw)
        : status(static_cast<Status>(raw->status)),
          quality(static_cast<Quality>(raw->quality)),
          reason(static_cast<Reason>(raw->reason)),
          algorithm(static_cast<Algorithm>(raw->algorithm)),
          cost(raw->cost),
          lower_bound(raw->lower_bound),
          bound(raw->bound),
          version(raw->version),
          stats(raw->stats),
          path(detail::copy(raw->path, raw->path_length)),
          waypoints(detail::copy(raw->waypoints, raw->waypoints_length)),
          links(raw->links, raw->links + raw->links_length),
          trace(raw->trace != nullptr ? raw->trace : "") {}

    bool found() const { return status == Status::Found; }
};

// The cost from each of some starts to each of some goals.
struct CostTable {
    std::size_t rows, columns;
    // A row for each start, one after another. A cost is INFINITY where there is no path.
    std::vector<double> costs;
    Quality quality;

    explicit CostTable(wayfare_costs* made)
        : rows(made->rows),
          columns(made->columns),
          costs(made->costs, made->costs + rows * columns),
          quality(static_cast<Quality>(made->quality)) {
        wayfare_free(made);
    }

    double at(std::size_t start, std::size_t goal) const { return costs[start * columns + goal]; }
};

// One of the k cheapest paths.
struct RankedPath {
    double cost;
    std::vector<Point> path;

    explicit RankedPath(wayfare_ranked_path raw) : cost(raw.cost), path(detail::copy(raw.path, raw.path_length)) {}
};

// The cheapest paths of a graph, in order of cost. wayfare_ranked_paths describes the fields.
struct KPaths {
    Status status;
    Reason reason;
    double lower_bound;
    std::vector<RankedPath> paths;

    explicit KPaths(wayfare_ranked_paths* made)
        : status(static_cast<Status>(made->status)),
          reason(static_cast<Reason>(made->reason)),
          lower_bound(made->lower_bound),
          paths(made->paths, made->paths + made->paths_length) {
        wayfare_free(made);
    }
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

// Convex polygons that do not overlap.
struct Outlines {
    std::vector<Point> vertices;
    std::vector<std::uint32_t> sizes;

    explicit Outlines(wayfare_outlines* made)
        : vertices(detail::copy(made->vertices, made->vertices_length)),
          sizes(made->sizes, made->sizes + made->length) {
        wayfare_free(made);
    }
};

// A list of points, each with its cost from the origin and its neighbour on the path to the origin.
struct Field {
    std::vector<Point> points, toward;
    std::vector<double> costs;

    explicit Field(wayfare_field* made)
        : points(detail::copy(made->points, made->length)),
          toward(detail::copy(made->toward, made->length)),
          costs(made->costs, made->costs + made->length) {
        const std::shared_ptr<wayfare_field> owner(made, wayfare_free);
        if (made->mesh_range) mesh_range_ = {owner, made->mesh_range};
    }

    // These three are for a range on a navmesh. Out of range, the cost is infinite and the path is empty.
    Result<double> cost(Point to) const {
        return detail::get<double, double>(wayfare_mesh_range_cost, mesh_range_.get(), to);
    }
    Result<std::vector<Point>> path_to(Point to) const {
        return detail::get<std::vector<Point>, wayfare_points*>(wayfare_mesh_range_path_to, mesh_range_.get(), to);
    }
    Result<Outlines> outlines(double max_cost = INFINITY) const {
        return detail::get<Outlines, wayfare_outlines*>(wayfare_mesh_range_outlines, mesh_range_.get(), max_cost);
    }

private:
    std::shared_ptr<const wayfare_mesh_range> mesh_range_;
};

// A flow field: the cost and the next step to the nearest goal, from every point.
class Flow : public detail::Handle<wayfare_flow> {
public:
    using Handle::Handle;

    Result<wayfare_move> at(Point point) const {
        return detail::get<wayfare_move, wayfare_move>(wayfare_flow_at, get(), point);
    }
    Result<bool> takes_link(Point point) const {
        return detail::get<bool, bool>(wayfare_flow_takes_link, get(), point);
    }
    Result<Field> field() const { return detail::get<Field, wayfare_field*>(wayfare_flow_field, get()); }
    Result<> update() { return detail::result(wayfare_flow_update(get())); }

    // Builds the field, or repairs it after edits, for about this much work. Returns the work that it did.
    Result<std::uint64_t> tick(std::uint64_t work) {
        return detail::get<std::uint64_t, std::uint64_t>(wayfare_flow_tick, get(), work);
    }
    // Ticks until the field is finished or `time_is_up()`, which is asked before every 1,024 units of work.
    template <class Clock> Result<std::uint64_t> tick_until(Clock time_is_up) {
        std::uint64_t done = 0;
        for (std::uint64_t work = 0;; work = 1024) {
            auto did = tick(work);
            if (!did) return did;
            done += did.value();
            if (is_finished().value() || time_is_up()) return done;
        }
    }
    Result<bool> is_finished() const { return detail::get<bool, bool>(wayfare_flow_is_finished, get()); }
    // The next step or, from a point that is not settled, a legal move that may prove to be a detour.
    Result<Point> next_so_far(Point point) const {
        return detail::get<Point, wayfare_point>(wayfare_flow_next_so_far, get(), point);
    }
};

// Watches paths, each under a key such as its unit's id, and says which of them the map's edits have broken.
class PathWatcher : public detail::Handle<wayfare_watcher> {
public:
    using Handle::Handle;

    struct Break {
        std::uint64_t key;
        // The index of the path's first point that cannot be reached from the one before.
        std::size_t index;
    };

    // Watches an answer's path or waypoints, in place of any path that the key has. Give the options of its query.
    Result<> watch(std::uint64_t key, Span<Point> path, const Options& options = {}) {
        if (!options.state()) return options.state();
        return detail::result(wayfare_watcher_watch(get(), key, detail::first(path), path.size(), options.get()));
    }
    // Says that a key's unit has reached the point at this index, so that the path before it no longer matters.
    Result<> reached(std::uint64_t key, std::size_t index) {
        return detail::result(wayfare_watcher_reached(get(), key, index));
    }
    Result<> forget(std::uint64_t key) { return detail::result(wayfare_watcher_forget(get(), key)); }
    Result<bool> is_watched(std::uint64_t key) {
        return detail::get<bool, bool>(wayfare_watcher_is_watched, get(), key);
    }

    // The paths that are broken now. They are no longer watched.
    Result<std::vector<Break>> poll() {
        wayfare_breaks* made = nullptr;
        const wayfare_code code = wayfare_watcher_poll(get(), &made);
        if (code != WAYFARE_CODE_OK) return detail::last_error(code);
        const detail::Owned<wayfare_breaks> list(made);
        std::vector<Break> breaks(list->length);
        for (std::size_t nth = 0; nth < breaks.size(); nth++) breaks[nth] = {list->keys[nth], list->indexes[nth]};
        return breaks;
    }
};

// The size of an agent and how it moves. It begins with the defaults, and wayfare_agent_options describes the fields.
struct AgentOptions : wayfare_agent_options {
    AgentOptions() : wayfare_agent_options() { wayfare_agent_defaults(this); }
    AgentOptions(const wayfare_agent_options& options) : wayfare_agent_options(options) {}
};

// One agent as it is now.
struct Agent {
    Point position, velocity;
    std::optional<Point> goal;
    // The length of the rest of its route, if it is on its way.
    std::optional<double> remaining_distance;
    AgentState state;
    AgentReason reason;

    explicit Agent(const wayfare_agent_info& info)
        : position(info.position),
          velocity(info.velocity),
          goal(std::isnan(info.goal.x) ? std::nullopt : std::optional<Point>(info.goal)),
          remaining_distance(std::isnan(info.remaining_distance) ? std::nullopt : std::optional(info.remaining_distance)),
          state(static_cast<AgentState>(info.state)),
          reason(static_cast<AgentReason>(info.reason)) {}
};

// An agent has changed its state.
struct AgentEvent {
    std::uint32_t agent;
    AgentState state;
    AgentReason reason;
};

// The link that an agent is crossing. Its id is empty and its class is 0 if it has none.
struct AgentLink {
    Point from, to;
    std::string id;
    char terrain;
};

// Agents that walk to their goals on a grid or a navmesh, and avoid each other. The calls that list something of each
// agent refill a vector of yours, in the order added, so a frame allocates nothing.
class Crowd : public detail::Handle<wayfare_crowd> {
public:
    using Handle::Handle;

    // Adds an idle agent, and returns its id. Of `costs`, only cost and overlay count.
    Result<std::uint32_t> add(Point at, const AgentOptions& options = {}, const Options& costs = {}) {
        if (!costs.state()) return costs.state().error();
        return detail::get<std::uint32_t, std::uint32_t>(wayfare_crowd_add, get(), at, &options, costs.get());
    }
    Result<> remove(std::uint32_t agent) { return detail::result(wayfare_crowd_remove(get(), agent)); }
    Result<> set_goal(std::uint32_t agent, Point to) { return detail::result(wayfare_crowd_set_goal(get(), agent, to)); }
    Result<> order(Span<std::uint32_t> agents, Point to) {
        return detail::result(wayfare_crowd_order(get(), agents.data(), agents.size(), to));
    }
    Result<> follow(std::uint32_t agent, std::uint32_t leader) {
        return detail::result(wayfare_crowd_follow(get(), agent, leader));
    }
    Result<> stop(std::uint32_t agent) { return detail::result(wayfare_crowd_stop(get(), agent)); }

    Result<AgentOptions> options(std::uint32_t agent) const {
        return detail::get<AgentOptions, wayfare_agent_options>(wayfare_crowd_options, get(), agent);
    }
    // It keeps its cost and its overlay, unless any option of `costs` is set.
    Result<> set_options(std::uint32_t agent, const AgentOptions& options, const Options& costs = {}) {
        if (!costs.state()) return costs.state();
        return detail::result(wayfare_crowd_set_options(get(), agent, &options, costs.get(), costs.get()));
    }
    Result<> set_position(std::uint32_t agent, Point at) { return detail::result(wayfare_crowd_set_position(get(), agent, at)); }
    Result<> set_positions(Span<Point> all) {
        return detail::result(wayfare_crowd_set_positions(get(), detail::first(all), all.size()));
    }
    Result<> set_velocity(std::uint32_t agent, Point velocity) {
        return detail::result(wayfare_crowd_set_velocity(get(), agent, velocity));
    }
    Result<> finish_link(std::uint32_t agent) { return detail::result(wayfare_crowd_finish_link(get(), agent)); }
    Result<> set_threads(std::size_t threads) { return detail::result(wayfare_crowd_set_threads(get(), threads)); }
    Result<> set_planning_budget(std::int64_t work) { return detail::result(wayfare_crowd_set_planning_budget(get(), work)); }

    Result<> tick(double seconds) { return detail::result(wayfare_crowd_tick(get(), seconds)); }

    Result<wayfare_crowd_counts> count() const {
        return detail::get<wayfare_crowd_counts, wayfare_crowd_counts>(wayfare_crowd_count, get());
    }
    Result<> ids(std::vector<std::uint32_t>& all) const { return list(wayfare_crowd_ids, all); }
    Result<> positions(std::vector<Point>& all) const { return list(wayfare_crowd_positions, all); }
    Result<> velocities(std::vector<Point>& all) const { return list(wayfare_crowd_velocities, all); }
    Result<> states(std::vector<AgentState>& all) const { return list(wayfare_crowd_states, all); }
    // The changes of state in the last tick.
    Result<> events(std::vector<AgentEvent>& all) const {
        return list(wayfare_crowd_events, all, &wayfare_crowd_counts::events);
    }

    Result<Agent> agent(std::uint32_t agent) const {
        return detail::get<Agent, wayfare_agent_info>(wayfare_crowd_agent, get(), agent);
    }
    Result<std::vector<Point>> route(std::uint32_t agent) const {
        return detail::get<std::vector<Point>, wayfare_points*>(wayfare_crowd_route, get(), agent);
    }
    Result<std::optional<AgentLink>> link(std::uint32_t agent) const {
        wayfare_agent_link* made = nullptr;
        const wayfare_code code = wayfare_crowd_link(get(), agent, &made);
        if (code != WAYFARE_CODE_OK) return detail::last_error(code);
        const detail::Owned<wayfare_agent_link> link(made);
        if (!link) return std::optional<AgentLink>();
        return std::optional(AgentLink{link->from, link->to, link->id != nullptr ? link->id : "", link->terrain});
    }

    // Everything but the map. Map::crowd() restores it.
    Result<std::string> save() const { return detail::get<std::string, wayfare_bytes*>(wayfare_crowd_save, get()); }
    Result<Crowd> copy() const { return detail::get<Crowd, wayfare_crowd*>(wayfare_crowd_copy, get()); }

private:
    template <class Raw, class T>
    Result<> list(wayfare_code (*write)(wayfare_crowd*, Raw*, std::size_t), std::vector<T>& all,
                  std::size_t wayfare_crowd_counts::*length = &wayfare_crowd_counts::agents) const {
        static_assert(sizeof(Raw) == sizeof(T) && std::is_standard_layout_v<T>);
        const auto counts = count();
        if (!counts) return counts.error();
        all.resize(counts.value().*length);
        return detail::result(write(get(), reinterpret_cast<Raw*>(all.data()), all.size()));
    }
};

// Paths on which no two agents collide, and what is proven about them. wayfare_fleet_plan describes the fields.
struct FleetPlan {
    Status status;
    Quality quality;
    Reason reason;
    double cost, lower_bound, bound, makespan;
    std::uint64_t work;
    double micros;
    // paths[i][t] is where agent i is at time t.
    std::vector<std::vector<Point>> paths;
    std::vector<std::uint32_t> blocked_agents;
    std::string verdict;

    explicit FleetPlan(wayfare_fleet_plan* made)
        : status(static_cast<Status>(made->status)),
          quality(static_cast<Quality>(made->quality)),
          reason(static_cast<Reason>(made->reason)),
          cost(made->cost),
          lower_bound(made->lower_bound),
          bound(made->bound),
          makespan(made->makespan),
          work(made->work),
          micros(made->micros),
          paths(made->paths_length),
          blocked_agents(made->blocked_agents, made->blocked_agents + made->blocked_agents_length),
          verdict(made->verdict) {
        for (std::size_t agent = 0; agent < paths.size(); agent++) {
            paths[agent] = detail::copy(made->paths[agent].points, made->paths[agent].length);
        }
        wayfare_free(made);
    }

    bool found() const { return status == Status::Found; }
};

// How long Map::plan_fleet() improves its plan. With neither an effort nor seconds, the effort is 1.
struct FleetBudget {
    // The same plan on every machine. 0 stops at the first plan, and each 1 more improves it for about a second.
    std::optional<double> effort = std::nullopt;
    std::optional<double> seconds = std::nullopt;
    std::size_t threads = 1;
};

// Finds a first plan for a fleet, and then cheaper ones for as long as it is stepped.
class FleetPlanner : public detail::Handle<wayfare_fleet_planner> {
public:
    using Handle::Handle;

    // With none, which is the default, steps go on until there is a proof.
    Result<> set_effort(std::optional<double> effort) {
        return detail::result(wayfare_fleet_planner_set_effort(get(), detail::or_null(effort)));
    }
    Result<> set_threads(std::size_t threads) { return detail::result(wayfare_fleet_planner_set_threads(get(), threads)); }
    // Does about this much work, and returns whether the answer is proven or the effort is spent.
    Result<bool> step(std::uint64_t work) { return detail::get<bool, bool>(wayfare_fleet_planner_step, get(), work); }
    // Steps until then, or for at most these seconds. With neither seconds nor an effort, it sets an effort of 1.
    Result<> run(std::optional<double> seconds = {}) {
        return detail::result(wayfare_fleet_planner_run(get(), detail::or_null(seconds)));
    }

    // The best plan so far, and its cost alone.
    Result<FleetPlan> plan() const { return detail::get<FleetPlan, wayfare_fleet_plan*>(wayfare_fleet_planner_plan, get()); }
    Result<std::optional<double>> cost() const {
        return detail::get<std::optional<double>, double>(wayfare_fleet_planner_cost, get());
    }
};

// One agent of a fleet as it is now.
struct FleetAgent {
    std::uint32_t id;
    FleetState state;
    Point position;
    std::optional<Point> goal;

    explicit FleetAgent(const wayfare_fleet_agent_info& info)
        : id(info.id),
          state(static_cast<FleetState>(info.state)),
          position(info.position),
          goal(std::isnan(info.goal.x) ? std::nullopt : std::optional<Point>(info.goal)) {}
};

// Agents that each take a whole cell or node, and move in steps without colliding. Between steps, you may add and
// remove agents, change goals and edit the map.
class Fleet : public detail::Handle<wayfare_fleet> {
public:
    using Handle::Handle;
    using Ids = std::vector<std::uint32_t>;

    // Adds an idle agent, and returns its id.
    Result<std::uint32_t> add(Point at) { return detail::get<std::uint32_t, std::uint32_t>(wayfare_fleet_add, get(), at); }
    // Adds an agent for each of a plan's paths to an empty fleet. They pass each place in the plan's order.
    Result<Ids> follow(const std::vector<std::vector<Point>>& paths) {
        std::vector<wayfare_points> views;
        views.reserve(paths.size());
        for (const auto& path : paths) views.push_back({detail::first(path), path.size()});
        return detail::get<Ids, wayfare_fleet_ids*>(wayfare_fleet_follow, get(), views.data(), views.size());
    }
    Result<> remove(std::uint32_t agent) { return detail::result(wayfare_fleet_remove(get(), agent)); }
    Result<> set_goal(std::uint32_t agent, Point to) { return detail::result(wayfare_fleet_set_goal(get(), agent, to)); }
    Result<> stop(std::uint32_t agent) { return detail::result(wayfare_fleet_stop(get(), agent)); }
    // Says that an agent cannot move in the next step.
    Result<> delay(std::uint32_t agent) { return detail::result(wayfare_fleet_delay(get(), agent)); }
    Result<> set_budget(std::uint64_t work) { return detail::result(wayfare_fleet_set_budget(get(), work)); }

    // Lets each agent move or wait once, and returns those that have just arrived.
    Result<Ids> step() { return detail::get<Ids, wayfare_fleet_ids*>(wayfare_fleet_step, get()); }

    Result<std::uint64_t> time() const { return detail::get<std::uint64_t, std::uint64_t>(wayfare_fleet_time, get()); }
    Result<std::size_t> count() const { return detail::get<std::size_t, std::size_t>(wayfare_fleet_count, get()); }
    Result<FleetAgent> agent(std::uint32_t agent) const {
        return detail::get<FleetAgent, wayfare_fleet_agent_info>(wayfare_fleet_agent, get(), agent);
    }
    // Every agent, in the order of their ids.
    Result<std::vector<FleetAgent>> agents() const {
        const auto length = count();
        if (!length) return length.error();
        std::vector<wayfare_fleet_agent_info> all(length.value());
        const wayfare_code code = wayfare_fleet_agents(get(), all.data(), all.size());
        if (code != WAYFARE_CODE_OK) return detail::last_error(code);
        return std::vector<FleetAgent>(all.begin(), all.end());
    }
    Result<Fleet> copy() const { return detail::get<Fleet, wayfare_fleet*>(wayfare_fleet_copy, get()); }
};

// Paths that are taken at known times, and a search for one agent's earliest arrival among them.
class Reservations : public detail::Handle<wayfare_reservations> {
public:
    using Handle::Handle;

    // Takes path[i] at time + i, and returns an id for release().
    Result<std::uint32_t> reserve(Span<Point> path, std::uint32_t time = 0, AtEnd at_end = AtEnd::Stay) {
        return detail::get<std::uint32_t, std::uint32_t>(wayfare_reservations_reserve, get(), detail::first(path),
                                                         path.size(), time, static_cast<int>(at_end));
    }
    Result<> release(std::uint32_t id) { return detail::result(wayfare_reservations_release(get(), id)); }
    // A plan with one path, which begins at `time` and is not reserved.
    Result<FleetPlan> path(Point from, Point to, std::uint32_t time = 0, AtEnd at_end = AtEnd::Stay) {
        return detail::get<FleetPlan, wayfare_fleet_plan*>(wayfare_reservations_path, get(), from, to, time,
                                                           static_cast<int>(at_end));
    }
};

// x, y and a heading in degrees from +x toward +y. Cell x,y covers x to x + 1 and y to y + 1.
using VehiclePose = wayfare_vehicle_pose;

// How a vehicle turns, its outline and what it pays. wayfare_vehicle describes the fields.
struct Vehicle {
    double turning_radius = 0;
    // {length, width}, or the x and y of each corner of a polygon. With no numbers, it is a point.
    std::vector<double> footprint = {};
    bool reverse = false;
    double reverse_penalty = 1, reversal_penalty = 0, within_degrees = 0;

    // The same for the C functions. It points into this one.
    wayfare_vehicle view() const {
        return {turning_radius, footprint.data(), footprint.size(), reverse, reverse_penalty, reversal_penalty, within_degrees};
    }
};

// A path that a vehicle can drive, and what is proven about it. wayfare_vehicle_route describes the fields.
struct VehicleRoute {
    Status status;
    Quality quality;
    Reason reason;
    double cost, lower_bound, bound, length;
    wayfare_stats stats;
    std::vector<VehiclePose> path;
    std::vector<std::uint32_t> reversals;
    bool starts_in_reverse;
    std::string verdict;

    explicit VehicleRoute(wayfare_vehicle_route* made)
        : status(static_cast<Status>(made->status)),
          quality(static_cast<Quality>(made->quality)),
          reason(static_cast<Reason>(made->reason)),
          cost(made->cost),
          lower_bound(made->lower_bound),
          bound(made->bound),
          length(made->length),
          stats(made->stats),
          path(made->path, made->path + made->path_length),
          reversals(made->reversals, made->reversals + made->reversals_length),
          starts_in_reverse(made->starts_in_reverse),
          verdict(made->verdict) {
        wayfare_free(made);
    }

    bool found() const { return status == Status::Found; }
};

// Does the work of Map::drive() in steps, on the map as that was at first.
class VehicleSearch : public detail::Handle<wayfare_vehicle_search> {
public:
    using Handle::Handle;

    // Does about this much work, and returns whether the search has ended or spent a budget.
    Result<bool> step(std::uint64_t work) { return detail::get<bool, bool>(wayfare_vehicle_search_step, get(), work); }
    // The route as it stands.
    Result<VehicleRoute> route() const {
        return detail::get<VehicleRoute, wayfare_vehicle_route*>(wayfare_vehicle_search_route, get());
    }
};

// A query that runs in steps.
class Search : public detail::Handle<wayfare_search> {
public:
    using Handle::Handle;

    // Expands at most this many nodes, and returns whether the search has ended.
    Result<bool> step(std::uint64_t work) { return detail::get<bool, bool>(wayfare_search_step, get(), work); }
    Result<Answer> answer() {
        const auto buffer = detail::new_buffer();
        return detail::get<Answer, const wayfare_answer*>(wayfare_search_answer_into, get(), buffer.get());
    }
    Result<std::vector<Point>> path_so_far() {
        return detail::get<std::vector<Point>, wayfare_points*>(wayfare_search_path_so_far, get());
    }
};

// Runs many queries within a budget of work for each frame.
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
        return detail::result(
            wayfare_scheduler_submit(get(), key, from, detail::first(goals), goals.size(), options.get(), priority));
    }
    Result<> cancel(std::uint64_t key) { return detail::result(wayfare_scheduler_cancel(get(), key)); }
    Result<> tick(std::uint64_t work) { return detail::result(wayfare_scheduler_tick(get(), work)); }
    Result<std::size_t> pending() { return detail::get<std::size_t, std::size_t>(wayfare_scheduler_pending, get()); }
    Result<bool> is_pending(std::uint64_t key) {
        return detail::get<bool, bool>(wayfare_scheduler_is_pending, get(), key);
    }
    Result<std::vector<Point>> path_so_far(std::uint64_t key) {
        return detail::get<std::vector<Point>, wayfare_points*>(wayfare_scheduler_path_so_far, get(), key);
    }

    // Removes an answer that is ready, if there is one.
    // Code::Internal is returned only once, so that a loop that polls will end.
    std::optional<Finished> poll() {
        if (!raw_ || has_failed_) return std::nullopt;
        std::uint64_t key = 0;
        const wayfare_answer* answer = nullptr;
        const auto buffer = detail::new_buffer();
        const wayfare_code code = wayfare_scheduler_poll_into(get(), &key, buffer.get(), &answer);
        if (code == WAYFARE_CODE_INTERNAL) has_failed_ = true;
        if (code != WAYFARE_CODE_OK) return Finished{key, detail::last_error(code)};
        if (answer == nullptr) return std::nullopt;
        return Finished{key, Answer(answer)};
    }

private:
    bool has_failed_ = false;
};

// The optional parts of a graph.
struct GraphData {
    std::size_t nodes = 0;
    bool directed = false;
    std::vector<double> weights, positions, h;
    // The id of each node, as a JSON array.
    std::string ids;
};

// The optional parts of a navmesh.
struct MeshData {
    std::vector<std::uint32_t> sizes;
    std::string areas;
    double tolerance = 0;
};

// The optional parts of a link. The class is one letter, for which a query's cost prices or blocks the link.
struct LinkData {
    const char* id = nullptr;
    const char* link_class = nullptr;
    bool both_ways = false;
};

// A level's triangles: 3 coordinates for each vertex, and 3 indices for each triangle. It borrows its arrays.
struct Triangles {
    Span<double> vertices;
    Span<std::uint32_t> indices;
    // A terrain class for each triangle, or one for all.
    const char* areas = nullptr;
};

// The polygons of a navmesh. wayfare_polygons describes each list.
struct Polygons {
    std::vector<Point> vertices;
    std::vector<std::int32_t> neighbours;
    std::vector<std::uint32_t> sizes;
    std::string areas;

    explicit Polygons(wayfare_polygons* made)
        : vertices(detail::copy(made->vertices, made->vertices_length)),
          neighbours(made->neighbours, made->neighbours + made->vertices_length),
          sizes(made->sizes, made->sizes + made->length),
          areas(made->areas) {
        wayfare_free(made);
    }
};

// The column and the row of a navmesh's tile.
using Tile = wayfare_tile;

// The result of a raycast: where it ends, whether that is its target, and the ends of the wall that stopped it.
struct Ray {
    Point point;
    bool arrives;
    std::optional<std::pair<Point, Point>> wall;

    explicit Ray(const wayfare_ray& raw) : point(raw.point), arrives(raw.arrives) {
        if (!std::isnan(raw.wall_start.x)) wall.emplace(raw.wall_start, raw.wall_end);
    }
};

// A grid, voxels, a graph or a navmesh.
class Map : public detail::Handle<wayfare_map> {
public:
    using Handle::Handle;

    static Result<Map> open(const char* file, const char* reading = nullptr) {
        return make(wayfare_map_open, file, reading);
    }
    // Reads the text of a grid, or the contents of any file.
    static Result<Map> read(Bytes contents, const char* file = nullptr, const char* reading = nullptr) {
        return make(wayfare_map_read, contents.data(), contents.size(), file, reading);
    }
    static Result<Map> from_chars(Bytes cells, std::size_t width, std::size_t height) {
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
    // Bakes a navmesh. The settings are one on each line, such as "radius=0.4\nlive".
    static Result<Map> bake(const char* file, const char* settings = nullptr, const Cancel& cancel = {}) {
        return make(wayfare_map_bake, file, settings, cancel.get());
    }
    static Result<Map> bake_bytes(Bytes contents, const char* file = nullptr, const char* settings = nullptr,
                                  const Cancel& cancel = {}) {
        return make(wayfare_map_bake_bytes, contents.data(), contents.size(), file, settings, cancel.get());
    }
    static Result<Map> bake_triangles(const Triangles& level, const char* settings = nullptr,
                                      const Cancel& cancel = {}) {
        return make(wayfare_map_bake_triangles, level.vertices.data(), level.vertices.size(), level.indices.data(),
                    level.indices.size(), level.areas, settings, cancel.get());
    }

    Result<Map> copy() const { return make(wayfare_map_copy, get()); }
    // A copy of a grid with a resolution, an origin, inflation or masks. See wayfare_map_with_costmap().
    Result<Map> with_costmap(const char* settings, Span<std::uint8_t> keepout = {},
                             Span<std::uint8_t> speed_mask = {}) const {
        return make(wayfare_map_with_costmap, get(), settings, keepout.data(), keepout.size(), speed_mask.data(),
                    speed_mask.size());
    }
    // The cost of entering each cell of a grid, row by row. A wall's is infinite.
    Result<std::vector<double>> cell_costs() const { return detail::each_cell(wayfare_map_cell_costs, get()); }
    // Nav2's value from 0 to 255 for each cell of a grid, row by row.
    Result<std::vector<std::uint8_t>> costmap_values() const {
        return detail::each_cell(wayfare_map_costmap_values, get());
    }
    Result<wayfare_shape> shape() const { return detail::get<wayfare_shape, wayfare_shape>(wayfare_map_shape, get()); }
    Result<std::uint64_t> version() const {
        return detail::get<std::uint64_t, std::uint64_t>(wayfare_map_version, get());
    }
    Result<std::string> info() const { return detail::get<std::string, wayfare_bytes*>(wayfare_map_info, get()); }
    Result<std::string> save() const { return detail::get<std::string, wayfare_bytes*>(wayfare_map_save, get()); }
    Result<> save(const char* file) const { return detail::result(wayfare_map_save_file(get(), file)); }
    // Uses all cores. Queries on other threads go on meanwhile, and edits wait.
    Result<> prepare(const Options& options = {}) {
        return options.state() ? detail::result(wayfare_map_prepare(get(), options.get())) : options.state();
    }
    Result<Point> node(const char* id) const {
        const auto number = detail::get<std::uint32_t, std::uint32_t>(wayfare_map_node, get(), id);
        return number ? Result<Point>(Point::node(number.value())) : number.error();
    }
    /// The node of a graph that is nearest to some coordinates, such as a longitude and a latitude.
    Result<Point> node_at(Point at) const {
        const auto number = detail::get<std::uint32_t, std::uint32_t>(wayfare_map_node_at, get(), at);
        return number ? Result<Point>(Point::node(number.value())) : number.error();
    }
    /// A path on a graph as a GeoJSON feature, which follows the bends of the streets.
    Result<std::string> geojson(Span<Point> path) const {
        return detail::get<std::string, wayfare_bytes*>(wayfare_map_geojson, get(), detail::first(path), path.size());
    }
    Result<std::string> id(Point node) const {
        const auto number = node.x >= 0 && node.x < UINT32_MAX ? static_cast<std::uint32_t>(node.x) : UINT32_MAX;
        return detail::get<std::string, wayfare_bytes*>(wayfare_map_id, get(), number);
    }

    Result<> set(Span<Point> cells, char terrain) {
        return detail::result(wayfare_map_set(get(), detail::first(cells), cells.size(), terrain));
    }
    Result<> set_cost(Span<Point> cells, double cost) {
        return detail::result(wayfare_map_set_cost(get(), detail::first(cells), cells.size(), cost));
    }
    Result<> fill(Point first, Point size, char terrain) {
        return detail::result(wayfare_map_fill(get(), first, size, terrain));
    }
    Result<> fill_cost(Point first, Point size, double cost) {
        return detail::result(wayfare_map_fill_cost(get(), first, size, cost));
    }
    Result<> link(Point from, Point to, double cost, const LinkData& data = {}) {
        return detail::result(wayfare_map_add_link(get(), from, to, cost, data.id, data.link_class, data.both_ways));
    }
    template <class T, class = detail::NotACost<T>>
    void set_cost(Span<Point>, T) = delete;
    template <class T, class = detail::NotACost<T>>
    void fill_cost(Point, Point, T) = delete;
    template <class T, class = detail::NotACost<T>>
    void link(Point, Point, T, const LinkData& = {}) = delete;
    Result<> remove_link(const char* id) { return detail::result(wayfare_map_remove_link(get(), id)); }
    Result<> unlink(Point from, Point to) { return detail::result(wayfare_map_unlink(get(), from, to)); }
    Result<> set_passage(Point from, Point to, const char* state) {
        return detail::result(wayfare_map_set_passage(get(), from, to, state));
    }
    Result<std::uint64_t> add_obstacle(Span<Point> outline, double margin = 0, std::optional<double> height = {}) {
        return detail::get<std::uint64_t, std::uint64_t>(wayfare_map_add_obstacle_with_height, get(),
                                                         detail::first(outline), outline.size(), margin,
                                                         height ? &*height : nullptr);
    }
    Result<> remove_obstacle(std::uint64_t obstacle) {
        return detail::result(wayfare_map_remove_obstacle(get(), obstacle));
    }
    Result<std::uint64_t> paint(Span<Point> outline, const char* area, double margin = 0,
                                std::optional<double> height = {}) {
        return detail::get<std::uint64_t, std::uint64_t>(wayfare_map_paint, get(), detail::first(outline),
                                                         outline.size(), area, margin, height ? &*height : nullptr);
    }
    Result<> remove_paint(std::uint64_t id) { return detail::result(wayfare_map_remove_paint(get(), id)); }
    Result<std::size_t> changed() const { return detail::get<std::size_t, std::size_t>(wayfare_map_changed, get()); }

    // These three change a live level. Its mesh follows at the next rebake().
    Result<> set_geometry(const char* id, const Triangles& object) {
        return detail::result(wayfare_map_set_geometry(get(), id, object.vertices.data(), object.vertices.size(),
                                                       object.indices.data(), object.indices.size(), object.areas));
    }
    Result<> set_box(const char* id, Point corner, Point opposite, const char* area = nullptr) {
        return detail::result(wayfare_map_set_box(get(), id, corner, opposite, area));
    }
    Result<> remove_geometry(const char* id) { return detail::result(wayfare_map_remove_geometry(get(), id)); }
    // Bakes at most this many tiles, or with 0 all that are out of date. Returns the number that are left.
    Result<std::size_t> rebake(std::size_t max_tiles = 0) {
        return detail::get<std::size_t, std::size_t>(wayfare_map_rebake, get(), max_tiles);
    }

    Result<std::vector<Tile>> tiles() const {
        return detail::get<std::vector<Tile>, wayfare_tiles*>(wayfare_map_tiles, get());
    }
    Result<Map> tile(Tile at) const { return make(wayfare_map_tile, get(), at.column, at.row); }
    Result<> add_tiles(const Map& other) { return detail::result(wayfare_map_add_tiles(get(), other.get())); }
    Result<> remove_tile(Tile at) { return detail::result(wayfare_map_remove_tile(get(), at.column, at.row)); }
    Result<Polygons> polygons() const { return detail::get<Polygons, wayfare_polygons*>(wayfare_map_polygons, get()); }

    // For these five, the areas that the option cost blocks count as walls, and the unit keeps its radius from
    // walls. They allocate nothing once warm.
    Result<Ray> raycast(Point from, Point to, const Options& options = {}) const {
        return query<Ray, wayfare_ray>(options, wayfare_raycast, get(), from, to);
    }
    Result<Point> slide(Point from, Point to, const Options& options = {}) const {
        return query<Point, wayfare_point>(options, wayfare_slide, get(), from, to);
    }
    Result<std::optional<Point>> closest(Point at, const Options& options = {}) const {
        return query<std::optional<Point>, wayfare_point>(options, wayfare_closest, get(), at);
    }
    Result<std::optional<double>> height(Point at, const Options& options = {}) const {
        return query<std::optional<double>, double>(options, wayfare_height, get(), at);
    }
    Result<Point> random_point(Point from, std::uint64_t seed, const Options& options = {}) const {
        return query<Point, wayfare_point>(options, wayfare_random_point, get(), from, seed);
    }

    Result<Answer> path(Point from, const Goal& to, const Options& options = {}) const {
        return path_with(nullptr, nullptr, from, to, options);
    }
    Result<bool> reachable(Point from, const Goal& to, const Options& options = {}) const {
        const Span<Point> goals = to.points();
        return query<bool, bool>(options, wayfare_reachable, get(), from, detail::first(goals), goals.size());
    }
    Result<Search> search(Point from, const Goal& to, const Options& options = {}) const {
        const Span<Point> goals = to.points();
        return query<Search, wayfare_search*>(options, wayfare_search_new, get(), from, detail::first(goals),
                                            goals.size());
    }
    Result<Crowd> crowd() const { return detail::get<Crowd, wayfare_crowd*>(wayfare_crowd_new, get()); }
    // The crowd that Crowd::save() gave these bytes for.
    Result<Crowd> crowd(Bytes saved) const {
        return detail::get<Crowd, wayfare_crowd*>(wayfare_crowd_restore, get(), saved.data(), saved.size());
    }
    // Plans how agent i goes from starts[i] to goals[i], so that no two meet or swap places.
    Result<FleetPlan> plan_fleet(Span<Point> starts, Span<Point> goals, const Options& options = {},
                                 const FleetBudget& budget = {}) const {
        if (!options.state()) return options.state().error();
        return detail::get<FleetPlan, wayfare_fleet_plan*>(
            wayfare_plan_fleet, get(), detail::first(starts), starts.size(), detail::first(goals), goals.size(),
            options.get(), detail::or_null(budget.effort), detail::or_null(budget.seconds), budget.threads);
    }
    Result<FleetPlanner> fleet_planner(Span<Point> starts, Span<Point> goals, const Options& options = {}) const {
        return query<FleetPlanner, wayfare_fleet_planner*>(options, wayfare_fleet_planner_new, get(), detail::first(starts),
                                                           starts.size(), detail::first(goals), goals.size());
    }
    Result<Fleet> fleet(const Options& options = {}) const {
        return query<Fleet, wayfare_fleet*>(options, wayfare_fleet_new, get());
    }
    Result<Reservations> reservations(const Options& options = {}) const {
        return query<Reservations, wayfare_reservations*>(options, wayfare_reservations_new, get());
    }
    // Finds a route that a vehicle can drive from one pose to another, on a grid of squares.
    Result<VehicleRoute> drive(const Vehicle& vehicle, VehiclePose from, VehiclePose to, const Options& options = {}) const {
        const wayfare_vehicle view = vehicle.view();
        return query<VehicleRoute, wayfare_vehicle_route*>(options, wayfare_drive, get(), &view, from, to);
    }
    Result<VehicleSearch> vehicle_search(const Vehicle& vehicle, VehiclePose from, VehiclePose to,
                                         const Options& options = {}) const {
        const wayfare_vehicle view = vehicle.view();
        return query<VehicleSearch, wayfare_vehicle_search*>(options, wayfare_vehicle_search_new, get(), &view, from, to);
    }
    Result<PathWatcher> watcher() const {
        return detail::get<PathWatcher, wayfare_watcher*>(wayfare_watcher_new, get());
    }
    Result<Scheduler> scheduler() const {
        return detail::get<Scheduler, wayfare_scheduler*>(wayfare_scheduler_new, get());
    }
    Result<Field> range(Point from, double max_cost, const Options& options = {}) const {
        return query<Field, wayfare_field*>(options, wayfare_range, get(), from, max_cost);
    }
    Result<Flow> flow(const Goal& to, const Options& options = {}) const {
        const Span<Point> goals = to.points();
        return query<Flow, wayfare_flow*>(options, wayfare_flow_new, get(), detail::first(goals), goals.size());
    }
    // A flow field with no point settled yet, which its ticks build.
    Result<Flow> start_flow(const Goal& to, const Options& options = {}) const {
        const Span<Point> goals = to.points();
        return query<Flow, wayfare_flow*>(options, wayfare_flow_start, get(), detail::first(goals), goals.size());
    }
    // With 0 threads it uses all cores.
    Result<CostTable> cost_table(Span<Point> from, Span<Point> to, const Options& options = {},
                                 std::size_t threads = 0) const {
        return query<CostTable, wayfare_costs*>(options, wayfare_cost_table, get(), detail::first(from), from.size(),
                                                detail::first(to), to.size(), threads);
    }
    Result<KPaths> k_paths(Point from, Point to, std::size_t k, const Options& options = {}) const {
        return query<KPaths, wayfare_ranked_paths*>(options, wayfare_k_paths, get(), from, to, k);
    }
    Result<Explanation> explain(Point from, const Goal& to, const Options& options = {},
                                std::optional<Point> via = std::nullopt) const {
        const Span<Point> goals = to.points();
        const wayfare_point through = via.value_or(Point());
        return query<Explanation, wayfare_explanation*>(options, wayfare_explain, get(), from, detail::first(goals),
                                                      goals.size(), via ? &through : nullptr);
    }

private:
    friend class Searcher;

    template <class Function, class... Arguments>
    static Result<Map> make(Function function, Arguments... arguments) {
        return detail::get<Map, wayfare_map*>(function, arguments...);
    }

    template <class T, class Out, class Function, class... Arguments>
    static Result<T> query(const Options& options, Function function, Arguments... arguments) {
        if (!options.state()) return options.state().error();
        return detail::get<T, Out>(function, arguments..., options.get());
    }

    Result<Answer> path_with(wayfare_searcher* searcher, wayfare_answer_buffer* buffer, Point from, const Goal& to,
                             const Options& options) const {
        if (!options.state()) return options.state().error();
        const Span<Point> goals = to.points();
        return detail::get<Answer, const wayfare_answer*>(wayfare_path_into, searcher, get(), from,
                                                          detail::first(goals), goals.size(), options.get(), buffer);
    }
};

// The memory for the queries of one unit, thread or fiber.
// It keeps the plan of Algorithm::DStarLite from one query to the next.
class Searcher : public detail::Handle<wayfare_searcher> {
public:
    Searcher() : Handle(detail::create(wayfare_searcher_new)) {}

    Result<Answer> path(const Map& map, Point from, const Goal& to, const Options& options = {}) {
        return map.path_with(get(), detail::new_buffer().get(), from, to, options);
    }
};

}  // namespace wayfare
