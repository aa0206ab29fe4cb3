"""Prints the JSON Schema of each output, as inferred from runs that show its fields: schemas.py COMMAND."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from genson import SchemaBuilder

ROOT = Path(__file__).parents[1]
SAVED = "crates/wayfare-cli/tests/saved"
MARSH, ROADS = "examples/marsh.txt --from 0,1", "examples/roads.json --from S"
QUERIES = [
    f"{MARSH} --to 9,2 --smooth --link 1,1:8,3:1",
    f"{MARSH} --to 9,2 --moves any",
    f"{MARSH} --to 9,2 --max-expansions 1",
    f"{MARSH} --to 9,2 --heuristic manhattan --via 5,0",
    f"{MARSH} --to 9,2 --via 7,2",
    f"{MARSH} --to 2,1 --cost w=blocked",
    f"{MARSH} --to 99,2",
    f"{ROADS} --to G --heuristic given",
    "examples/roads.json --from G --to S",
    "examples/moat.txt --nearest",
    "examples/moat.txt",
    "examples/wall.txt --size 2 --to 3,0",
]
MAPS = [
    *(str(file.relative_to(ROOT)) for file in sorted((ROOT / SAVED).iterdir())),
    "examples/keep.txt",
    "fuzz/seeds/tiled/hexes.tmx --walls rock",
]
RUNS = {
    "answer": [
        *(f"path {query.partition(' --via')[0]} --json" for query in QUERIES),
        "batch examples/keep.txt examples/keep.jsonl",
    ],
    "compare": ["compare examples/keep.txt examples/keep.jsonl --json"],
    "convert": ["convert examples/keep.txt {folder}/keep.csv --json"],
    "costs": [f"costs {ROADS} --from A --to B --json"],
    "explain": [f"explain {query} --json" for query in QUERIES],
    "flow": ["flow examples/wall.txt --json", "flow examples/roads.json --to G --json"],
    "info": [f"info {file} --json" for file in MAPS],
    "range": [f"range {start} --max-cost 3 --json" for start in (MARSH, ROADS)],
    "trace": [f"path {query} --trace-format jsonl" for query in ("examples/keep.txt", f"{ROADS} --to G")],
}


def schema(command: str, runs: list[str], folder: str) -> object:
    builder = SchemaBuilder()
    for run in runs:
        words = run.format(folder=folder).split()
        done = subprocess.run([command, *words], cwd=ROOT, capture_output=True, text=True, check=False)
        lines = [line for line in done.stdout.splitlines() if line.startswith("{")]
        if not lines:
            sys.exit(f"{run}: {done.stderr}")
        for line in lines:
            # A cost or a time is whole only by chance.
            builder.add_object(json.loads(line, parse_int=float))
    return builder.to_schema()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        schemas = {name: schema(sys.argv[1], runs, scratch) for name, runs in RUNS.items()}
    print(json.dumps({"$defs": schemas}, indent=1, sort_keys=True))
