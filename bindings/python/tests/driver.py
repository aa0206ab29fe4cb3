"""Runs the script of bindings/conformance."""

import contextlib
import sys

import wayfare

WORK, THREADS = map(int, sys.argv[1:])


def path(level, start, goals, options):
    if not WORK:
        return level.path(start, to_any=goals, **options)
    search = level.search(start, to_any=goals, **options)
    while not search.step(WORK):
        pass
    return search.answer()


def describe(level, answer):
    points = [[level.nodes.index(at)] for at in answer.path] if isinstance(answer.path, list) else answer.path.tolist()
    words = [answer.status, answer.reason or "", answer.quality or "", repr(answer.cost)]
    links = [f"link:{link.index}:{link.id or ''}" for link in answer.links]
    return "\t".join(words + [",".join(map(repr, point)) for point in points] + links)


def crowd(level, ticks, radius, ends):
    agents = wayfare.Crowd(level)
    for start, goal in zip(ends[::2], ends[1::2], strict=True):
        agents.set_goal(agents.add(start, radius=radius), goal)
    for tick in range(int(ticks)):
        if tick == ticks // 2:
            agents = wayfare.Crowd(level, threads=THREADS, saved=agents.save())
        agents.tick(1 / 32)
    return "\t".join(
        ["ticked", "", "", repr(agents.time), *(",".join(map(repr, at)) for at in agents.positions.tolist())]
    )


def point(level, word):
    if word.startswith("@"):
        return next((node for node in level.nodes if str(node) == word[1:]), word)
    numbers = tuple(map(float, word.split(",")))
    return level.nodes[int(numbers[0])] if isinstance(level, wayfare.Graph) else numbers


def step(level, obstacles, options, verb, value, *words):
    if isinstance(level, wayfare.Error):
        raise level
    points = [point(level, word) for word in words]
    match verb:
        case "path":
            return describe(level, path(level, points[0], points[1:], options))
        case "paths":
            pairs = list(zip(points[::2], points[1::2], strict=True))
            sliced = (path(level, start, [goal], options) for start, goal in pairs)
            answers = sliced if WORK else level.paths(pairs, threads=THREADS, **options)
            return "\n".join(describe(level, answer) for answer in answers)
        case "reachable":
            return f"done\t{level.reachable(points[0], to_any=points[1:], **options)}".lower()
        case "crowd":
            return crowd(level, *map(float, value.split(",")), points)
        case "set":
            level.set(points, value)
        case "fill":
            level.fill(*points, value)
        case "link":
            cost, name, letter, ways = value.split(",")
            level.link(*points, float(cost), id=name or None, class_=letter or None, both_ways=ways == "2")
        case "remove_link":
            level.remove_link(value)
        case "unlink":
            level.unlink(*points)
        case "obstacle":
            obstacles.append(level.add_obstacle(points))
        case "remove":
            level.remove_obstacle(obstacles[int(value)])
    return "edited"


def main():
    level, obstacles, options = None, [], {}
    for line in sys.stdin:
        match line.rstrip("\n").split("\t"):
            case ["open", file]:
                obstacles = []
                try:
                    level = wayfare.open(file)
                except wayfare.Error as error:
                    level = error
            case ["prepare"]:
                level.prepare()
                level = wayfare.read(level.save())
            case ["option", name, value]:
                with contextlib.suppress(ValueError):
                    value = float(value)
                options[name] = value
            case ["cost", terrain, cost]:
                options.setdefault("cost", {})[terrain] = float(cost)
            case words:
                try:
                    print(step(level, obstacles, options, *words))
                except wayfare.Error as error:
                    print(f"error\t{error.reason}")
                options = {}


main()
