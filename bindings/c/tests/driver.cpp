// Runs the script of bindings/conformance.

#include <iostream>
#include <sstream>
#include <thread>
#include <wayfare.hpp>

using namespace wayfare;
using Words = std::vector<std::string>;

namespace {

Words split(const std::string& text, char separator) {
    Words words;
    std::istringstream stream(text);
    for (std::string word; std::getline(stream, word, separator);) words.push_back(word);
    return words;
}

std::string refusal(const Error& error) { return std::string("error\t") + name(error.code); }

std::string edit(const Result<>& result) { return result ? "edited" : refusal(result.error()); }

std::string describe(const Result<Answer>& answer) {
    if (!answer) return refusal(answer.error());
    std::ostringstream line;
    line.precision(17);
    line << name(answer->status) << '\t' << name(answer->reason) << '\t' << name(answer->quality) << '\t'
         << answer->cost;
    for (const Point& point : answer->path) line << '\t' << point.x << ',' << point.y << ',' << point.z;
    for (const LinkTaken& link : answer->links) line << "\tlink:" << link.index << ':' << link.id;
    return line.str();
}

struct Driver {
    std::uint64_t slice = 0;
    std::size_t threads = 1;
    Result<Map> map = Map();
    Options options;
    std::vector<std::uint64_t> obstacles;

    Result<Answer> path(Point from, const Goal& to) const {
        if (slice == 0) return map->path(from, to, options);
        auto search = map->search(from, to, options);
        if (!search) return search.error();
        while (!search->step(slice).value()) {}
        return search->answer();
    }

    std::string paths(const std::vector<Point>& ends) const {
        Words lines(ends.size() / 2);
        std::vector<std::thread> workers(threads);
        for (std::size_t first = 0; first < threads; ++first) {
            workers[first] = std::thread([&, first] {
                for (std::size_t at = first; at < lines.size(); at += threads) {
                    lines[at] = describe(path(ends[2 * at], ends[2 * at + 1]));
                }
            });
        }
        for (std::thread& worker : workers) worker.join();
        std::string all;
        for (const std::string& line : lines) all += (all.empty() ? "" : "\n") + line;
        return all;
    }

    std::string reachable(Point from, const Goal& to) const {
        const Result<bool> result = map->reachable(from, to, options);
        if (!result.ok()) return refusal(result.error());
        return result.value() ? "done\ttrue" : "done\tfalse";
    }

    std::string crowd(const Words& parts, std::vector<Point> points) const {
        Crowd agents = map->crowd().value();
        AgentOptions unit;
        unit.radius = std::stod(parts[1]);
        for (std::size_t at = 0; at < points.size(); at += 2) {
            agents.set_goal(agents.add(points[at], unit).value(), points[at + 1]).value();
        }
        const int ticks = std::stoi(parts[0]);
        for (int tick = 0; tick < ticks; ++tick) {
            if (tick == ticks / 2) agents = map->crowd(agents.save().value()).value();
            agents.set_threads(threads).value();
            agents.tick(1.0 / 32).value();
        }
        agents.positions(points).value();
        std::ostringstream line;
        line.precision(17);
        line << "ticked\t\t\t" << agents.count()->time;
        for (const Point& point : points) line << '\t' << point.x << ',' << point.y << ',' << point.z;
        return line.str();
    }

    std::string link(Point from, Point to, const Words& parts) {
        const auto optional = [](const std::string& text) { return text.empty() ? nullptr : text.c_str(); };
        return edit(map->link(from, to, std::stod(parts[0]), {optional(parts[1]), optional(parts[2]), parts[3] == "2"}));
    }

    std::string step(const Words& words) {
        if (!map) return refusal(map.error());
        const std::string &verb = words[0], &value = words[1];
        std::vector<Point> points;
        for (auto word = words.begin() + 2; word != words.end(); ++word) {
            const Words at = split(*word, ',');
            const Result<Point> point = word->front() == '@'
                                            ? map->node(word->c_str() + 1)
                                            : Point(std::stod(at[0]), std::stod(at[1]), at.size() > 2 ? std::stod(at[2]) : 0);
            if (!point) return refusal(point.error());
            points.push_back(point.value());
        }
        if (verb == "path") return describe(path(points[0], Goal::any({points.data() + 1, points.size() - 1})));
        if (verb == "paths") return paths(points);
        if (verb == "reachable") return reachable(points[0], Goal::any({points.data() + 1, points.size() - 1}));
        if (verb == "crowd") return crowd(split(value, ','), points);
        if (verb == "set") return edit(map->set(points, value[0]));
        if (verb == "fill") return edit(map->fill(points[0], points[1], value[0]));
        if (verb == "link") return link(points[0], points[1], split(value, ','));
        if (verb == "remove_link") return edit(map->remove_link(value.c_str()));
        if (verb == "unlink") return edit(map->unlink(points[0], points[1]));
        if (verb == "remove") return edit(map->remove_obstacle(obstacles[std::stoul(value)]));
        obstacles.push_back(map->add_obstacle(points).value());
        return "edited";
    }

    void run(const Words& words) {
        if (words[0] == "open") {
            map = Map::open(words[1].c_str());
            obstacles.clear();
        } else if (words[0] == "prepare") {
            map->prepare().value();
            map = Map::read(map->save().value());
        } else if (words[0] == "option") {
            options.set(words[1].c_str(), words[2].c_str());
        } else if (words[0] == "cost") {
            options.cost(words[1].c_str(), std::stod(words[2]));
        } else {
            std::cout << step(words) << '\n';
            options = Options();
        }
    }
};

}  // namespace

int main(int /*count*/, char** arguments) {
    Driver driver;
    driver.slice = std::stoul(arguments[1]);
    driver.threads = std::stoul(arguments[2]);
    for (std::string line; std::getline(std::cin, line);) driver.run(split(line, '\t'));
}
