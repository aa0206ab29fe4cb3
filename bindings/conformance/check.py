"""Checks a binding against the corpus and the recorded hash. README.md says how."""

import hashlib
import json
import math
import sys
import tempfile
from pathlib import Path
from typing import Any

import fixed
from fixed import Json
from runners import by_command_line, by_driver, for_drivers, single_steps

# It changes only when the engine is meant to break ties, or to round, in another way.
HASH = "9d681464e44f0521"
# The same for the positions of crowds. It changes whenever agents are meant to move in another way.
CROWD_HASH = "6673714aa8b027fc"
# The work in a slice, and the threads.
MODES = [(0, 1), (7, 1), (0, 3)]


def corpus() -> list[Json]:
    folder = Path(__file__).resolve().parents[2] / "corpus"
    files = sorted(folder.glob("*.jsonl"))
    if not files:
        sys.exit(f"there are no cases in {folder}")
    return [for_drivers(json.loads(line)) for file in files for line in file.read_text("utf-8").splitlines()]


def is_expressible(step: Json) -> bool:
    """C cannot tell the cell [0, 0, 0] from [0, 0]."""
    return step.get("to") != [0, 0, 0]


def mismatches(step: Json, reply: Json) -> list[str]:
    expected = step.get("expect", {} if "from" in step else {"status": "edited"})
    return [
        f"{name} is {reply[name]}, not {value}"
        for name, value in expected.items()
        if not (math.isclose(reply[name] or 0, value, rel_tol=1e-9) if name == "cost" else reply[name] == value)
    ]


def bits(value: Any) -> Any:
    return [*map(bits, value)] if isinstance(value, list) else float(value).hex()


def digest(replies: list[Json]) -> str:
    facts = [[reply["status"], bits(reply.get("cost") or 0), bits(reply.get("path") or [])] for reply in replies]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def check(command: list[str], folder: Path) -> list[str]:
    problems = []
    is_cli = command[0] == "--cli"
    # `cargo test` gives the corpus to the Rust crates.
    cases = [] if is_cli else [{**case, "steps": [*filter(is_expressible, case["steps"])]} for case in corpus()]
    steps = [(case["name"], step) for case in cases for step in single_steps(case)]
    for work, threads in MODES:
        mode = f"slice {work}, {threads} threads"
        answer = by_command_line if is_cli else by_driver
        replies = answer(command[is_cli:], cases + fixed.cases(), folder, work, threads)
        for (name, step), reply in zip(steps, replies[: len(steps)], strict=True):
            problems += [f"{mode}: {name}: {step}: {mismatch}" for mismatch in mismatches(step, reply)]
        hashed = replies[len(steps) :]
        found, got = sum(reply["status"] == "found" for reply in hashed), digest(hashed)
        print(f"{mode}: {len(steps)} steps of the corpus; {found} paths of {len(hashed)} queries hash to {got}")
        if got != HASH:
            problems.append(f"{mode}: the hash is {got}, not {HASH}")
        got = digest(answer(command[is_cli:], fixed.crowd_cases(), folder, work, threads))
        if got != CROWD_HASH:
            problems.append(f"{mode}: the hash of the crowds is {got}, not {CROWD_HASH}")
    return problems


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit("\n".join(check(sys.argv[1:], Path(scratch))) or 0)
