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


class Dice:
    """Uses only random(), which every Python gives alike."""

    def __init__(self) -> None:
        self.real = Random(1).random

    def below(self, limit: int) -> int:
        return int(self.real() * limit)


def grid(dice: Dice, terrain: str) -> list[str]:
    return ["".join(terrain[dice.below(len(terrain))] for _ in range(70)) for _ in range(40)]


def graph(dice: Dice) -> Json:
    places = [(node % 15 + dice.real(), node // 15 + dice.real()) for node in range(300)]
    ends = [(node, (node + step) % 300) for node in range(300) for step in (1, 14, 15, 16, 285, 299)]

    def weight(start: int, end: int) -> float:
        x, y = places[start][0] - places[end][0], places[start][1] - places[end][1]
        return math.sqrt(x * x + y * y) * (1 + dice.real())

    return {
        "directed": True,
        "nodes": [{"id": node, "pos": place} for node, place in enumerate(places)],
        "edges": [{"source": a, "target": b, "weight": weight(a, b)} for a, b in ends if dice.real() < 0.8],
    }


def mesh(dice: Dice) -> str:
    """An OBJ file of a bumpy field with holes in it."""
    lines = [f"v {at % 13 + dice.real() * 0.3} {dice.real() / 9} {at // 13 + dice.real() * 0.3}" for at in range(169)]
    for at in range(1, 156):
        if at % 13 and dice.real() < 0.8:
            lines += [f"f {at} {at + 13} {at + 14}", f"f {at} {at + 14} {at + 1}"]
    return "\n".join(lines)


def cases() -> list[Json]:
    dice = Dice()

    def cell() -> list[int]:
        return [dice.below(70), dice.below(40)]

    worlds: list[tuple[Any, Callable[[], Any], list[Json]]] = [
        (grid(dice, "#........."), cell, ON_GRIDS),
        (grid(dice, "#......w37"), cell, ON_GRIDS),
        (graph(dice), lambda: dice.below(300), ON_GRAPHS),
        (mesh(dice), lambda: [dice.real() * 12, 0, dice.real() * 12], ON_MESHES),
    ]
    return [
        {
            "name": f"fixed-{number}-{prepared}",
            "map": world,
            "prepared": prepared,
            "steps": [
                {"pairs": [(point(), point()) for _ in range(8)], **options}
                for options in (variants[:1] if prepared else variants)
            ],
        }
        for number, (world, point, variants) in enumerate(worlds)
        for prepared in (False, True)
    ]
