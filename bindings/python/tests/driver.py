"""Runs the script of bindings/conformance."""

import contextlib
import sys

import wayfare

WORK, THREADS = map(int, sys.argv[1:])


def path(world, start, goals, options):
    if not WORK:
        return world.path(start, to_any=goals, **options)
    search = world.search(start, to_any=goals, **options)
    while not search.step(WORK):
        pass
    return search.answer()


def describe(world, answer):
    points = [[world.nodes.index(at)] for at in answer.path] if isinstance(answer.path, list) else answer.path.tolist()
    words = [answer.status, answer.reason or "", answer.quality or "", repr(answer.cost)]
    return "\t".join(words + [",".join(map(repr, point)) for point in points])


def point(world, word):
    if word.startswith("@"):
        return next((node for node in world.nodes if str(node) == word[1:]), word)
    numbers = tuple(map(float, word.split(",")))
    return world.nodes[int(numbers[0])] if isinstance(world, wayfare.Graph) else numbers


def step(world, obstacles, options, verb, value, *words):
    if isinstance(world, wayfare.Error):
        raise world
    points = [point(world, word) for word in words]
    match verb:
        case "path":
            return describe(world, path(world, points[0], points[1:], options))
        case "paths":
            pairs = list(zip(points[::2], points[1::2], strict=True))
            sliced = (path(world, start, [goal], options) for start, goal in pairs)
            answers = sliced if WORK else world.paths(pairs, threads=THREADS, **options)
            return "\n".join(describe(world, answer) for answer in answers)
        case "set":
            world.set(points, value)
        case "fill":
            world.fill(*points, value)
        case "link":
            world.link(*points, float(value))
        case "unlink":
            world.unlink(*points)
        case "obstacle":
            obstacles.append(world.add_obstacle(points))
        case "remove":
            world.remove_obstacle(obstacles[int(value)])
    return "edited"


def main():
    world, obstacles, options = None, [], {}
    for line in sys.stdin:
        match line.rstrip("\n").split("\t"):
            case ["open", file]:
                obstacles = []
                try:
                    world = wayfare.open(file)
                except wayfare.Error as error:
                    world = error
            case ["prepare"]:
                world.prepare()
                world = wayfare.read(world.save())
            case ["option", name, value]:
                with contextlib.suppress(ValueError):
                    value = float(value)
                options[name] = value
            case ["cost", terrain, cost]:
                options.setdefault("cost", {})[terrain] = float(cost)
            case words:
                try:
                    print(step(world, obstacles, options, *words))
                except wayfare.Error as error:
                    print(f"error\t{error.reason}")
                options = {}


main()
