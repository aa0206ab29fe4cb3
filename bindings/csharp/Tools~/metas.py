"""Checks the .meta files of the Unity package. With --write, it first adds those that are missing."""

import argparse
import hashlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
SAMPLES = "Samples~"


def is_hidden(name: str) -> bool:
    """Unity does not import these, and does not look inside them."""
    return name.startswith(".") or name.endswith("~")


def entries(folder: Path) -> Iterator[Path]:
    """Every file and folder that Unity sees. It sees those of a sample once that is imported."""
    for path in sorted(folder.iterdir()):
        if not is_hidden(path.name):
            yield path
        if path.is_dir() and (path.name == SAMPLES or not is_hidden(path.name)):
            yield from entries(path)


def meta_of(asset: Path) -> Path:
    return asset.with_name(asset.name + ".meta")


def write(package: Path, asset: Path, importer: str = "") -> None:
    """Writes a .meta file whose GUID follows from the asset's path. With no importer, Unity uses its defaults."""
    name = f"org.wayfare.pathfinding/{asset.relative_to(package).as_posix()}"
    guid = hashlib.sha256(name.encode()).hexdigest()[:32]
    settings = "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n" if asset.is_dir() else importer
    meta_of(asset).write_bytes(f"fileFormatVersion: 2\nguid: {guid}\n{settings}".encode())


def write_missing(package: Path) -> None:
    for path in list(entries(package)):
        if path.suffix != ".meta" and not meta_of(path).exists():
            write(package, path)


def problems(package: Path) -> Iterator[str]:
    owners: dict[str, Path] = {}
    for path in entries(package):
        name = path.relative_to(package)
        if path.suffix != ".meta":
            if not meta_of(path).exists():
                yield f"{name} has no .meta file; move its old one, or run Tools~/metas.py --write"
            continue
        text, asset = path.read_text(), path.with_suffix("")
        guid = re.search(r"^guid: ([0-9a-f]{32})$", text, re.MULTILINE)
        if not asset.exists():
            yield f"{name} belongs to nothing; move it along with its asset, or delete it"
        elif guid is None or asset.is_dir() != ("folderAsset: yes" in text):
            yield f"{name} is malformed; delete it, and run Tools~/metas.py --write"
        elif owners.setdefault(guid[1], name) != name:
            yield f"{name} has the GUID of {owners[guid[1]]}; delete the copy, and run Tools~/metas.py --write"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    if parser.parse_args().write:
        write_missing(PACKAGE)
    sys.exit("\n".join(problems(PACKAGE)) or None)


if __name__ == "__main__":
    main()
