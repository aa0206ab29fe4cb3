"""A fixed set of maps and queries, in the form of the corpus, whose answers are hashed."""

import math
from collections.abc import Callable
from random import Random
from typing import Any

Json = dict[str, Any]

ON_GRIDS: list[Json] = [
    {},
    {"algorithm": "dijkstra", "moves": 4},
    {"algorithm": "astar", "corners": "always", "diagonal_cost": 1.3},
    {"algorithm": "astar", "weight": 1.7, "heuristic": "euclidean"},
    {"algorithm": "jps", "corners": "one-side"},
    {"algorithm": "hpa"},
    {"algorithm": "dstar-lite"},
    {"moves": "any"},
    {"moves": "hex-odd-r"},
    {"size": 2, "nearest": True},
    {"within": 3.5, "cost": {"w": 0.7}},
]
ON_GRAPHS: list[Json] = [{}, {"algorithm": "dijkstra"}, {"weight": 1.5}, {"algorithm": "dstar-lite"}]
ON_MESHES: list[Json] = [{"snap": 9}, {"snap": 9, "algorithm": "corridor"}, {"snap": 9, "nearest": True}]


class Rng:
    """Uses only random(), whose sequence is the same in every version of Python."""

    def __init__(self) -> None:
        self.real = Random(1).random

    def below(self, limit: int) -> int:
        return int(self.real() * limit)


def grid(rng: Rng, terrain: str) -> list[str]:
    return ["".join(terrain[rng.below(len(terrain))] for _ in range(70)) for _ in range(40)]


def graph(rng: Rng) -> Json:
    places = [(node % 15 + rng.real(), node // 15 + rng.real()) for node in range(300)]
    ends = [(node, (node + step) % 300) for node in range(300) for step in (1, 14, 15, 16, 285, 299)]

    def weight(start: int, end: int) -> float:
        x, y = places[start][0] - places[end][0], places[start][1] - places[end][1]
        return math.sqrt(x * x + y * y) * (1 + rng.real())

    return {
        "directed": True,
        "nodes": [{"id": node, "pos": place} for node, place in enumerate(places)],
        "edges": [{"source": a, "target": b, "weight": weight(a, b)} for a, b in ends if rng.real() < 0.8],
    }


def mesh(rng: Rng) -> str:
    """An OBJ file of a bumpy field with holes in it."""
    lines = [f"v {at % 13 + rng.real() * 0.3} {rng.real() / 9} {at // 13 + rng.real() * 0.3}" for at in range(169)]
    for at in range(1, 156):
        if at % 13 and rng.real() < 0.8:
            lines += [f"f {at} {at + 13} {at + 14}", f"f {at} {at + 14} {at + 1}"]
    return "\n".join(lines)


def cases() -> list[Json]:
    rng = Rng()

    def cell() -> list[int]:
        return [rng.below(70), rng.below(40)]

    maps: list[tuple[Any, Callable[[], Any], list[Json]]] = [
        (grid(rng, "#........."), cell, ON_GRIDS),
        (grid(rng, "#......w37"), cell, ON_GRIDS),
        (graph(rng), lambda: rng.below(300), ON_GRAPHS),
        (mesh(rng), lambda: [rng.real() * 12, 0, rng.real() * 12], ON_MESHES),
    ]
    return [
        {
            "name": f"fixed-{number}-{prepared}",
            "map": contents,
            "prepared": prepared,
            "steps": [
                {"pairs": [(point(), point()) for _ in range(8)], **options}
                for options in (variants[:1] if prepared else variants)
            ],
        }
        for number, (contents, point, variants) in enumerate(maps)
        for prepared in (False, True)
    ]


def crowd_cases() -> list[Json]:
    """Agents that cross a grid with walls and terrain, and a bumpy mesh. Each list of trips is one crowd."""
    rng = Rng()
    maps: list[tuple[Any, Callable[[], list[float]]]] = [
        (grid(rng, "#...............3"), lambda: [rng.real() * 30, rng.real() * 20]),
        (mesh(rng), lambda: [1 + rng.real() * 10, 0, 1 + rng.real() * 10]),
    ]
    return [
        {"name": f"crowd-{number}", "map": contents, "steps": [{"trips": [(point(), point()) for _ in range(40)]}]}
        for number, (contents, point) in enumerate(maps)
    ]
