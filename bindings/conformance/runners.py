"""Two ways to answer cases: through a binding's driver, and through the command line."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fixed import Json

NOT_OPTIONS = ("from", "to", "to_any", "pairs", "expect", "cost", "reachable")
# The ticks of a crowd, each of 1/32 s, and the radius of its agents.
TICKS, RADIUS = 200, 0.3


def single_steps(case: Json) -> list[Json]:
    """The steps, with one for each of a step's pairs."""
    steps: list[Json] = []
    for step in case["steps"]:
        options = {name: value for name, value in step.items() if name != "pairs"}
        steps += [{"from": start, "to": goal, **options} for start, goal in step.get("pairs", [])] or [step]
    return steps


def write_map(case: Json, folder: Path) -> Path:
    text = case["map"] if isinstance(case["map"], str) else json.dumps(case["map"])
    file = folder / f"{case['name']}{'.obj' if text.startswith('v ') else ''}"
    file.write_text(text, encoding="utf-8")
    return file


def node(graph: Json, id: Any) -> str:
    """Names a node by its id, or by its number if the graph's ids could look the same as text."""
    ids = [node["id"] for node in graph["nodes"]]
    if len({type(id) for id in ids}) < 2:
        return f"@{id}"
    return f"{ids.index(id if id in ids else json.loads(f'[{id}]'))},0"


def script(case: Json, folder: Path) -> Iterator[list[Any]]:
    def points(*given: Any) -> list[str]:
        return [node(case["map"], at) if isinstance(case["map"], dict) else ",".join(map(str, at)) for at in given]

    yield ["open", write_map(case, folder)]
    if case.get("prepared"):
        yield ["prepare"]
    obstacles: list[str] = []
    for step in case["steps"]:
        if step.keys() & {"from", "pairs", "reachable"}:
            yield from (["option", *item] for item in step.items() if item[0] not in NOT_OPTIONS)
            for terrain, cost in step.get("cost", {}).items():
                yield ["cost", terrain, "Infinity" if cost == "blocked" else cost]
        match step:
            case {"pairs": pairs}:
                yield ["paths", "-", *points(*(end for pair in pairs for end in pair))]
            case {"trips": trips}:
                yield ["crowd", f"{TICKS},{RADIUS}", *points(*(end for trip in trips for end in trip))]
            case {"from": start, "to": goal}:
                yield ["path", "-", *points(start, goal)]
            case {"from": start, "to_any": goals}:
                yield ["path", "-", *points(start, *goals)]
            case {"reachable": {"from": start, "to": goal}}:
                yield ["reachable", "-", *points(start, goal)]
            case {"set": terrain, "at": cells}:
                yield ["set", terrain, *points(*cells)]
            case {"set": terrain, "rect": rectangle}:
                yield ["fill", terrain, *points(rectangle[:2], rectangle[2:])]
            case {"link": link}:
                parts = [link["cost"], link.get("id", ""), link.get("class", ""), 2 if link.get("both_ways") else 1]
                yield ["link", ",".join(map(str, parts)), *points(link["from"], link["to"])]
            case {"remove_link": name}:
                yield ["remove_link", name]
            case {"unlink": link}:
                yield ["unlink", "-", *points(link["from"], link["to"])]
            case {"obstacle": {"id": name, "outline": outline}}:
                obstacles.append(name)
                yield ["obstacle", "-", *points(*outline)]
            case {"remove_obstacle": name}:
                yield ["remove", len(obstacles) - 1 - obstacles[::-1].index(name)]
            case _:
                raise ValueError(f"{case['name']}: no driver knows the step {step}")


def for_drivers(case: Json) -> Json:
    """A binding moves an obstacle by removing it and adding another."""
    steps: list[Json] = []
    placed: set[str] = set()
    for step in case["steps"]:
        placed.discard(step.get("remove_obstacle", ""))
        if "obstacle" in step:
            name = step["obstacle"]["id"]
            steps += [{"remove_obstacle": name}] * (name in placed)
            placed.add(name)
        steps.append(step)
    return {**case, "steps": steps}


def reply(line: str, case: Json) -> Json:
    line, *taken = line.split("\tlink:")
    links = [{"index": int(index), "id": id or None} for index, id in (link.split(":", 1) for link in taken)]
    status, reason, quality, cost, *points = [*line.split("\t"), *[""] * (3 - line.count("\t"))]
    if status == "done":
        return {"status": status, "reachable": json.loads(reason)}
    numbers = [[float(number) for number in point.split(",")] for point in points]
    path: list[Any] = numbers
    if isinstance(case["map"], dict):
        path = [case["map"]["nodes"][int(point[0])]["id"] for point in numbers]
    elif not str(case["map"]).startswith("v "):
        path = [point[:2] for point in numbers]
    verdict = {"status": status, "reason": reason, "quality": quality, "cost": float(cost) if path else None}
    return {**verdict, "path": path, "links": links or None}


def run(command: list[Any], lines: list[str], statuses: tuple[int, ...] = (0,)) -> list[str]:
    words, text = list(map(str, command)), "".join(f"{line}\n" for line in lines)
    done = subprocess.run(words, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if done.returncode not in statuses:
        raise subprocess.CalledProcessError(done.returncode, words)
    return done.stdout.splitlines()


def by_driver(command: list[str], cases: list[Json], folder: Path, work: int, threads: int) -> list[Json]:
    lines = ["\t".join(map(str, words)) for case in cases for words in script(case, folder)]
    owners = [case for case in cases for _ in single_steps(case)]
    return [reply(*pair) for pair in zip(run([*command, work, threads], lines), owners, strict=True)]


def batch_steps(step: Json) -> list[Json]:
    if "trips" not in step:
        return [step]
    agents = ({"id": id, "at": start, "to": goal, "radius": RADIUS} for id, (start, goal) in enumerate(step["trips"]))
    return [*({"agent": agent} for agent in agents), {"tick": 1 / 32, "count": TICKS}]


def as_path(line: Json) -> Json:
    """The reply to a tick in the form that the drivers print."""
    if line["status"] != "ticked":
        return line
    return {"status": "ticked", "cost": line["time"], "path": [agent["at"] for agent in line["agents"]]}


def by_command_line(command: list[str], cases: list[Json], folder: Path, work: int, threads: int) -> list[Json]:
    replies: list[Json] = []
    for case in cases:
        file = write_map(case, folder)
        if case.get("prepared"):
            run([*command, "prepare", file, "-o", file := folder / "prepared.wayfare"], [])
        flags = ["--threads", threads, *(["--slice", work] if work else [])]
        steps = [step for given in single_steps(case) for step in batch_steps(given)]
        lines = map(json.loads, run([*command, "batch", file, "-", *flags], [*map(json.dumps, steps)]))
        replies += [as_path(line) for step, line in zip(steps, lines, strict=True) if "agent" not in step]
    return replies
